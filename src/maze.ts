/** What "mazegrade/maze" is outside the sandbox. Its typings are written by the build, from each world's API. */
export class Maze {
  constructor() {
    throw new Error("A Maze exists only inside the grader. Start your program with: mazegrade run <solver> <maze>");
  }
}

export default Maze;
