import { expect, test } from "vitest";
import { routeAssignment } from "../../src/assignments/route/assignment.js";
import { finalReport, type Terms } from "../../src/grader/final-report.js";
import { declareCodes } from "../../src/grader/findings/finding.js";
import { gradeSubmission } from "../../src/grader/grade-submission.js";
import { parseRubric, prepareRubric } from "../../src/grader/rubric/parse.js";
import { studentView } from "../../src/grader/student-view.js";
import { worldOf } from "../../src/maze-api/worlds.js";
import { NO_SITE, packSite } from "../../src/sandbox/protocol.js";
import { Referee } from "../../src/sandbox/referee.js";
import { Sandbox } from "../../src/sandbox/sandbox.js";

// Nothing here is on a disk, and no shipped language takes part: the grader has only what it is handed.
const TEXTS = {
  "course.yaml": `world: chihiro
files: [Walk]
misnamedPenaltyPercent: 10
deadline: { due: "2015-03-09 18:00", timeZone: UTC, latePenaltyPercent: 50 }
route: [{ name: right, repeat: [right] }]
checks: [follows-route]
tests: [{ id: short, points: 40, maze: short.txt }, { id: long, points: 60, maze: long.txt, stage: final }]`,
  "short.txt": "2\nCH\n--\n",
  "long.txt": "3\nC-H\n---\n---\n",
};
const files = {
  pathOf: (name: string) => name,
  nameOf: (path: string) => path,
  namesInPlaceOf: (path: string) => (path in TEXTS ? undefined : Object.keys(TEXTS)),
  readText: (path: string) => TEXTS[path],
};

/** A program is a method's name on each line. */
async function compile({ required: [{ path, text }], ...program }) {
  const methods = worldOf(program).api.map(({ name }) => name);
  const calls = text.split("\n").map((name, index) => [methods.indexOf(name), packSite(0, index + 1)]);
  async function run(request) {
    const referee = new Referee(request, [path]);
    referee.exchange([["open", NO_SITE, request.maze.name], ...calls, ["returned", NO_SITE]]);
    return referee.trace();
  }
  return { kind: "compiled", executable: { run, close() {} } };
}
const steps = {
  name: "steps",
  title: "Steps",
  extensions: [".steps"],
  family: { extensions: [".steps"], start: async () => ({ compile }) },
  syntax: { withoutComments: (text: string) => text },
  hints: {},
};
const sandbox = new Sandbox([steps]);
const catalogue = { languages: [steps], otherLanguages: {}, assignments: [routeAssignment], usualRubric: "course" };
const rubric = await prepareRubric(parseRubric("course.yaml", files, catalogue), sandbox);

function gradeOneMove(path: string, terms?: Terms) {
  const read = async () => ({ files: [{ path, text: "moveRight" }] });
  return gradeSubmission({ id: "student01", name: "student01", read }, rubric, { sandbox, final: true, terms });
}

test("a language that is only an object is graded, with its lines blamed, and swept", async () => {
  const graded = await gradeOneMove("Walk.steps");
  expect(graded.report).toMatchObject({ language: "steps", score: 40 });
  expect(graded.report.tests[1].findings).toMatchObject([{ code: "stopped-early", file: "Walk.steps", line: 1 }]);
  expect((await studentView(graded, rubric, { sandbox })).report.sweep.counterexample.size).toBe(3);
});

test("marks, a wrong name and lateness apply in that order, and both reports keep their findings", async () => {
  const decisions = [{ kind: "marks", test: "long", marks: 60, note: "" }] as const;
  const terms = { decisions, timing: { submittedMs: Date.UTC(2015, 2, 10) } };
  const { report, rawReport, work } = await gradeOneMove("walk.steps", terms);
  expect(report).toMatchObject({ rawScore: 40, score: 45, late: true, deductions: [{ marks: 10 }, { marks: 45 }] });
  expect([report.tests[1].findings, rawReport.tests[1].findings.length]).toEqual([rawReport.tests[1].findings, 1]);
  expect(rawReport).toMatchObject({ score: 40, late: false, deductions: [] });
  expect(finalReport(rawReport, work, rubric, terms)).toEqual(report);
  expect(finalReport(rawReport, work, rubric).score).toBe(36);
});

test("a student's view hides the final tests of the raw report too", async () => {
  const { rawReport } = await studentView(await gradeOneMove("Walk.steps"), rubric, { sandbox });
  expect(rawReport.tests[1].findings.map(({ code }) => code)).toEqual(["hidden"]);
});

test("a finding's code cannot be declared twice", () => {
  expect(() => declareCodes({ "wrong-route": {} })).toThrow("declared twice");
});
