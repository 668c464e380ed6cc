import type { SourceFile } from "../../sandbox/program.js";
import { didYouMean, helpWith } from "../../text/nearest.js";
import { strict } from "../../text/schema.js";
import { manual } from "../checks/manual.js";
import { roundMarks } from "../marks.js";
import { readMazeFile } from "../maze-file.js";
import { CHECK_KEY_ADVICE, CHECK_NAME_ADVICE } from "./advice.js";
import { needsRun, type Part, specFor, type Test } from "./rubric.js";
import { checksOf, partKeys, type RubricKeys, type TestKeys } from "./schema.js";
import type { RubricPath, RubricSource } from "./source.js";

const MAX_INPUT_BYTES = 8 * 2 ** 20;
const MANUAL_PART: Part = { id: manual.name, check: manual, options: {}, weight: 1 };

/** Reads the tests and their mazes. */
export function readTests(source: RubricSource, entries: readonly TestKeys[], mazeParts: readonly Part[]): Test[] {
  const tests: Test[] = [];
  for (const [index, keys] of entries.entries()) {
    const at = (...rest: PropertyKey[]): RubricPath => ["tests", index, ...rest];
    const id = String(keys.id);
    if (tests.some((earlier) => earlier.id === id)) throw source.error(at("id"), `the test id "${id}" is used twice`);
    const stage = keys.stage ?? "preliminary";
    const usualParts = keys.manual ? [MANUAL_PART] : keys.maze ? mazeParts : [];
    const parts = keys.checks ? readParts(source, at("checks"), keys.checks) : usualParts;
    const complaint = complaintAbout(source, keys, parts);
    if (complaint) throw source.error(at(), `the test "${id}" ${complaint}`);

    const mazePath = keys.maze && source.existingFile(at("maze"), keys.maze);
    const maze = mazePath ? readMazeFile(mazePath, source.files, specFor(source.keys)) : undefined;
    const usable = tests.filter((earlier) => stage === "final" || earlier.stage === "preliminary");
    const needs = keys.needs?.map(String) ?? defaultNeeds(parts, usable);
    for (const needed of needs.filter((name) => !usable.some((earlier) => earlier.id === name))) {
      const kind = stage === "final" ? "test" : "preliminary test";
      const ids = usable.map((earlier) => earlier.id);
      const guess = helpWith(needed, ids, "tests that it can need");
      throw source.error(at("needs"), `"${needed}" is not a ${kind} that stands before this one.${guess}`);
    }
    const awaited = usable.find((earlier) => earlier.manual && needs.includes(earlier.id));
    if (awaited) throw source.error(at("needs"), `a person marks "${awaited.id}" later, so no test can need it`);
    tests.push({
      id,
      title:
        keys.title ??
        keys.manual ??
        (maze ? titleFor(stage === "final" ? undefined : maze.name, keys) : (parts[0]?.check.title ?? id)),
      points: roundMarks(keys.points),
      stage,
      needs,
      parts,
      partialCredit: keys.partialCredit ?? source.keys.partialCredit ?? "none",
      manual: keys.manual,
      maze,
      mazePath,
      unsolvable: keys.unsolvable,
      args: keys.args?.map(String),
      input: keys.input?.toString(),
      inputFiles: keys.inputFiles && readInputFiles(source, at("inputFiles"), keys.inputFiles, maze?.name),
    });
  }
  return tests;
}

/** The title of a hidden test must not say whether its maze has a way. */
function titleFor(name: string | undefined, { unsolvable }: TestKeys): string {
  return name && unsolvable ? `Finds no way through ${name}` : `Solves ${name ?? "a hidden maze"}`;
}

function readInputFiles(
  source: RubricSource,
  path: RubricPath,
  names: readonly string[],
  mazeName?: string,
): SourceFile[] {
  const files: SourceFile[] = [];
  for (const [index, name] of names.entries()) {
    const file = source.readFile([...path, index], name, MAX_INPUT_BYTES);
    if (file.path === mazeName || files.some((earlier) => earlier.path === file.path)) {
      throw source.error(
        [...path, index],
        `this test has another file named ${file.path}, and a program knows each by that name alone`,
      );
    }
    files.push(file);
  }
  return files;
}

/** Whether it makes the rubric one whose programs may read and write files. */
export function usesFiles({ args, input, inputFiles, parts }: Test): boolean {
  return (
    [args, input, inputFiles].some((given) => given !== undefined) ||
    parts.some(({ check }) => check.looksAt === "text")
  );
}

function complaintAbout({ keys: rubric }: RubricSource, keys: TestKeys, parts: readonly Part[]): string | undefined {
  const automatic = keys.manual && (["maze", "checks"] as const).find((key) => keys[key]);
  if (automatic) return `is "manual", so it cannot have "${automatic}". Make two tests of it`;
  if (parts.length === 0)
    return keys.maze
      ? 'has no "checks", and nor has the rubric. Add, for example, checks: [reaches-goal]'
      : 'needs a "maze" or "checks", or else "manual"';
  if (keys.maze && !rubric.world) return 'has a maze, so the rubric must name its "world"';
  const runs = needsRun(parts);
  if (keys.maze && !runs) return "has a maze, but no check that looks at it";
  const [idle] = (["args", "input", "inputFiles"] as const).filter((key) => keys[key] !== undefined);
  if (idle && !runs) return `has "${idle}", but no check that would use it, such as prints`;
  if (keys.unsolvable && !keys.maze) return 'is "unsolvable", but has no "maze"';
  for (const { check } of parts) {
    if (check.looksAt === "walk" && !keys.maze) return `needs a "maze" for the check ${check.name}`;
    if (check.looksAt === "walk" && (rubric.access ?? "api") !== "api") {
      if (!rubric.answer)
        return `has the check ${check.name}, so the rubric needs an "answer" that says how the way is printed`;
      if (keys.unsolvable && !rubric.answer.noWay)
        return 'is "unsolvable", so "answer" needs a "noWay": what a program prints then';
    }
    const reason = check.whyNot?.(rubric);
    if (reason) return `has the check ${check.name}, which ${reason}`;
    if (check.looksAt === "output" && rubric.world)
      return `has the check ${check.name}, which is for a rubric with no "world"`;
  }
  return undefined;
}

/** A test that runs the program needs the earlier tests that compile it, so that a compile error is shown only once. */
function defaultNeeds(parts: readonly Part[], earlier: readonly Test[]): string[] {
  if (!parts.every(({ check }) => check.looksAt !== "source" && check.looksAt !== "build")) return [];
  return earlier.filter((test) => test.parts.every(({ check }) => check.looksAt === "build")).map(({ id }) => id);
}

/** Turns a list of checks, by name or with options, into parts. */
export function readParts(source: RubricSource, path: RubricPath, entries: NonNullable<RubricKeys["checks"]>): Part[] {
  const parts: Part[] = [];
  for (const [index, entry] of entries.entries()) {
    const at: RubricPath = [...path, index];
    const keys = typeof entry === "string" ? { check: entry } : entry;
    const checks = checksOf(source.catalogue);
    const check = checks.find(({ name }) => name === keys.check);
    if (!check) {
      const names = checks.filter((one) => !one.whyNot?.(source.keys)).map(({ name }) => name);
      const help = helpWith(keys.check, names, "checks", CHECK_NAME_ADVICE);
      throw source.error(at, `unknown check "${keys.check}".${help}`);
    }
    const schema = strict({ ...check.options, ...partKeys }, CHECK_KEY_ADVICE);
    const { id = check.name, weight = 1, requirement, ...options } = source.origin(path[0]).checked(schema, keys, at);
    if (parts.some((part) => part.id === id)) {
      throw source.error(at, `"${id}" stands twice in this list. Remove one, or give it an "id" of its own.`);
    }
    const files = source.keys.files ?? [];
    if (check.looksAt === "source" && "file" in options && !files.includes(String(options.file))) {
      throw source.error(
        [...at, "file"],
        `"${options.file}" is not one of the rubric's "files".${didYouMean(String(options.file), files)}`,
      );
    }
    const named: Record<string, SourceFile> = {};
    const read = check.read?.(options, {
      source,
      readFile(key: string, name: string): SourceFile {
        named[key] = source.readFile([...at, key], name, MAX_INPUT_BYTES);
        return named[key];
      },
      refuse: (cause: string): Error => source.error(at, cause),
    });
    parts.push({ id, check, options: read ?? options, weight, requirement, files: read ? named : undefined });
  }
  return parts;
}
