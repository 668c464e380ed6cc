import { createHmac, randomBytes } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { CATALOGUE } from "../catalogue.js";
import { folderEntries } from "../disk/entries.js";
import { examplesOf, LOCAL_RUBRIC } from "../disk/rubrics.js";
import { submissionAt } from "../disk/submissions.js";
import { gradeSubmission } from "../grader/grade-submission.js";
import { automaticMarksOf } from "../grader/marks.js";
import { prepareRubric } from "../grader/rubric/parse.js";
import type { Rubric, Test } from "../grader/rubric/rubric.js";
import { type RubricKeys, rubricJsonSchema } from "../grader/rubric/schema.js";
import type { Random } from "../maze-api/random.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { jsonText } from "../text/printable.js";
import { flatten, rubricText } from "./flatten.js";
import { freshMazes } from "./fresh-mazes.js";
import { addFile, type Tree } from "./tree.js";

export const SECRET_FILE = "private/secret.txt";
const SCHEMA_FILE = "rubric.schema.json";

const OPENING = `yaml-language-server: $schema=${SCHEMA_FILE}
Keep this folder from students: it holds the final mazes and solutions. Give them what "mazegrade handout" makes of it.
After each change, run "mazegrade verify".`;

const OTHER_KEYS: Record<string, string> = {
  deadline:
    '{ due: "2030-03-09 18:00", lateUntil: "2030-03-09 23:59", timeZone: America/Denver, latePenaltyPercent: 20 }',
  partialCredit: "checks",
  misnamedPenaltyPercent: "10",
  javaRelease: "17",
};

/** A private copy of an assignment, with final mazes that follow from the secret alone. */
export async function newAssignment(rubric: Rubric, secret: string, sandbox: Sandbox): Promise<Tree> {
  const kept = keptMazes(rubric);
  const slots = rubric.tests
    .filter((test) => !kept.includes(test))
    .flatMap(({ maze, ...test }) =>
      test.stage === "final" && maze ? [{ test: { ...test, maze }, random: secretRandom(secret, test.id) }] : [],
    );
  const texts = slots.length > 0 ? await freshMazes(slots, rubric, sandbox) : [];
  const tests = rubric.tests.map((test) => {
    const text = texts[slots.findIndex((slot) => slot.test.id === test.id)];
    // Spelt-out moves were those of the old maze.
    return test.maze && text !== undefined ? { ...test, maze: { ...test.maze, text }, moves: undefined } : test;
  });
  const { keys, tree } = flatten({ ...rubric, tests }, "staff");
  keys.examples = rubric.source.keys.examples && (await copyExamples({ ...rubric, tests }, tree, sandbox));
  const unused = Object.entries(OTHER_KEYS).filter(([key]) => keys[key as keyof RubricKeys] === undefined);
  const closing = [
    "For marks that a person gives, add a test such as { id: style, points: 10, manual: Comments and names }.",
    ...(unused.length > 0
      ? ["Other keys that you may want:", ...unused.map(([key, value]) => `${key}: ${value}`)]
      : []),
  ].join("\n");
  tree.set(LOCAL_RUBRIC, rubricText(keys, OPENING, closing));
  tree.set(SCHEMA_FILE, jsonText(rubricJsonSchema(CATALOGUE)));
  if (slots.length > 0) tree.set(SECRET_FILE, `${secret}\n`);
  return tree;
}

/** The final tests whose mazes stay as they are, since the output that they expect is that of their maze. */
export function keptMazes({ tests }: Rubric): Test[] {
  const isSpeltOut = ({ parts }: Test): boolean => parts.some(({ check }) => check.looksAt === "text");
  return tests.filter((test) => test.stage === "final" && test.maze && isSpeltOut(test));
}

/** What a wrong example earns depends on the mazes, so it is graded again on the new ones. */
async function copyExamples(given: Rubric, tree: Tree, sandbox: Sandbox): Promise<RubricKeys["examples"]> {
  const rubric = await prepareRubric(given, sandbox);
  const fullMarks = automaticMarksOf(rubric.tests);
  const copies: RubricKeys["examples"] = [];
  for (const [index, { place, score }] of examplesOf(rubric).entries()) {
    const isTaken = [...tree.keys()].some((other) => other.startsWith(`examples/${basename(place)}/`));
    const folder = `examples/${basename(place)}${isTaken ? `-${index + 1}` : ""}`;
    if (!statSync(place).isDirectory()) addFile(tree, folder, basename(place), readFileSync(place));
    else
      for (const entry of folderEntries(place))
        if (entry.path !== "expected.json") tree.set(`${folder}/${entry.path}`, entry.read());
    const graded =
      score < fullMarks ? await gradeSubmission(submissionAt(place), rubric, { sandbox, final: true }) : undefined;
    copies.push({ path: folder, score: graded?.report.score ?? score });
  }
  return copies;
}

export function newSecret(): string {
  return randomBytes(16).toString("hex");
}

/** Unlike `seededRandom`, it has no small seed that could be guessed, and one maze tells nothing of another. */
function secretRandom(secret: string, purpose: string): Random {
  let block = Buffer.alloc(0);
  let blocks = 0;
  return (): number => {
    if (block.length === 0) block = createHmac("sha256", secret).update(`${purpose} ${blocks++}`).digest();
    const value = block.readUInt32BE();
    block = block.subarray(4);
    return value / 2 ** 32;
  };
}
