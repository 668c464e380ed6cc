import type { Route } from "../maze-api/chihiro/route.js";
import { cellIndex, cellsOf, type Position, type Size, samePosition } from "../maze-api/position.js";
import type { MazeFile } from "../maze-api/trace.js";
import { sizeOf } from "../maze-api/worlds.js";
import { emptyMaze, type RoutePlanner } from "./route-planner.js";
import type { Rubric } from "./rubric/rubric.js";

/** A maze made up to try a program on, which the rubric's route solves. */
export interface TrialMaze extends Size {
  readonly maze: MazeFile;
  /** The required moves, up to Haku. */
  readonly route: Route;
}

export interface MazeRange {
  readonly maxSize: number;
  /** Also takes mazes whose width and height differ. */
  readonly rectangles?: boolean;
}

/** Haku at the end of the first `moves` moves of a whole route. */
export interface Placing {
  readonly start: Position;
  readonly whole: Route;
  readonly moves: number;
}

/** A move needs a call of its own, an `isDone()`, and a loop's test of the position against the size. */
const CALLS_PER_MOVE = 4;

/** Each size from 2, each start, and Haku on each other cell of that start's route. Smallest and shortest first. */
export async function* everyMaze(planner: RoutePlanner, range: MazeRange): AsyncGenerator<TrialMaze> {
  for (let side = 2; side <= range.maxSize; side++) {
    for (const size of sizesOf(side, range.rectangles)) {
      const placings: Placing[] = [];
      for (const start of cellsOf(size)) placings.push(...(await placingsFrom(start, size, planner)));
      yield* shortestFirst(placings, size, planner);
    }
  }
}

/** A few mazes of one size: from two corners and the middle, with Haku at the end of each leg and of the route. */
export async function* sampleMazes(planner: RoutePlanner, size: Size): AsyncGenerator<TrialMaze> {
  const starts = [
    { row: 0, column: size.width - 1 },
    { row: size.height - 1, column: 0 },
    { row: Math.floor(size.height / 2), column: Math.floor(size.width / 3) },
  ];
  const placings: Placing[] = [];
  for (const start of starts) {
    const all = await placingsFrom(start, size, planner);
    const legOf = (placing: Placing | undefined): unknown => placing?.whole[placing.moves - 1]?.leg;
    placings.push(...all.filter((one, index) => index === all.length - 1 || legOf(one) !== legOf(all[index + 1])));
  }
  yield* shortestFirst(placings, size, planner);
}

/** A program may assume square mazes unless the assignment shows it others. */
export function hasRectangles({ tests }: Rubric): boolean {
  return tests.some(({ maze }) => maze && sizeOf(maze).width !== sizeOf(maze).height);
}

/** The sizes whose longer side is `side`, with the fewest cells first. */
function sizesOf(side: number, rectangles: boolean | undefined): Size[] {
  const shorter = rectangles ? Array.from({ length: side - 2 }, (_, index) => index + 2) : [];
  return [
    ...shorter.flatMap((other) => [
      { width: side, height: other },
      { width: other, height: side },
    ]),
    { width: side, height: side },
  ];
}

/** Each place for Haku, given the start. */
export async function placingsFrom(start: Position, size: Size, planner: RoutePlanner): Promise<Placing[]> {
  const whole = await planner.plan(size, start);
  const fixed = planner.fixedHaku(size);
  const seen = new Set([cellIndex(start, size)]);
  return whole.flatMap(({ to }, index) => {
    if (seen.has(cellIndex(to, size))) return [];
    seen.add(cellIndex(to, size));
    return !fixed || samePosition(to, fixed) ? [{ start, whole, moves: index + 1 }] : [];
  });
}

function* shortestFirst(placings: Placing[], size: Size, { rubric: { limits } }: RoutePlanner): Generator<TrialMaze> {
  for (const { start, whole, moves } of placings.sort((first, second) => first.moves - second.moves)) {
    // A correct program would run into the rubric's limits there, so a failure would prove nothing.
    if (moves > limits.moves || moves * CALLS_PER_MOVE > limits.callsInAll) return;
    const route = whole.slice(0, moves);
    yield { ...size, maze: emptyMaze(size, start, route.at(-1)?.to ?? start), route };
  }
}
