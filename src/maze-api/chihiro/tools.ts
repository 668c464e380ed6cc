import {
  cellIndex,
  cellsOf,
  isInside,
  linesOf,
  neighbour,
  type Position,
  positionOf,
  samePosition,
} from "../position.js";
import { pick, type Random } from "../random.js";
import { shortestWay } from "../search.js";
import type { MazeTools, Solution } from "../world.js";
import { type ChihiroMaze, makeChihiroMaze } from "./maze.js";
import type { ChihiroState } from "./world.js";

const TRIES = 200;

export const chihiroTools: MazeTools<ChihiroState> = {
  solve: ({ maze }: ChihiroState): Solution => wayToHaku(maze),
  makeLike({ maze: model }: ChihiroState, random: Random): ChihiroState | undefined {
    const cells = cellsOf(model);
    for (let tried = 0; tried < TRIES; tried++) {
      const [start, haku] = [pick(random, cells), pick(random, cells)];
      const free = cells.filter((cell) => !samePosition(cell, start) && !samePosition(cell, haku));
      const maze = makeChihiroMaze(
        model,
        start,
        haku,
        free.filter(() => random() * cells.length < model.yubabas.size),
      );
      if (!samePosition(start, haku) && wayToHaku(maze).status === "solved") return { maze, position: start };
    }
    return undefined;
  },
  smaller({ maze }: ChihiroState): ChihiroState[] {
    const { start, haku } = maze;
    const yubabas = [...maze.yubabas].map((index) => positionOf(index, maze));
    const narrower = linesOf(maze)
      .filter((line) => !line.has(start) && !line.has(haku))
      .map(({ size, has, shift }) =>
        makeChihiroMaze(size, shift(start), shift(haku), yubabas.filter((cell) => !has(cell)).map(shift)),
      );
    const safer = yubabas.map((_, index) => makeChihiroMaze(maze, start, haku, yubabas.toSpliced(index, 1)));
    return [...narrower, ...safer].map((one) => ({ maze: one, position: one.start }));
  },
};

function wayToHaku(maze: ChihiroMaze): Solution {
  const isSafe = (cell: Position): boolean => isInside(cell, maze) && !maze.yubabas.has(cellIndex(cell, maze));
  return shortestWay({
    ...maze,
    goal: maze.haku,
    canLeave: (cell, way) => isSafe(cell) && isSafe(neighbour(cell, way)),
  });
}
