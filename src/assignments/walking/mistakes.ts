import { type MazeTest, mazeTestsOf, type Rubric } from "../../grader/rubric/rubric.js";
import { hidesOurMaze } from "../../grader/submission/provided.js";
import { BREAKS_DOWN, type Model, oneForm, type Play, type UsualMistake } from "../../grader/usual-mistakes.js";
import { shortestWayIn } from "../../maze-api/maze-tools.js";
import { graphOf, type SearchOptions } from "../../maze-api/move-graph.js";
import { DIRECTIONS, type Direction, isInside, neighbour, OPPOSITE, type Size } from "../../maze-api/position.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { offeredMethods } from "../../maze-api/world.js";
import { longerSideOf, openMaze, sizeOf, worldOf } from "../../maze-api/worlds.js";
import { doorMistakes } from "./door-mistakes.js";
import { explorerMistakes, inEachOrder } from "./explorer-mistakes.js";
import { sightIn } from "./sight.js";

export const TRANSPOSED: Record<Direction, Direction> = { left: "up", up: "left", right: "down", down: "right" };

export function findsOwnWay({ mazeParts }: Rubric): boolean {
  return mazeParts.some(({ check }) => check.judgeWalk) && !mazeParts.some(({ check }) => check.needsRoute);
}

/** The usual mistakes of a program that finds its own way, as far as the rubric's methods let it make them. */
export function walkingMistakes(rubric: Rubric): UsualMistake[] {
  const [first] = mazeTestsOf(rubric);
  if (!first || !findsOwnWay(rubric)) return [];
  const { maze } = first;
  const isPrinted = rubric.access !== "api";
  const seesAll = sightIn(maze) === "all";
  const hasCompass = offers(rubric, "moveLeft", "moveRight", "moveUp", "moveDown");
  return [
    ...(hasCompass || seesAll ? DIRECTIONS.map(forgotten) : []),
    ...(seesAll ? searchMistakes(rubric) : explorerMistakes(hasCompass)),
    ...(offers(rubric, "getRow") ? [fixedSizes(rubric, (test, size) => searchWithin(test.maze, size))] : []),
    // A course's own API may have no getSize().
    ...(offers(rubric, "getSize") && (isPrinted || !hidesOurMaze(rubric)) ? [squareAssumed(isPrinted)] : []),
    ...(maze.world === "doors" ? doorMistakes(seesAll) : isPrinted ? [borderForgotten()] : []),
    oneForm("way-assumed", "the goal", "assumes that there is a way", ({ unsolvable }) =>
      unsolvable ? BREAKS_DOWN : undefined,
    ),
    oneForm("goes-on", "the goal", "moves on after arriving", ({ maze: own }) => {
      const way = shortestWayIn(own);
      return way && { moves: [...way, OPPOSITE[way.at(-1) ?? "up"]] };
    }),
  ];
}

/** Whether a program has one of these methods, or else reads the same from the maze's file. */
export function offers(rubric: Rubric, ...names: string[]): boolean {
  const world = worldOf(rubric.programSettings);
  return !world || offeredMethods(world).some(({ name, aliasOf = name }) => names.includes(aliasOf));
}

/** A breadth-first search with a flaw. Where it finds no way, it makes no move. */
export function searching(maze: MazeFile, options: SearchOptions): Play {
  return { moves: graphOf(maze).shortestWay(options) ?? [] };
}

function forgotten(direction: Direction): UsualMistake {
  return oneForm("direction-forgotten", "the moves", `never goes ${direction}`, ({ maze }) =>
    searching(maze, { allows: (_, way) => way !== direction }),
  );
}

function searchMistakes(rubric: Rubric): UsualMistake[] {
  const wantsShortest = rubric.tests.some(({ parts }) => parts.some(({ check }) => check.wantsShortest));
  const depthFirst = ({ maze }: MazeTest, order: readonly Direction[]): Play => {
    const moves: Direction[] = [];
    for (const { direction, isBack } of graphOf(maze).depthFirst(order))
      if (isBack) moves.pop();
      else moves.push(direction);
    return { moves };
  };
  return [
    oneForm("transposed", "the moves", "swaps rows and columns", ({ maze }) => {
      const way = shortestWayIn(maze);
      return way && { moves: way.map((direction) => TRANSPOSED[direction]) };
    }),
    oneForm("no-visited-set", "the search", "has no visited set", ({ maze, limits = rubric.limits }) =>
      hasMoreWalksThan(limits.fuel, maze) ? BREAKS_DOWN : undefined,
    ),
    ...(wantsShortest ? [inEachOrder("depth-first", "searches depth-first", depthFirst)] : []),
  ];
}

/** A breadth-first search with no visited set looks at every walk that is shorter than the way, at a step of fuel or more each. */
function hasMoreWalksThan(fuel: number, maze: MazeFile): boolean {
  const graph = graphOf(maze);
  const length = shortestWayIn(maze)?.length;
  if (length === undefined) return DIRECTIONS.some((direction) => graph.next(0, direction) !== undefined);
  let walksTo = new Map([[0, 1]]);
  for (let moves = 1, total = 0; moves < length; moves++) {
    const longer = new Map<number, number>();
    for (const [from, count] of walksTo)
      for (const to of DIRECTIONS.flatMap((direction) => graph.next(from, direction) ?? [])) {
        longer.set(to, (longer.get(to) ?? 0) + count);
        total += count;
      }
    if (total > fuel) return true;
    walksTo = longer;
  }
  return false;
}

/** A student takes a size from a maze that they are given. Arrays as large as the largest of all would do no harm. */
export function fixedSizes(rubric: Rubric, play: (test: MazeTest, size: Size) => Play | undefined): UsualMistake {
  const tests = mazeTestsOf(rubric);
  const sides = new Set(tests.map(({ maze }) => longerSideOf(maze)));
  const given = new Set(tests.flatMap(({ maze, stage }) => (stage === "preliminary" ? longerSideOf(maze) : [])));
  const forms = [...given]
    .filter((side) => sides.size === 1 || side < Math.max(...sides))
    .map(
      (side): Model => ({
        title: `a fixed size of ${side}`,
        play: (test) => play(test, { width: side, height: side }),
      }),
    );
  return { kind: "fixed-size", stretch: "the size", forms };
}

function searchWithin(maze: MazeFile, size: Size): Play {
  const [{ world }, { states }] = [openMaze(maze), graphOf(maze)];
  const isKnown = (node: number): boolean => world.scene(states[node]).pieces.every((piece) => isInside(piece, size));
  return searching(maze, { allows: (from, _, to) => isKnown(from) && isKnown(to) });
}

function squareAssumed(readsFile: boolean): UsualMistake {
  return oneForm("square-assumed", "the size", "takes the width for the height", ({ maze }) => {
    const { width, height } = sizeOf(maze);
    if (width >= height) return width > height && readsFile ? BREAKS_DOWN : undefined;
    return searchWithin(maze, { width, height: width });
  });
}

/** A search that reads the maze into an array crashes when it looks beyond a cell on the border. */
function borderForgotten(): UsualMistake {
  const forms = DIRECTIONS.map(
    (direction): Model => ({
      title: `looks past the border, going ${direction}`,
      play({ maze }: MazeTest): Play | undefined {
        const [{ world }, graph, size] = [openMaze(maze), graphOf(maze), sizeOf(maze)];
        const length = shortestWayIn(maze)?.length ?? Number.POSITIVE_INFINITY;
        for (const { node, moves } of graph.breadthFirst()) {
          // The search may end at any of the cells that are next to the goal.
          if (moves > 0 && moves >= length - 1) return undefined;
          if (!isInside(neighbour(world.position(graph.states[node]), direction), size)) return BREAKS_DOWN;
        }
        return undefined;
      },
    }),
  );
  return { kind: "border", stretch: "the size", forms };
}
