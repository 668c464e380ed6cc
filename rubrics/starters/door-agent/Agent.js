/** @param {import("mazegrade/maze").Maze} maze */
export default function solve(maze) {
  console.log(`Goal is in row ${maze.getGoalRow()}, column ${maze.getGoalColumn()}`);

  // Walk from Start to Goal in as few turns as you can. Each move says whether it got through.
}
