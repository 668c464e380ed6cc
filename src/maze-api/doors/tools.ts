import { familyAs, type Leeway, type MazeFamily } from "../family.js";
import {
  cellIndex,
  cellsOf,
  DIRECTIONS,
  isInside,
  neighbour,
  OPPOSITE,
  type Position,
  samePosition,
} from "../position.js";
import type { Random } from "../random.js";
import { shortestWay, wayFrom } from "../search.js";
import { largestFirst, type Removal, runsOf, type SmallerMaze } from "../smaller.js";
import { type MazeTools, type Solution, solvedMoves } from "../world.js";
import { doorFamily, generateDoorMaze } from "./family.js";
import { DOOR_TOWARDS, type DoorMaze, isLocked, passagesIn } from "./maze.js";
import { type DoorsState, doorsStart } from "./world.js";

const TRIES = 2_000;

export const doorsTools: MazeTools<DoorsState> = {
  solve: ({ maze }: DoorsState): Solution => shortestWay(passagesIn(maze)),
  wayOn: ({ maze, position }: DoorsState): Solution => wayFrom(position, maze, passagesIn),
  /** Its shortest way is as long as the model's, or else shorter. */
  makeLike({ maze: model }: DoorsState, random: Random): DoorsState | undefined {
    const wanted = fewestMoves(model);
    let best: DoorsState | undefined;
    for (let tried = 0, bestFlaw = Number.POSITIVE_INFINITY; tried < TRIES && bestFlaw > 0; tried++) {
      const maze = generateDoorMaze(random, model.width);
      const extra = fewestMoves(maze) - wanted;
      const flaw = Math.max(1000 * extra, -extra);
      if (flaw < bestFlaw) [best, bestFlaw] = [doorsStart(maze), flaw];
    }
    return best;
  },
  smaller({ maze }: DoorsState): SmallerMaze<DoorsState>[] {
    const locked = cellsOf(maze).flatMap((tile) =>
      DIRECTIONS.filter((way) => isLocked(maze, tile, DOOR_TOWARDS[way])).map((way) => ({ tile, way })),
    );
    // An assignment may have no one-way doors, so the two doors between two tiles can also go together.
    const pairs = locked
      .filter(({ tile, way }) => (way === "right" || way === "down") && isInside(neighbour(tile, way), maze))
      .map(({ tile, way }) => [
        { tile, way },
        { tile: neighbour(tile, way), way: OPPOSITE[way] },
      ]);
    const unlocking = [...runsOf(locked), ...runsOf(pairs).map((some) => some.flat())].map((doors) => ({
      share: doors.length / locked.length,
      make(): DoorMaze {
        const locks = [...maze.locks];
        for (const { tile, way } of doors) {
          const index = cellIndex(tile, maze);
          locks[index] = locks[index]?.replace(DOOR_TOWARDS[way], "") ?? "";
        }
        return { ...maze, locks };
      },
    }));
    return largestFirst([...cutsOf(maze), ...unlocking], (made) =>
      samePosition(made.start, made.goal) ? undefined : doorsStart(made),
    );
  },
  familyOf: (models: readonly DoorsState[], leeway: Leeway): MazeFamily<DoorsState> =>
    familyAs(
      doorFamily(
        models.map(({ maze }) => maze),
        leeway,
      ),
      ({ maze }) => maze,
      doorsStart,
    ),
};

function fewestMoves(maze: DoorMaze): number {
  return solvedMoves(shortestWay(passagesIn(maze)))?.length ?? 0;
}

/** The size stays odd, so two rows go, and two columns, one on each side of the middle. */
function cutsOf(maze: DoorMaze): Removal<DoorMaze>[] {
  const n = maze.width - 2;
  if (n < 3) return [];
  return cellsOf({ width: (n + 1) / 2, height: n + 1 }).map(({ row: top, column: left }) => {
    const [rows, columns] = [
      [top, top + 1],
      [left, n + 1 - left],
    ];
    const shifted = (line: number, gone: readonly number[]): number =>
      Math.min(n - 1, line - gone.filter((one) => one < line).length);
    const moved = ({ row, column }: Position): Position => ({
      row: shifted(row, rows),
      column: shifted(column, columns),
    });
    const isKept = (tile: number): boolean =>
      !rows.includes(Math.floor(tile / maze.width)) && !columns.includes(tile % maze.width);
    const make = (): DoorMaze => {
      const locks = maze.locks.filter((_, tile) => isKept(tile));
      return { width: n, height: n, locks, start: moved(maze.start), goal: moved(maze.goal) };
    };
    return { share: 1 - (n / maze.width) ** 2, make };
  });
}
