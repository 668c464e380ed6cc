import { ifValid } from "../../text/errors.js";
import { familyAs, type Leeway, type MazeFamily, margins } from "../family.js";
import { cellIndex, isOnBorder, type Position, positionOf, type Size } from "../position.js";
import { pick, type Random, seededRandom } from "../random.js";
import { wayFrom } from "../search.js";
import { largestFirst, type Picture, removalsFrom, type SmallerMaze, withCells } from "../smaller.js";
import { type MazeTools, type Solution, solvedMoves } from "../world.js";
import { FloorFamily } from "./family.js";
import { loopingWalls, perfectWalls, scatteredWalls, shutOff, type Walls, walledIn } from "./makers.js";
import { type Floor, type GridMaze, isFree, MAX_GRID_SIDE, passagesOf, type Style, wayThrough } from "./maze.js";
import { parseGridMaze, printFloor, printPicture } from "./maze-file.js";
import type { CellKind } from "./options.js";
import { gapBetweenObstacles, gapsInWall, hasLoops, innerObstacles } from "./shape.js";
import { type GridState, gridStart } from "./world.js";

const TRIES = 200;
/** Of so many that will do, the one whose shortest way is nearest in length to the model's is taken. */
const CANDIDATES = 6;
/** With a smaller share of walls, a maze is a field with obstacles in it. */
const LEAST_SHARE_OF_CORRIDOR_WALLS = 0.22;

export const gridTools: MazeTools<GridState> = {
  solve: ({ maze }: GridState): Solution => wayThrough(maze),
  wayOn: ({ maze, position }: GridState): Solution => wayFrom(position, maze, passagesOf),
  makeLike({ maze: model }: GridState, random: Random): GridState | undefined {
    const wanted = fewestMoves(model);
    const { makeWalls, isPerfect } = makerFor(model, random);
    const fit: { floor: Floor; flaw: number }[] = [];
    for (let tried = 0; tried < TRIES && fit.length < CANDIDATES; tried++) {
      const floor = furnished(makeWalls(), model, random);
      const length = floor && !(isPerfect && hasLoops(floor)) ? fewestMoves(floor) : undefined;
      if (!floor || length === undefined) continue;
      const made = wanted === undefined ? shutOff(floor, random) : floor;
      if (made) fit.push({ floor: made, flaw: Math.abs(length - (wanted ?? length)) });
    }
    fit.sort((first, second) => first.flaw - second.flaw);
    return fit.flatMap(({ floor }) => opened(printFloor(floor, model.style), model.style))[0];
  },
  smaller({ maze }: GridState): SmallerMaze<GridState>[] {
    const { picture, style } = maze;
    const obstacles = innerObstacles(maze, false);
    // The outer wall goes last, so that the walls inside it can all go in one step.
    const inner = gapsInWall(maze) === 0 ? innerObstacles(maze, true) : obstacles;
    const outer = inner === obstacles ? [] : obstacles.filter((cell) => margins(cell, maze).includes(0));
    const blank = style.symbols.open ?? "";
    const gaps = outer.map((cell) => ({ share: 0, make: (): Picture => withCells(picture, [cell], blank) }));
    return largestFirst(
      [...removalsFrom(picture, inner, blank), ...gaps],
      (changed) => opened(printPicture(changed, style), style)[0],
    );
  },
  familyOf(models: readonly GridState[], leeway: Leeway): MazeFamily<GridState> {
    const mazes = models.map(({ maze }) => maze);
    const symbols: Style["symbols"] = Object.assign({}, ...mazes.toReversed().map(({ style }) => style.symbols));
    const style = { ...(mazes[0] as GridMaze).style, symbols };
    const given = {
      start: symbols.start ? undefined : style.options.start,
      goal: symbols.goal ? undefined : style.options.goal,
    };
    return familyAs(
      new FloorFamily(mazes, leeway, given),
      ({ maze }) => maze,
      (floor) => opened(printFloor(floor, style), style)[0],
    );
  },
};

export interface GridMazeOptions extends Size {
  /** `perfect` has one way between any two cells, and `loops` has loops and rooms. */
  readonly kind: "perfect" | "loops";
  readonly seed: number;
}

/** The text of a walled maze in the usual symbols, from its top-left corner to its bottom-right one. */
export function makeGridMaze({ width, height, kind, seed }: GridMazeOptions): string {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 5 && side <= MAX_GRID_SIDE)) {
    throw new RangeError(`A maze is made with 5 to ${MAX_GRID_SIDE} rows and columns, not ${height} and ${width}`);
  }
  const make = kind === "perfect" ? perfectWalls : loopingWalls;
  const symbols: string[] = walledIn({ width, height }, (inner) => make(inner, seededRandom(seed))).map((isWall) =>
    isWall ? "#" : ".",
  );
  symbols[width + 1] = "S";
  symbols[symbols.length - width - 2] = "G";
  return Array.from({ length: height }, (_, row) => `${symbols.slice(row * width, (row + 1) * width).join("")}\n`).join(
    "",
  );
}

function opened(text: string, style: Style): GridState[] {
  const maze = ifValid(() => parseGridMaze(text, style.options));
  return maze ? [gridStart(maze)] : [];
}

function fewestMoves(floor: Floor): number | undefined {
  return solvedMoves(wayThrough(floor))?.length;
}

/** An assignment may promise things of its mazes that no key says, so a new one keeps what the model shows. */
function makerFor(model: GridMaze, random: Random): { makeWalls(): Walls; isPerfect: boolean } {
  const isWalled = Math.min(model.width, model.height) > 2 && gapsInWall(model) <= 2;
  const inside = isWalled ? (model.width - 2) * (model.height - 2) : model.kinds.length;
  const obstacles = innerObstacles(model, isWalled);
  if (obstacles.length >= LEAST_SHARE_OF_CORRIDOR_WALLS * inside) {
    const isPerfect = !hasLoops(model);
    const carve = (size: Size): Walls => (isPerfect ? perfectWalls : loopingWalls)(size, random);
    return { isPerfect, makeWalls: (): Walls => (isWalled ? walledIn(model, carve) : carve(model)) };
  }
  const gap = gapBetweenObstacles(obstacles, model);
  const first = isWalled ? 1 : 0;
  const kept = [0, 1, 2, 3].map((side) =>
    obstacles.some((cell) => margins(cell, model)[side] === first) ? first : first + 1,
  );
  const allows = (cell: Position): boolean => margins(cell, model).every((margin, side) => margin >= (kept[side] ?? 0));
  const makeWalls = (): Walls =>
    scatteredWalls(model, { count: obstacles.length, gap, allows }, random).map(
      (isWall, index) => isWall || (isWalled && isOnBorder(index, model)),
    );
  return { isPerfect: false, makeWalls };
}

/** Adds the model's start, as many goals, and as many hazards. A goal moves, unless its place looks like a rule. */
function furnished(walls: Walls, model: GridMaze, random: Random): Floor | undefined {
  const kinds = walls.map((isWall): CellKind => (isWall ? "wall" : "open"));
  const placesOf = (kind: CellKind): number[] => kinds.flatMap((own, index) => (own === kind ? index : []));
  const isWalled = !isFree(model.kinds[model.width - 1]) && !isFree(model.kinds.at(-model.width));
  // With no walls to move, only the goal can make the maze a new one.
  const hasInnerWalls = walls.some((isWall, index) => isWall && !(isWalled && isOnBorder(index, model)));
  const stays = (goal: Position): boolean => {
    const sides = margins(goal, model);
    const isInCorner = sides.filter((margin) => margin === (isWalled ? 1 : 0)).length > 1;
    return model.style.symbols.goal === undefined || (hasInnerWalls && (isInCorner || (isWalled && sides.includes(0))));
  };
  kinds[cellIndex(model.start, model)] = "start";
  const goals: Position[] = [];
  for (const old of [model.goal, ...model.otherGoals]) {
    const places = stays(old) ? [cellIndex(old, model)] : placesOf("open");
    if (places.length === 0) return undefined;
    const index = pick(random, places);
    kinds[index] = "goal";
    goals.push(positionOf(index, model));
  }
  const countOf = (kind: CellKind): number => model.kinds.filter((own) => own === kind).length;
  const share = countOf("hazard") / (countOf("hazard") + countOf("wall"));
  const isOuter = (index: number): boolean => model.kinds[index] === "wall" && isOnBorder(index, model);
  for (const index of share > 0 ? placesOf("wall") : [])
    if (!isOuter(index) && random() < share) kinds[index] = "hazard";
  if (share > 0 && !kinds.includes("hazard")) return undefined;
  const [goal = model.goal, ...otherGoals] = goals;
  return { width: model.width, height: model.height, kinds, start: model.start, goal, otherGoals };
}
