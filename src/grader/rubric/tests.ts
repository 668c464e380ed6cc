import { didYouMean } from "../../io/nearest.js";
import { directionsFrom } from "../../maze-api/position.js";
import { roundMarks } from "../marks.js";
import { readMazeFile } from "../maze-file.js";
import type { Layers, RubricPath } from "./layers.js";
import { readParts } from "./parts.js";
import type { Part, Test } from "./rubric.js";
import type { TestKeys } from "./schema.js";

/** Reads the tests and their mazes. Routes are added afterwards, since a reference solver has to be run for them. */
export function readTests(layers: Layers, entries: readonly TestKeys[], mazeParts: readonly Part[]): Test[] {
  const tests: Test[] = [];
  for (const [index, keys] of entries.entries()) {
    const at = (...rest: PropertyKey[]): RubricPath => ["tests", index, ...rest];
    const id = String(keys.id);
    if (tests.some((earlier) => earlier.id === id)) throw layers.error(at("id"), `the test id "${id}" is used twice`);
    const stage = keys.stage ?? "preliminary";
    const parts = keys.checks ? readParts(layers, at("checks"), keys.checks) : keys.maze ? mazeParts : [];
    const complaint = checkParts(layers, keys, parts);
    if (complaint) throw layers.error(at(), `the test "${id}" ${complaint}`);

    if (keys.moves !== undefined && layers.keys.world !== "chihiro")
      throw layers.error(
        at("moves"),
        '"moves" gives a route, which only "world: chihiro" has. Nothing would check it, so remove it.',
      );

    const mazePath = keys.maze && layers.existingFile(at("maze"), keys.maze);
    const maze = mazePath
      ? { ...readMazeFile(mazePath, layers.keys.world), fullView: layers.keys.fullView }
      : undefined;
    const usable = tests.filter((earlier) => stage === "final" || earlier.stage === "preliminary");
    const needs = keys.needs?.map(String) ?? defaultNeeds(parts, usable);
    for (const needed of needs.filter((name) => !usable.some((earlier) => earlier.id === name))) {
      const kind = stage === "final" ? "test" : "preliminary test";
      const guess = didYouMean(
        needed,
        usable.map((earlier) => earlier.id),
      );
      throw layers.error(at("needs"), `"${needed}" is not a ${kind} that stands before this one.${guess}`);
    }
    tests.push({
      id,
      title:
        keys.title ??
        (maze ? `Solves ${stage === "final" ? "a hidden maze" : maze.name}` : (parts[0]?.check.title ?? id)),
      points: roundMarks(keys.points),
      stage,
      needs,
      parts,
      partialCredit: keys.partialCredit ?? layers.keys.partialCredit ?? "none",
      maze,
      mazePath,
      moves: keys.moves === undefined ? undefined : directionsFrom(keys.moves),
    });
  }
  return tests;
}

function checkParts({ keys: rubric }: Layers, keys: TestKeys, parts: readonly Part[]): string | undefined {
  if (parts.length === 0) return keys.maze ? 'has no "checks", and nor has the rubric' : 'needs a "maze" or "checks"';
  if (keys.maze && !rubric.world) return 'has a maze, so the rubric must name its "world"';
  if (keys.maze && !parts.some(({ check }) => check.looksAt === "walk"))
    return "has a maze, but no check that looks at it";
  for (const { check } of parts) {
    if (check.looksAt === "walk" && !keys.maze) return `needs a "maze" for the check ${check.name}`;
    if (check.looksAt === "output" && rubric.world)
      return `has the check ${check.name}, which is for a rubric with no "world"`;
    if (check.worlds && !check.worlds.includes(rubric.world ?? "")) {
      return `has the check ${check.name}, which is for the world ${check.worlds.join(" or ")}`;
    }
    if (check.needsRoute && !rubric.route && !rubric.reference && !keys.moves) {
      return `has the check ${check.name}, so the rubric needs a "route" or a "reference"`;
    }
  }
  return undefined;
}

/** One compile error and nine skips say more than ten compile errors. */
function defaultNeeds(parts: readonly Part[], earlier: readonly Test[]): string[] {
  if (!parts.every(({ check }) => check.looksAt === "walk" || check.looksAt === "output")) return [];
  return earlier.filter((test) => test.parts.every(({ check }) => check.looksAt === "build")).map(({ id }) => id);
}
