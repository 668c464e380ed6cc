export default function solve(maze) {
  const [bottom, right] = [maze.getHeight() - 1, maze.getWidth() - 1];
  const isOnEdge = () => [0, bottom].includes(maze.getRow()) || [0, right].includes(maze.getColumn());

  while (!isOnEdge()) maze.moveUp();
  if (maze.getRow() === 0) while (maze.getColumn() < right) maze.moveRight();
  if (maze.getColumn() === right) while (maze.getRow() < bottom) maze.moveDown();
  while (maze.getColumn() > 0) maze.moveLeft();
  while (maze.getRow() > 0) maze.moveUp();
}
