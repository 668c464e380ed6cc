export default function solve(maze) {
  console.log(`At the goal: ${maze.isDone()}`);

  // Snake along the rows until isDone() is true. Each move says whether it got through.
}
