/** @param {import("mazegrade/maze").Maze} maze */
export default function solve(maze) {
  console.log(`Apples to store: ${maze.getAppleCount()}`);

  // Read the board with isWall, isApple and isStore. Search your own copy of it for the fewest moves
  // that store every apple, and then make them with moveLeft, moveRight, moveUp and moveDown.
}
