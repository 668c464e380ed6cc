import type { Maze } from "mazegrade/maze";

export default function solve(maze: Maze): void {
  const last: number = maze.getSize() - 1;

  while (maze.getColumn() > 0) {
    maze.moveLeft();
    if (maze.isDone()) return;
  }
  while (maze.getRow() < last) {
    maze.moveDown();
    if (maze.isDone()) return;
  }
  while (maze.getColumn() < last) {
    maze.moveRight();
    if (maze.isDone()) return;
  }
  while (maze.getRow() > 0) {
    maze.moveUp();
    if (maze.isDone()) return;
  }
  while (maze.getColumn() > 0) {
    maze.moveLeft();
    if (maze.isDone()) return;
    maze.moveDown();
    if (maze.isDone()) return;
  }
}
