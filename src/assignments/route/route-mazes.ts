import { type MazeTest, testOnMaze } from "../../grader/rubric/rubric.js";
import type { MazeMaker } from "../../grader/trial-mazes.js";
import { parseChihiroMaze } from "../../maze-api/chihiro/maze.js";
import { cellIndex, cellsOf, type Position, type Size, samePosition } from "../../maze-api/position.js";
import type { Route } from "../../maze-api/route.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { emptyMaze, type RoutePlanner } from "./planner.js";

/** Chihiro's mazes are made to fit the route, since few mazes that are made by chance have Haku on it. */
export function routeMazes(planner: RoutePlanner, rectangles = false): MazeMaker {
  return {
    upTo: (maxSize: number): AsyncIterable<MazeTest> => everyMaze(planner, { maxSize, rectangles }),
    async *few(side: number): AsyncGenerator<MazeTest> {
      const half = Math.ceil(side / 2);
      const oblong = [
        { width: side, height: half },
        { width: half, height: side },
      ];
      for (const size of [...(rectangles ? oblong : []), { width: side, height: side }])
        yield* sampleMazes(planner, size);
    },
    has({ text }: MazeFile): boolean {
      const maze = parseChihiroMaze(text);
      const isSized = Math.min(maze.width, maze.height) > 1 && (rectangles || maze.width === maze.height);
      return isSized && samePosition(maze.haku, planner.fixedHaku(maze) ?? maze.haku);
    },
  };
}

export interface MazeRange {
  readonly maxSize: number;
  /** Also takes mazes whose width and height differ. */
  readonly rectangles?: boolean;
}

/** Haku at the end of the first `moves` moves of a whole route. */
export interface HakuPlace {
  readonly start: Position;
  readonly whole: Route;
  readonly moves: number;
}

/** A move needs a call of its own, an `isDone()`, and a loop's test of the position against the size. */
const CALLS_PER_MOVE = 4;

/** Each size from 2, each start, and Haku on each other cell of that start's route. Smallest and shortest first. */
export async function* everyMaze(planner: RoutePlanner, range: MazeRange): AsyncGenerator<MazeTest> {
  for (let side = 2; side <= range.maxSize; side++) {
    for (const size of sizesOf(side, range.rectangles)) {
      const places: HakuPlace[] = [];
      for (const start of cellsOf(size)) places.push(...(await hakuPlacesFrom(start, size, planner)));
      yield* shortestFirst(places, size, planner);
    }
  }
}

/** A few mazes of one size: from two corners and the middle, with Haku at the end of each leg and of the route. */
async function* sampleMazes(planner: RoutePlanner, size: Size): AsyncGenerator<MazeTest> {
  const starts = [
    { row: 0, column: size.width - 1 },
    { row: size.height - 1, column: 0 },
    { row: Math.floor(size.height / 2), column: Math.floor(size.width / 3) },
  ];
  const places: HakuPlace[] = [];
  for (const start of starts) {
    const all = await hakuPlacesFrom(start, size, planner);
    const legOf = (place: HakuPlace | undefined): unknown => place?.whole[place.moves - 1]?.leg;
    places.push(...all.filter((one, index) => index === all.length - 1 || legOf(one) !== legOf(all[index + 1])));
  }
  yield* shortestFirst(places, size, planner);
}

/** The sizes whose longer side is `side`, with the fewest cells first. */
function sizesOf(side: number, rectangles: boolean | undefined): Size[] {
  const shorter = rectangles ? Array.from({ length: side - 2 }, (_, index) => index + 2) : [];
  const sized = (width: number, height: number): Size => ({ width, height });
  return [...shorter.flatMap((other) => [sized(side, other), sized(other, side)]), sized(side, side)];
}

/** Each place for Haku, given the start. */
export async function hakuPlacesFrom(start: Position, size: Size, planner: RoutePlanner): Promise<HakuPlace[]> {
  const whole = await planner.plan(size, start);
  const fixed = planner.fixedHaku(size);
  const seen = new Set([cellIndex(start, size)]);
  return whole.flatMap(({ to }, index) => {
    if (seen.has(cellIndex(to, size))) return [];
    seen.add(cellIndex(to, size));
    return !fixed || samePosition(to, fixed) ? [{ start, whole, moves: index + 1 }] : [];
  });
}

function* shortestFirst(places: HakuPlace[], size: Size, { rubric }: RoutePlanner): Generator<MazeTest> {
  const { limits } = rubric;
  for (const { start, whole, moves } of places.sort((first, second) => first.moves - second.moves)) {
    // A correct program would run into the rubric's limits there, so a failure would prove nothing.
    if (moves > limits.moves || moves * CALLS_PER_MOVE > limits.callsInAll) return;
    const route = whole.slice(0, moves);
    yield { ...testOnMaze(rubric, emptyMaze(size, start, route.at(-1)?.to ?? start)), route };
  }
}
