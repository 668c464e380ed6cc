export default function solve(maze) {
  console.log(`At the goal: ${maze.isDone()}`);

  // Keep one hand on the wall until isDone() is true. Look before each moveForward().
}
