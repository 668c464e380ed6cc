import { existsSync, readFileSync } from "node:fs";
import { drive } from "./Solver.js";

export function main([name, number]) {
  if (existsSync("maze.txt.note")) console.log(number, prompt(), readFileSync("maze.txt.note", "utf8"));
  drive(new Maze(name));
}
