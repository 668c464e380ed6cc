import type { MazeFile } from "../maze-api/trace.js";
import { filesOf, type Program } from "../sandbox/program.js";
import type { Rubric, Test } from "./rubric/rubric.js";
import type { Work } from "./submission/work.js";

/** A test of the rubric's usual checks on a maze that is none of its own. */
export function testOnMaze(rubric: Rubric, maze: MazeFile, mazePath?: string): Test {
  return {
    id: "maze",
    title: `Solves ${maze.name}`,
    points: 1,
    stage: "preliminary",
    needs: [],
    parts: rubric.mazeParts,
    partialCredit: "none",
    maze: { ...maze, fullView: rubric.fullView },
    mazePath,
  };
}

/** A lone solver as work to examine, with no question about its name. */
export function workOf(program: Program): Work {
  const required = new Map(program.required.map((file) => [file.path, file]));
  return {
    language: program.language,
    required,
    sources: filesOf(program),
    program,
    missing: [],
    isMisnamed: false,
    notes: [],
  };
}
