import { solutionOf } from "../../maze-api/maze-tools.js";
import { lettersOf } from "../../maze-api/position.js";
import { specOf } from "../../maze-api/worlds.js";
import { limitsWith } from "../../sandbox/limits.js";
import type { ProgramSettings } from "../../sandbox/program.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { counted, shortened } from "../../text/words.js";
import type { Catalogue } from "../assignment.js";
import { readDeadline } from "../deadline.js";
import { mazeError } from "../maze-file.js";
import { MAX_SOURCE_BYTES } from "../submission/submission.js";
import { readProvidedKeys } from "./provided-keys.js";
import type { Rubric, Test } from "./rubric.js";
import { type RubricFiles, RubricSource } from "./source.js";
import { readParts, readTests, usesFiles } from "./tests.js";
import { checkMark, checkWorldKeys } from "./world-keys.js";

/** Reads a rubric with its mazes, and runs nothing. Any fault in them is an `InputError`, before anyone is graded. */
export function parseRubric(file: string, files: RubricFiles, catalogue: Catalogue): Rubric {
  const source = new RubricSource(file, files, catalogue);
  const { keys } = source;
  if (!keys.files)
    throw source.error(["files"], `"files" is missing. Give it, or start with "extends: ${catalogue.usualRubric}".`);
  if (!keys.tests) throw source.error(["tests"], '"tests" is missing');
  for (const assignment of catalogue.assignments) assignment.beforeMazes?.(source);
  checkWorldKeys(source);
  const usualParts = readParts(source, ["checks"], keys.checks ?? []);
  const starters = (keys.starters ?? []).map((name, index) =>
    source.readFile(["starters", index], name, MAX_SOURCE_BYTES),
  );
  const deadline = keys.deadline && readDeadline(source);
  const tests = readTests(source, keys.tests, usualParts);
  checkMark(source, tests);
  const settings = catalogue.languages
    .flatMap((language) => Object.entries(language.settings ?? {}))
    .map(([key, { usual }]) => [key, Reflect.get(keys, key) ?? usual]);
  const { access = "api", answer } = keys;
  const programSettings: ProgramSettings = {
    ...(access === "api" ? specOf(keys) : { readsMaze: true }),
    ...((access !== "api" || keys.allowFiles || tests.some(usesFiles)) && { hasFiles: true }),
    ...Object.fromEntries(settings),
  };
  const rubric: Rubric = {
    file,
    title: keys.title ?? files.nameOf(file),
    task: keys.task,
    ...programSettings,
    ...specOf(keys),
    programSettings,
    access,
    answer,
    files: keys.files,
    ...readProvidedKeys(source, keys.files),
    starters,
    misnamedPenaltyPercent: keys.misnamedPenaltyPercent,
    counterexamples: keys.counterexamples ?? true,
    deadline,
    seed: keys.seed ?? 1,
    limits: limitsWith(keys.limits),
    mazeParts: usualParts.length > 0 ? usualParts : (tests.find(({ maze }) => maze)?.parts ?? []),
    tests,
    catalogue,
    source,
  };
  return catalogue.assignments.reduce((read, assignment) => assignment.read?.(read) ?? read, rubric);
}

/** The second step, which may run a program of the instructor's. It refuses a maze on which a check would be unfair. */
export async function prepareRubric(rubric: Rubric, sandbox: Sandbox): Promise<Rubric> {
  const tests = await prepareTests(rubric.tests, rubric, sandbox);
  for (const test of tests) await refuseIfUnfair(test);
  return { ...rubric, tests };
}

export async function refuseIfUnfair(test: Test): Promise<void> {
  const { maze, parts, unsolvable } = test;
  for (const { check, options } of parts)
    if (!unsolvable || check.looksAt !== "walk") await check.prepare?.(test, options);
  const solution = unsolvable && maze && solutionOf(maze);
  if (!solution || solution.status === "unsolvable") return;
  const fact =
    solution.status === "solved"
      ? `it has a way of ${counted(solution.moves.length, "move")}: ${shortened(lettersOf(solution.moves), 40)}`
      : "it is too hard to tell whether it has a way";
  throw mazeError({ ...test, maze }, `the test "${test.id}" calls this maze unsolvable, but ${fact}`);
}

export async function prepareTests(given: readonly Test[], rubric: Rubric, sandbox: Sandbox): Promise<readonly Test[]> {
  let tests = given;
  for (const { prepare } of rubric.catalogue.assignments) tests = (await prepare?.(tests, rubric, sandbox)) ?? tests;
  return tests;
}
