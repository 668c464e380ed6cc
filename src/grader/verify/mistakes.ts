import type { Stretch } from "./stretches.js";

export type Slip =
  | { readonly kind: "skipped" | "one-short" | "one-too-far" | "moves-before-test" | "swapped" }
  /** `step` is the place, within the leg's repeat, of the move after which it happens. */
  | { readonly kind: "not-asked" | "answer-ignored"; readonly step: number }
  | { readonly kind: "fixed-size"; readonly size: number };

/** One thing wrong in one loop of an otherwise correct program. */
export interface Mistake {
  readonly stretch: string;
  readonly title: string;
  readonly slip: Slip;
}

/** The usual mistakes in one loop. A student who fixes the size takes it from one of the mazes, so each is tried. */
export function mistakesIn({ name, repeat }: Stretch, sizes: readonly number[]): Mistake[] {
  const after = (step: number): string => (repeat.length > 1 ? ` after moving ${repeat[step]}` : "");
  const slips: [string, Slip][] = [
    ["skipped", { kind: "skipped" }],
    ["one short", { kind: "one-short" }],
    ["one too far", { kind: "one-too-far" }],
    ["moves before the edge test", { kind: "moves-before-test" }],
    ...repeat.map((_, step): [string, Slip] => [`isDone() not called${after(step)}`, { kind: "not-asked", step }]),
    ...repeat.map((_, step): [string, Slip] => [`isDone() ignored${after(step)}`, { kind: "answer-ignored", step }]),
    [repeat.length > 1 ? "moves swapped" : "move swapped with its opposite", { kind: "swapped" }],
    ...sizes.map((size): [string, Slip] => [`a fixed size of ${size}`, { kind: "fixed-size", size }]),
  ];
  return slips.map(([title, slip]) => ({ stretch: name, title, slip }));
}
