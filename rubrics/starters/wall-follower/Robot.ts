import type { Maze } from "mazegrade/maze";

export default function solve(maze: Maze): void {
  console.log(`At the goal: ${maze.isDone()}`);

  // Keep one hand on the wall until isDone() is true. Look before each moveForward().
}
