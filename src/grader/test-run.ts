import { readAnswer, textForProgram } from "../maze-api/answer/read.js";
import { withWayWalked } from "../maze-api/answer/walk.js";
import { walkOf } from "../maze-api/replay.js";
import { printedText, type Trace } from "../maze-api/trace.js";
import type { RunRequest } from "../sandbox/runtime.js";
import { cached } from "../text/maps.js";
import type { WalkFacts } from "./checks/check.js";
import type { MazeTest, Rubric, Test } from "./rubric/rubric.js";

const requests = new WeakMap<Rubric, WeakMap<Test, RunRequest>>();

/** All that a program is given in one test. Nothing of another test is in it. A whole class shares the one object. */
export function requestFor(test: Test, rubric: Rubric): RunRequest {
  const byTest = cached(requests, rubric, () => new WeakMap<Test, RunRequest>());
  return cached(byTest, test, () => newRequest(test, rubric));
}

function newRequest(test: Test, rubric: Rubric): RunRequest {
  const { maze, args = [], input = "", inputFiles = [] } = test;
  const usual = { input, seed: rubric.seed, limits: test.limits ?? rubric.limits };
  if (!rubric.hasFiles) return { maze, ...usual };
  const request = { ...usual, args, inputEnds: test.input !== undefined, files: inputFiles };
  if (!maze) return request;
  switch (rubric.access) {
    case "api":
      // The file is empty, for a program that asks whether its maze is there before it opens it.
      return { ...request, maze, files: [{ path: maze.name, text: "" }, ...inputFiles] };
    case "file":
      return {
        ...request,
        args: [maze.name, ...args],
        files: [{ path: maze.name, text: textForProgram(maze) }, ...inputFiles],
      };
    case "input":
      return { ...request, input: textForProgram(maze).replace(/\n?$/, "\n") + input, inputEnds: true };
  }
}

/** The walk of a run: the moves that the program made, or else the way that it printed. */
export function walkIn(
  trace: Trace,
  { maze }: MazeTest,
  { answer: options }: Rubric,
): Pick<WalkFacts, "walk" | "printed"> {
  if (!options) return { walk: walkOf({ ...trace, maze }) };
  const answer = readAnswer(printedText(trace, "out"), maze, options);
  return { walk: walkOf(withWayWalked(trace, maze, answer.ways[0])), printed: { ...answer, options } };
}
