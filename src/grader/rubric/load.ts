import { basename } from "node:path";
import { InputError } from "../../io/input-error.js";
import { readTextFile } from "../../io/text.js";
import { limitsWith } from "../../sandbox/limits.js";
import { LANGUAGE_NAMES, type SourceFile } from "../../sandbox/program.js";
import { RouteFinder } from "../route-finder.js";
import { MAX_SOURCE_BYTES } from "../submission/limits.js";
import { readSolver } from "../submission/solver.js";
import { Layers } from "./layers.js";
import { locateRubric, noSuchRubric } from "./locate.js";
import { readParts } from "./parts.js";
import type { RouteSource, Rubric, Test } from "./rubric.js";
import { readTests } from "./tests.js";

const DEFAULT_JAVA_RELEASE = 17;

/** Loads a shipped rubric or a file, with its mazes. Any fault in them is an `InputError`, before anyone is graded. */
export async function loadRubric(nameOrPath: string): Promise<Rubric> {
  const file = locateRubric(nameOrPath);
  if (!file) throw new InputError(noSuchRubric(nameOrPath));
  const layers = new Layers(file);
  const { keys } = layers;
  if (!keys.files) throw layers.error(["files"], '"files" is missing. Give it, or start with "extends: chihiro".');
  if (!keys.tests) throw layers.error(["tests"], '"tests" is missing');
  const javaRelease = keys.javaRelease ?? DEFAULT_JAVA_RELEASE;
  const usualParts = readParts(layers, ["checks"], keys.checks ?? []);
  const rubric: Rubric = {
    file,
    title: keys.title ?? basename(file),
    task: keys.task,
    world: keys.world,
    files: keys.files,
    languages: keys.languages ?? LANGUAGE_NAMES,
    javaRelease,
    starters: readStarters(layers),
    misnamedPenaltyPercent: keys.misnamedPenaltyPercent,
    fullView: keys.fullView,
    counterexamples: keys.counterexamples ?? true,
    // Time zones are loaded only for a rubric that needs them.
    deadline: keys.deadline && (await import("../deadline/read-deadline.js")).readDeadline(layers),
    seed: keys.seed ?? 1,
    limits: limitsWith(keys.limits),
    hakuAt: keys.hakuAt,
    routeSource: readRouteSource(layers, javaRelease),
    mazeParts: usualParts,
    tests: readTests(layers, keys.tests, usualParts),
  };
  const tests = await withRoutes(rubric);
  for (const test of tests) for (const { check, options } of test.parts) await check.prepare?.(test, options);
  const mazeParts = usualParts.length > 0 ? usualParts : (tests.find(({ maze }) => maze)?.parts ?? []);
  return { ...rubric, mazeParts, tests };
}

function readStarters(layers: Layers): SourceFile[] {
  return (layers.keys.starters ?? []).map((name, index) => ({
    path: basename(name),
    text: readTextFile(layers.existingFile(["starters", index], name), MAX_SOURCE_BYTES),
  }));
}

function readRouteSource(layers: Layers, javaRelease: number): RouteSource | undefined {
  const { route, reference, world } = layers.keys;
  if ((route || reference) && world !== "chihiro") {
    throw layers.error([route ? "route" : "reference"], 'a route needs "world: chihiro"');
  }
  if (route) return { kind: "legs", legs: route };
  if (!reference) return undefined;
  const file = layers.existingFile(["reference"], reference);
  return { kind: "reference", file, program: readSolver(file, { world, javaRelease }) };
}

async function withRoutes(rubric: Rubric): Promise<Test[]> {
  const finder = new RouteFinder(rubric);
  try {
    const tests: Test[] = [];
    for (const test of rubric.tests) tests.push(await finder.addRoute(test));
    return tests;
  } finally {
    await finder.close();
  }
}
