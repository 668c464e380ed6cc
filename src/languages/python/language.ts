import posix from "path-browserify";
import type { Language } from "../../grader/language.js";
import type { SourceFile } from "../../sandbox/program.js";
import { type Runtime, SetupError } from "../../sandbox/runtime.js";
import { hasMostOf } from "../../text/maps.js";
import { platform } from "../platform.js";
import { PYTHON_HINTS } from "./hints.js";
import { snakeCase } from "./snake-case.js";
import { PYTHON_SYNTAX } from "./syntax.js";

const OFFERED_NAME = /^(?:def|class) +(\w+)|^(\w+) *=/gm;

export const python: Language = {
  name: "python",
  title: "Python",
  extensions: [".py"],
  family: { extensions: [".py"], usesJail: false, start },
  mustBeNamed: true,
  bulk: { files: /^(python\/|tree-sitter-python\.)/, isCarried },
  probe: "def solve(maze):\n    maze.move_right()\n",
  // A rubric that does not take Python may have an alias such as `pass`.
  reservedNames: [],
  spelling: snakeCase,
  isCopy,
  isCourseMaze,
  syntax: PYTHON_SYNTAX,
  hints: PYTHON_HINTS,
  playgroundFiles: [
    ...["cpython.wasm", "bridge.wasm", "memory.bin", "memory.json", "library.zip", "NOTICES.txt"].map(
      (name) => `python/${name}`,
    ),
    "tree-sitter-python.wasm",
  ],
  handout: async (...given) => (await import("./handout.js")).pythonHandout(...given),
};

function isCarried(): boolean {
  return platform.has("python/cpython.wasm");
}

async function start(): Promise<Runtime> {
  if (!isCarried())
    throw new SetupError("This copy of the grader came without Python. Ask your instructor for the Python handout.");
  return platform.startRuntime({ engine: "CPython 3.14", bundle: "python/worker", stackSizeMb: 256 });
}

/** A module may have been moved and changed, while one of the student's own may share a name such as util.py. */
function isCopy(file: SourceFile, provided: SourceFile, first: SourceFile): boolean {
  const namesIn = ({ text }: SourceFile): string[] =>
    [...text.matchAll(OFFERED_NAME)].map(([, declared, assigned = ""]) => declared ?? assigned);
  return posix.dirname(file.path) === posix.dirname(first.path) || hasMostOf(namesIn(file), namesIn(provided));
}

/** A class that takes a file's name and has our moves. Any other `Maze` is the student's own. */
function isCourseMaze({ path, text }: SourceFile): boolean {
  const signs = [/^class Maze\b/m, /\bdef (move_?[lLfF](eft|orward))\(/, /\bopen\(|\.read_text\(/];
  return /(^|\/)[Mm]aze\.py$/.test(path) && signs.every((sign) => sign.test(text));
}
