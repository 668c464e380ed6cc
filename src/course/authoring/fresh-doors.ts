import { generateDoorMaze } from "../../maze-api/doors/generate.js";
import type { DoorMaze } from "../../maze-api/doors/maze.js";
import { parseDoorMaze, printDoorMaze } from "../../maze-api/doors/maze-file.js";
import { shortestWay } from "../../maze-api/doors/search.js";
import { bestOf, type Slot } from "./maze-maker.js";

const TRIES = 2_000;

/** Each is as large as the maze that it replaces, with as long a shortest way, or else a shorter one. */
export async function freshDoorMazes(slots: readonly Slot[]): Promise<string[]> {
  const turnsOf = (maze: DoorMaze): number => shortestWay(maze)?.length ?? 0;
  return slots.map(({ old, random }) => {
    const model = parseDoorMaze(old.text);
    const make = (): DoorMaze => generateDoorMaze(random, model.width);
    const flaw = (maze: DoorMaze): number =>
      Math.abs(turnsOf(model) - turnsOf(maze)) * (turnsOf(maze) > turnsOf(model) ? 1000 : 1);
    return printDoorMaze(bestOf(TRIES, make, flaw) ?? make());
  });
}
