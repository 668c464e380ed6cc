import { losesMarks, ModelRun } from "../../grader/model-run.js";
import { hasRectangles, type Rubric, type Test } from "../../grader/rubric/rubric.js";
import { DEFAULT_MAX_SIZE } from "../../grader/sweep.js";
import type { Coverage } from "../../grader/usual-mistakes.js";
import { MOVE_METHODS } from "../../maze-api/api.js";
import { type Direction, isInside, neighbour, OPPOSITE, type Position, type Size } from "../../maze-api/position.js";
import type { Walk } from "../../maze-api/replay.js";
import type { Leg, Route } from "../../maze-api/route.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { openMaze, sizeOf } from "../../maze-api/worlds.js";
import type { Limits } from "../../sandbox/limits.js";
import type { RoutePlanner } from "./planner.js";
import { everyMaze } from "./route-mazes.js";
import type { RouteRubric } from "./rubric-keys.js";

export type Slip =
  | { readonly kind: "skipped" | "one-short" | "one-too-far" | "moves-before-test" | "swapped" }
  /** `step` is the place, within the leg's repeat, of the move after which it happens. */
  | { readonly kind: "not-asked" | "answer-ignored"; readonly step: number }
  | { readonly kind: "fixed-size"; readonly size: number };

/** One thing wrong in one loop of an otherwise correct program. */
export interface Mistake {
  readonly leg: string;
  readonly title: string;
  readonly slip: Slip;
}

/** Plays a student who writes a loop for each leg and makes one mistake. */
function walkWithMistake(maze: MazeFile, legs: readonly ModelLeg[], mistake: Mistake, limits: Limits): Walk {
  const run = new ModelRun(maze, limits);
  const walker = new LegWalker(maze, run);
  for (const leg of legs) walker.walk(leg, leg.name === mistake.leg ? mistake.slip : undefined);
  run.end();
  return run.walk();
}

class LegWalker {
  readonly #run: ModelRun;
  readonly #size: Size;
  #position: Position;

  constructor(maze: MazeFile, run: ModelRun) {
    const { world, start } = openMaze(maze);
    this.#run = run;
    this.#size = world.scene(start);
    this.#position = world.position(start);
  }

  walk(leg: ModelLeg, slip: Slip | undefined): void {
    const { repeat } = leg;
    const order =
      slip?.kind !== "swapped" ? repeat : repeat.length > 1 ? repeat.toReversed() : repeat.map((way) => OPPOSITE[way]);
    const count = this.#countMoves(leg, slip);
    for (let made = 0; made < count && !this.#run.isOver; made++) {
      const step = made % repeat.length;
      const direction = order[step] ?? "left";
      this.#run.call(MOVE_METHODS[direction]);
      this.#position = neighbour(this.#position, direction);
      const slipHere = slip && "step" in slip && slip.step === step ? slip.kind : undefined;
      const isDone = slipHere !== "not-asked" && this.#run.call("isDone") === true;
      if (isDone && slipHere !== "answer-ignored") this.#run.end();
    }
  }

  #countMoves({ repeat, moves }: ModelLeg, slip: Slip | undefined): number {
    const believed = slip?.kind === "fixed-size" ? { width: slip.size, height: slip.size } : this.#size;
    const right = moves ?? this.#movesToEdge(repeat, believed);
    switch (slip?.kind) {
      case "skipped":
        return 0;
      case "one-short":
        return Math.max(0, right - repeat.length);
      case "one-too-far":
        return right + repeat.length;
      case "moves-before-test":
        return Math.max(right, repeat.length);
      default:
        return right;
    }
  }

  /** As a loop's test would, each move looks only at the edge ahead of it. */
  #movesToEdge(repeat: readonly Direction[], { width, height }: Size): number {
    let position = this.#position;
    for (let count = 0; ; count++) {
      const direction = repeat[count % repeat.length] ?? "left";
      position = neighbour(position, direction);
      const { row, column } = position;
      if ({ left: column < 0, up: row < 0, right: column >= width, down: row >= height }[direction]) return count;
    }
  }
}

/** What one loop of a student's program does. Its name is the same for the same loop on every maze. */
interface ModelLeg extends Leg {
  /** Set when it ends before the edge. */
  readonly moves?: number;
}

/** The rubric's legs or, since a reference solver has none, the straight runs of its route on this maze. */
function legsOf({ routeSource }: RouteRubric, route: Route, size: Size): ModelLeg[] {
  if (routeSource?.kind === "legs") {
    return routeSource.legs.map(({ name, repeat }, index) => ({ name: `leg ${index + 1}: ${name}`, repeat }));
  }
  const legs: ModelLeg[] = [];
  let moves = 0;
  for (const [index, { direction, to }] of route.entries()) {
    moves++;
    if (route[index + 1]?.direction === direction) continue;
    const earlier = legs.filter(({ repeat }) => repeat[0] === direction).length;
    // Those after the second are the teeth of a zigzag, which one loop makes.
    const name = `going ${direction}${["", " again"][earlier] ?? " later on"}`;
    legs.push({ name, repeat: [direction], moves: isInside(neighbour(to, direction), size) ? moves : undefined });
    moves = 0;
  }
  return legs;
}

/** The usual mistakes in one loop. A student who fixes the size takes it from one of the mazes, so each is tried. */
function mistakesIn({ name, repeat }: ModelLeg, sizes: readonly number[]): Mistake[] {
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
  return slips.map(([title, slip]) => ({ leg: name, title, slip }));
}

export type Catchable = Mistake & Pick<Coverage, "caughtBy" | "smallestMaze">;

/** Which tests catch each usual mistake. One that no maze at all would show is left out. */
export async function coverageOf(planner: RoutePlanner): Promise<Catchable[]> {
  const { rubric } = planner;
  const tests = rubric.tests.filter(({ route }) => route);
  const small: Test[] = [];
  for await (const test of everyMaze(planner, { maxSize: DEFAULT_MAX_SIZE, rectangles: hasRectangles(rubric) }))
    small.push(test);
  const legs = new Map([...tests, ...small].flatMap((test) => legsFor(test, rubric)).map((one) => [one.name, one]));
  const sizes = [...new Set(tests.flatMap(({ maze }) => (maze ? [sizeOf(maze).width, sizeOf(maze).height] : [])))].sort(
    (a, b) => a - b,
  );
  return [...legs.values()]
    .flatMap((leg) => mistakesIn(leg, sizes))
    .flatMap((mistake): Catchable[] => {
      const caughtBy = tests.filter((test) => catches(test, mistake, rubric)).map(({ id }) => id);
      if (caughtBy.length > 0) return [{ ...mistake, caughtBy }];
      const smallestMaze = small.find((test) => catches(test, mistake, rubric))?.maze?.text;
      return smallestMaze === undefined ? [] : [{ ...mistake, caughtBy, smallestMaze }];
    });
}

/** Whether a program with this mistake loses marks in the test. */
export function catches(test: Test, mistake: Mistake, rubric: Rubric): boolean {
  const { maze } = test;
  return !!maze && losesMarks(walkWithMistake(maze, legsFor(test, rubric), mistake, rubric.limits), test, rubric);
}

function legsFor({ maze, route = [] }: Test, rubric: Rubric): ModelLeg[] {
  return maze ? legsOf(rubric, route, sizeOf(maze)) : [];
}
