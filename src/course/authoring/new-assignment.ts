import { existsSync, readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { rubricJsonSchema } from "../../grader/rubric/json-schema.js";
import { Layers } from "../../grader/rubric/layers.js";
import { LOCAL_RUBRIC } from "../../grader/rubric/locate.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import type { RubricKeys } from "../../grader/rubric/schema.js";
import { folderEntries } from "../../grader/submission/entries.js";
import type { WorldName } from "../../maze-api/worlds.js";
import { jsonText } from "../../reports/json.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { flatten, rubricText } from "./flatten.js";
import { freshApplesLevels } from "./fresh-apples.js";
import { freshChihiroMazes } from "./fresh-chihiro.js";
import { freshDoorMazes } from "./fresh-doors.js";
import type { MazeMaker } from "./maze-maker.js";
import { secretRandom } from "./secret-random.js";
import { addFile, type Tree } from "./tree.js";

export const SECRET_FILE = "private/secret.txt";
const SCHEMA_FILE = "rubric.schema.json";

const MAZE_MAKERS: Record<string, MazeMaker> = {
  chihiro: freshChihiroMazes,
  doors: freshDoorMazes,
  apples: freshApplesLevels,
} satisfies Record<WorldName, MazeMaker>;

const OPENING = `yaml-language-server: $schema=${SCHEMA_FILE}
Keep this folder from students: it holds the final mazes and solutions. Give them what "mazegrade handout" makes of it.
After each change, run "mazegrade verify".`;

const OTHER_KEYS: Partial<Record<keyof RubricKeys, string>> = {
  deadline:
    '{ due: "2030-03-09 18:00", lateUntil: "2030-03-09 23:59", timeZone: America/Denver, latePenaltyPercent: 20 }',
  partialCredit: "checks",
  misnamedPenaltyPercent: "10",
  javaRelease: "17",
};

/** A private copy of an assignment, with final mazes that follow from the secret alone. */
export async function newAssignment(rubric: Rubric, secret: string, sandbox: Sandbox): Promise<Tree> {
  const slots = rubric.tests.flatMap((test) =>
    test.stage === "final" && test.maze ? [{ test, old: test.maze, random: secretRandom(secret, test.id) }] : [],
  );
  const texts = slots.length > 0 ? await MAZE_MAKERS[rubric.world ?? ""]?.(slots, rubric, sandbox) : [];
  if (!texts) throw new Error(`Nothing makes fresh mazes for the world ${rubric.world}`);
  const tests = rubric.tests.map((test) => {
    const text = texts[slots.findIndex((slot) => slot.test === test)];
    return test.maze && text !== undefined ? { ...test, maze: { ...test.maze, text } } : test;
  });
  const { keys, tree } = flatten({ ...rubric, tests }, "staff");
  // Spelt-out moves were those of the old maze.
  keys.tests = keys.tests?.map((test) => (test.stage === "final" ? { ...test, moves: undefined } : test));
  keys.examples = copyExamples(rubric, tree);
  const unused = Object.entries(OTHER_KEYS).filter(([key]) => keys[key as keyof RubricKeys] === undefined);
  const closing =
    unused.length > 0
      ? ["Other keys that you may want:", ...unused.map(([key, value]) => `${key}: ${value}`)].join("\n")
      : undefined;
  tree.set(LOCAL_RUBRIC, rubricText(keys, OPENING, closing));
  tree.set(SCHEMA_FILE, jsonText(rubricJsonSchema()));
  if (slots.length > 0) tree.set(SECRET_FILE, `${secret}\n`);
  return tree;
}

function copyExamples(rubric: Rubric, tree: Tree): RubricKeys["examples"] {
  const layers = new Layers(rubric.file);
  return layers.keys.examples?.map(({ path, score }, index) => {
    const place = layers.pathOf("examples", path);
    if (!existsSync(place)) throw layers.error(["examples", index, "path"], `there is no file or folder "${path}"`);
    const isTaken = [...tree.keys()].some((other) => other.startsWith(`examples/${basename(place)}/`));
    const folder = `examples/${basename(place)}${isTaken ? `-${index + 1}` : ""}`;
    if (!statSync(place).isDirectory()) addFile(tree, folder, basename(place), readFileSync(place));
    else
      for (const entry of folderEntries(place))
        if (entry.path !== "expected.json") tree.set(`${folder}/${entry.path}`, entry.read());
    return { path: folder, score };
  });
}
