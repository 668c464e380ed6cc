import type { MazeFile } from "../../maze-api/trace.js";
import { offeredMethods } from "../../maze-api/world.js";
import { worldOf } from "../../maze-api/worlds.js";

/** What a program can learn of a maze without moving: all of it, what lies next to the walker, or nothing. */
export function sightIn(maze: MazeFile): "all" | "next" | "none" {
  const questions = offeredMethods(worldOf(maze)).filter(({ effect }) => effect === "none");
  // Only a question about any cell has a row among its parameters. A program that reads the file has a full view too.
  const asksAnywhere = questions.some(({ parameters }) => parameters.some(({ name }) => name === "row"));
  if (asksAnywhere || (maze.fullView && !maze.methods)) return "all";
  const isSensor = questions.some(({ name, aliasOf = name, returns }) => returns === "boolean" && aliasOf !== "isDone");
  return isSensor ? "next" : "none";
}
