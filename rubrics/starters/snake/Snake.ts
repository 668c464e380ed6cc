import type { Maze } from "mazegrade/maze";

export default function solve(maze: Maze): void {
  console.log(`At the goal: ${maze.isDone()}`);

  // Snake along the rows until isDone() is true. Each move says whether it got through.
}
