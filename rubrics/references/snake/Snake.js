export default function solve(maze) {
  let goesRight = true;
  const along = () => (goesRight ? maze.moveRight() : maze.moveLeft());
  while (!maze.isDone()) {
    if (along()) continue;
    goesRight = !goesRight;
    while (!maze.isDone() && !maze.moveDown()) along();
  }
}
