import { posix } from "node:path";
import type { MazeFile } from "../maze-api/trace.js";
import { languageOf } from "../sandbox/languages.js";
import { filesOf, type Program } from "../sandbox/program.js";
import { missingFileFinding } from "./findings/missing-file.js";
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

/** A lone solver as work to examine. It is the rubric's first file whatever its name, and any others lie beside it. */
export function workOf(program: Program, { files: [first = "", ...rest] }: Rubric): Work {
  const required = new Map([[first, program.required[0]]]);
  for (const stem of rest) {
    const file = program.others.find(({ path }) => languageOf(path) && posix.parse(path).name === stem);
    if (file) required.set(stem, file);
  }
  return {
    language: program.language,
    required,
    sources: [...new Set([...required.values(), ...filesOf(program)])],
    program,
    missing: rest.flatMap((stem) =>
      required.has(stem) ? [] : missingFileFinding(stem, filesOf(program), [program.language]),
    ),
    isMisnamed: false,
    notes: [],
  };
}
