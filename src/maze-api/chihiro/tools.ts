import { ifValid } from "../../text/errors.js";
import { familyAs, type Leeway, type MazeFamily } from "../family.js";
import { FloorFamily } from "../grid/family.js";
import { type Floor, passagesOf, wayThrough } from "../grid/maze.js";
import type { CellKind } from "../grid/options.js";
import { cellIndex, cellsOf, positionOf, samePosition } from "../position.js";
import { pick, type Random } from "../random.js";
import { wayFrom } from "../search.js";
import { largestFirst, removalsFrom, type SmallerMaze } from "../smaller.js";
import type { MazeTools, Solution } from "../world.js";
import { type ChihiroMaze, makeChihiroMaze, pictureOf } from "./maze.js";
import { type ChihiroState, chihiro } from "./world.js";

const TRIES = 200;

export const chihiroTools: MazeTools<ChihiroState> = {
  solve: ({ maze }: ChihiroState): Solution => wayThrough(floorOf(maze)),
  wayOn: ({ maze, position }: ChihiroState): Solution => wayFrom(position, maze, (own) => passagesOf(floorOf(own))),
  makeLike({ maze: model }: ChihiroState, random: Random): ChihiroState | undefined {
    const cells = cellsOf(model);
    for (let tried = 0; tried < TRIES; tried++) {
      const [start, haku] = [pick(random, cells), pick(random, cells)];
      const free = cells.filter((cell) => !samePosition(cell, start) && !samePosition(cell, haku));
      const yubabas = free.filter(() => random() * cells.length < model.yubabas.size);
      const maze = makeChihiroMaze(model, start, haku, yubabas);
      if (!samePosition(start, haku) && wayThrough(floorOf(maze)).status === "solved") return { maze, position: start };
    }
    return undefined;
  },
  smaller({ maze }: ChihiroState): SmallerMaze<ChihiroState>[] {
    const yubabas = [...maze.yubabas].map((cell) => positionOf(cell, maze));
    return largestFirst(removalsFrom(pictureOf(maze), yubabas, "-"), (rows) =>
      ifValid(() => chihiro.parse([rows[0]?.length, rows.length, ...rows.map((row) => row.join(""))].join("\n"))),
    );
  },
  familyOf: (models: readonly ChihiroState[], leeway: Leeway): MazeFamily<ChihiroState> =>
    familyAs(
      new FloorFamily(
        models.map(({ maze }) => floorOf(maze)),
        leeway,
      ),
      ({ maze }) => floorOf(maze),
      (floor) => {
        const yubabas = cellsOf(floor).filter((_, index) => floor.kinds[index] === "hazard");
        return { maze: makeChihiroMaze(floor, floor.start, floor.goal, yubabas), position: floor.start };
      },
    ),
};

/** To a search, this is a grid in which Yubaba is a hazard. */
function floorOf(maze: ChihiroMaze): Floor {
  const { width, height, start, haku, yubabas } = maze;
  const kinds = Array.from({ length: width * height }, (_, cell): CellKind => (yubabas.has(cell) ? "hazard" : "open"));
  kinds[cellIndex(start, maze)] = "start";
  kinds[cellIndex(haku, maze)] = "goal";
  return { width, height, kinds, start, goal: haku, otherGoals: [] };
}
