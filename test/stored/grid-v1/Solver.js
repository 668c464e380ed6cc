export function drive(maze) {
  maze.ahead();
  maze.ahead();
  maze.turnRight();
  maze.ahead();
  maze.turnLeft();
  maze.ahead();
}
