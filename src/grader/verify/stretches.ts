import type { Route } from "../../maze-api/chihiro/route.js";
import { type Direction, isInside, neighbour, type Size } from "../../maze-api/position.js";
import type { Rubric } from "../rubric/rubric.js";

/** What one loop of a student's program does. */
export interface Stretch {
  /** The same for the same loop on every maze. */
  readonly name: string;
  readonly repeat: readonly Direction[];
  /** Set when it ends before the edge. */
  readonly moves?: number;
}

/** Further ones are the teeth of a zigzag, which one loop makes. */
const MAX_OF_ONE_DIRECTION = 2;

/** The rubric's legs or, since a reference solver has none, the straight runs of its route on this maze. */
export function stretchesOf({ routeSource }: Rubric, route: Route, size: Size): Stretch[] {
  if (routeSource?.kind === "legs") {
    return routeSource.legs.map(({ name, repeat }, index) => ({ name: `leg ${index + 1}: ${name}`, repeat }));
  }
  const stretches: Stretch[] = [];
  let moves = 0;
  for (const [index, { direction, to }] of route.entries()) {
    moves++;
    if (route[index + 1]?.direction === direction) continue;
    const earlier = stretches.filter(({ repeat }) => repeat[0] === direction).length;
    const name =
      earlier === 0
        ? `going ${direction}`
        : earlier < MAX_OF_ONE_DIRECTION
          ? `going ${direction} again`
          : `going ${direction} later on`;
    stretches.push({ name, repeat: [direction], moves: isInside(neighbour(to, direction), size) ? moves : undefined });
    moves = 0;
  }
  return stretches;
}
