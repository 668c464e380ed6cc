import { ifValid } from "../../text/errors.js";
import { withoutEachLine } from "../../text/lines.js";
import { cellIndex, cellsOf, type Direction, isInside, neighbour, type Position, samePosition } from "../position.js";
import { pick, type Random } from "../random.js";
import { shortestWay } from "../search.js";
import type { MazeTools, Solution } from "../world.js";
import { type ChihiroMaze, makeChihiroMaze, printChihiroMaze } from "./maze.js";
import { type ChihiroState, chihiro } from "./world.js";

const TRIES = 200;

export const chihiroTools: MazeTools<ChihiroState> = {
  solve: ({ maze }: ChihiroState): Solution => wayToHaku(maze),
  makeLike({ maze: model }: ChihiroState, random: Random): ChihiroState | undefined {
    const cells = cellsOf(model);
    for (let tried = 0; tried < TRIES; tried++) {
      const [start, haku] = [pick(random, cells), pick(random, cells)];
      const free = cells.filter((cell) => !samePosition(cell, start) && !samePosition(cell, haku));
      const yubabas = free.filter(() => random() * cells.length < model.yubabas.size);
      const maze = makeChihiroMaze(model, start, haku, yubabas);
      if (!samePosition(start, haku) && wayToHaku(maze).status === "solved") return { maze, position: start };
    }
    return undefined;
  },
  smaller({ maze }: ChihiroState): ChihiroState[] {
    const text = printChihiroMaze(maze);
    const cut = withoutEachLine(text.split("\n").slice(1, -1)).map((rows) =>
      [rows[0]?.length, rows.length, ...rows].join("\n"),
    );
    const safer = [...text.matchAll(/Y/g)].map(({ index }) => `${text.slice(0, index)}-${text.slice(index + 1)}`);
    return [...cut, ...safer].flatMap((one) => ifValid(() => chihiro.parse(one)) ?? []);
  },
};

function wayToHaku(maze: ChihiroMaze): Solution {
  const isSafe = (cell: Position): boolean => isInside(cell, maze) && !maze.yubabas.has(cellIndex(cell, maze));
  const canLeave = (cell: Position, way: Direction): boolean => isSafe(cell) && isSafe(neighbour(cell, way));
  return shortestWay({ ...maze, goal: maze.haku, canLeave });
}
