import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { CATALOGUE } from "../../src/catalogue.js";
import { DISK } from "../../src/disk/rubrics.js";
import { submissionAt } from "../../src/disk/submissions.js";
import { gradeSubmission } from "../../src/grader/grade-submission.js";
import { parseRubric, prepareRubric } from "../../src/grader/rubric/parse.js";
import { sandbox } from "../support/grading.js";
import { scratch } from "../support/scratch.js";

// People copy the architecture page's check, so it is run here as it is printed.
const page = readFileSync("docs/architecture.md", "utf8");
const block = (language: string) => page.split(`\`\`\`${language}\n`)[1].split("```")[0];
const folder = scratch({
  "few-bumps.ts": block("ts")
    .replaceAll(/"\.\.\/\.\.\/(.+)\.js"/g, (_, path) => JSON.stringify(resolve("src", `${path}.ts`)))
    .replace('"zod"', JSON.stringify(resolve("node_modules/zod/index.js"))),
  "bumps.yaml": block("yaml"),
});
const { fewBumps } = await import(join(folder, "few-bumps.ts"));
const catalogue = { ...CATALOGUE, assignments: [...CATALOGUE.assignments, { checks: [fewBumps] }] };
const rubric = await prepareRubric(parseRubric(join(folder, "bumps.yaml"), DISK, catalogue), sandbox);
const agent = (body: string) => scratch({ "Agent.js": `export function solve(maze) { ${body} }` });

test.each([
  ["takes the shortest way", "fixtures/door-agent/shortest-way-ts", 10, undefined],
  ["keeps bumping", agent("for (let i = 0; i < 30; i++) maze.moveUp();"), 0, "too-many-bumps"],
  ["crashes at once", agent('throw new Error("boom");'), 0, "crashed"],
  ["does nothing", agent(""), 0, "stopped-early"],
])("the architecture page's check marks an agent that %s", async (_, path, score, code) => {
  const { report } = await gradeSubmission(submissionAt(path), rubric, { sandbox, final: false });
  expect([report.tests[1].score, report.tests[1].findings[0]?.code]).toEqual([score, code]);
});
