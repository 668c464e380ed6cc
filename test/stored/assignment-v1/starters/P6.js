/** @param {import("mazegrade/maze").Maze} maze */
export default function solve(maze) {
  console.log(`Chihiro starts in row ${maze.getRow()}, column ${maze.getColumn()}`);

  // Lead Chihiro along the route. Call maze.isDone() after every move, and stop once it is true.
}
