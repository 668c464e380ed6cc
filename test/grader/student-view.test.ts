import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { RunFolder } from "../../src/disk/run-folder.js";
import { submissionAt } from "../../src/disk/submissions.js";
import { gradeSubmission } from "../../src/grader/grade-submission.js";
import { FEEDBACK_SWEEP_LIMITS, studentView } from "../../src/grader/student-view.js";
import { toolsOf } from "../../src/maze-api/maze-tools.js";
import { seededRandom } from "../../src/maze-api/random.js";
import { openMaze } from "../../src/maze-api/worlds.js";
import { FORMATS } from "../../src/reports/formats.js";
import { NO_COLOUR, textReport } from "../../src/reports/text.js";
import { loadRubric, SAMPLE_MAZE, sandbox } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { type Files, scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";
import { correctAfter } from "../support/solvers.js";

/** Of size 13, which the search has no reason to try. */
function hiddenMaze(startRow: number) {
  const rows = Array.from({ length: 13 }, (_, row) => (row === startRow ? "-----C---Y---" : "-------------"));
  return `13\n${[...rows.slice(0, 12), "---H---------"].join("\n")}\n`;
}

async function viewOf(
  work: Files,
  { keys = "", hidden = hiddenMaze(7), store = undefined as RunFolder | undefined } = {},
) {
  const tests =
    "tests:\n- { id: open, points: 1, maze: open.txt }\n- { id: last, points: 1, maze: vault.txt, stage: final }";
  const course = scratch({
    "r.yaml": `extends: chihiro\n${keys}\n${tests}\n`,
    "open.txt": SAMPLE_MAZE,
    "vault.txt": hidden,
  });
  const rubric = await loadRubric(join(course, "r.yaml"));
  const submission = { ...submissionAt(scratch(work)), id: "student01", name: "student01" };
  const graded = await gradeSubmission(submission, rubric, { sandbox, store, final: true });
  return { graded, rubric, view: await studentView(graded, rubric, { sandbox, store }) };
}

const failsFromSize8 = {
  "P6.ts": correctAfter('console.log("row", maze.getRow(), "of", last); if (last >= 7) return;'),
};

test("a hidden failure is replaced by the smallest maze that fails too", async () => {
  const { view, graded } = await viewOf(failsFromSize8);
  expect(view.report.sweep?.counterexample).toMatchObject({ size: 8, findings: [{ code: "stopped-early" }] });
  expect(view.report.tests[1]?.findings).toEqual([{ code: "hidden", message: expect.any(String) }]);
  expect([...view.traces.keys()]).toEqual(["open"]);
  expect(view.report.score).toBe(graded.report.score);
  expect(textReport(view.report)).toContain("The smallest failing maze");
  expect(graded.report.tests[1]?.output).toBe("row 7 of 12");
});

test("every format gives the same bytes whichever maze is hidden", SOAK, async () => {
  const first = await viewOf(failsFromSize8);
  const second = await viewOf(failsFromSize8, { hidden: hiddenMaze(2) });
  expect(first.graded.report).not.toEqual(second.graded.report);
  for (const format of Object.values(FORMATS)) {
    const text = await format(first.view, { rubric: first.rubric, paint: NO_COLOUR });
    expect(await format(second.view, { rubric: second.rubric, paint: NO_COLOUR })).toBe(text);
    expect(text).not.toMatch(/vault|of 12/);
  }
});

test("it says so when no other maze fails, and keeps to its budget", SOAK, async () => {
  const { view } = await viewOf({ "P6.ts": correctAfter("if (last === 12) return;") });
  expect(view.report.sweep?.counterexample).toBeNull();
  expect(view.report.sweep?.mazes).toBeGreaterThan(300);
  expect(view.report.sweep?.mazes).toBeLessThanOrEqual(FEEDBACK_SWEEP_LIMITS.mazes);
  expect(textReport(view.report)).toMatch(/found\s+none/);
});

test("a slow program is not failed for it, and is tried on few mazes", async () => {
  const { view } = await viewOf({
    "P6.ts": correctAfter("for (let i = 0; i < 200000; i++); if (last === 12) return;"),
  });
  expect(view.report.sweep).toEqual({ mazes: FEEDBACK_SWEEP_LIMITS.slowRuns, counterexample: null });
});

test("there is no search when all passed, when a visible maze failed, or when the rubric says no", async () => {
  for (const { view } of [
    await viewOf({ "P6.ts": correctAfter("") }),
    await viewOf({ "P6.ts": correctAfter("return;") }),
    await viewOf(failsFromSize8, { keys: "counterexamples: false" }),
  ]) {
    expect(view.report.sweep).toBeUndefined();
  }
});

test("an unchanged regrade runs no student code", async () => {
  const store = new RunFolder(scratch());
  const first = await viewOf(failsFromSize8, { store });
  const second = await viewOf(failsFromSize8, { store });
  expect([first.view.usedSandbox, second.view.usedSandbox]).toEqual([true, false]);
  expect(JSON.stringify(second.view.report)).toBe(JSON.stringify(first.view.report));
});

test("a fault of ours during the search costs no marks, and is not called a clean search", async () => {
  const { graded, rubric } = await viewOf(failsFromSize8);
  const broken = Object.assign(Object.create(sandbox), { compile: () => Promise.reject(new Error("no room")) });
  const { report } = await studentView(graded, rubric, { sandbox: broken });
  expect([report.score, report.sweep]).toEqual([1, undefined]);
  expect(report.notes.at(-1)).toContain("could not search");
});

describeWith("jdk", "in Java", () => {
  test("what a program keeps from a hidden maze does not reach the search", SOAK, async () => {
    const source = `public class P6 {
      static int kept;
      public static void main(String[] args) {
        Maze maze = new Maze(args[0]);
        System.out.println("kept " + kept);
        kept = maze.getSize();
        if (kept != 6) return;
        for (char way : "llllDDDrrrrruuuuulDlDlDlD".toCharArray()) {
          if (way == 'l') maze.moveLeft(); else if (way == 'r') maze.moveRight();
          else if (way == 'u') maze.moveUp(); else maze.moveDown();
          if (maze.isDone()) return;
        }
      }
    }`;
    const { view } = await viewOf({ "P6.java": source });
    expect(view.report.sweep?.counterexample?.size).toBe(2);
    expect(view.failedRun?.trace.events).toContainEqual(expect.objectContaining({ text: "kept 0\n" }));
  });
});

/** Each program is right, but gives up in a maze that is larger than any that students see. */
test.each([
  ["door-agent", "shortest-way-ts/Agent.ts", "maze.getSize() > 7", 9],
  ["apples", "correct-js/Solver.js", "maze.getWidth() > 8", 9],
  ["path-finder", "correct-js/PathFinder.js", "rows[0].length > 17", 18],
])(
  "in %s, feedback is the same whichever mazes are hidden, and shows the smallest that fails",
  SOAK,
  async (name, path, isLarge, size) => {
    const source = readFileSync(join("fixtures", name, path), "utf8");
    const spoilt = source.replace(/^(export .*solve.*|function search\(\) )\{$/m, `$& if (${isLarge}) return null;`);
    const work = { ...submissionAt(scratch({ [basename(path)]: spoilt })), id: "student01", name: "student01" };
    const shipped = await loadRubric(name);
    const gradeWith = (rubric) => gradeSubmission(work, rubric, { sandbox, final: true });
    const { tests } = (await gradeWith(shipped)).report;
    const statusOf = ({ id }) => tests.find((result) => result.id === id)?.status;
    // Each final test gets a new maze, of the size of its old one, so the marks stay as they were.
    const others = shipped.tests.map((one) => {
      if (one.stage !== "final") return one;
      const { world, start } = openMaze(one.maze);
      const text = world.print(toolsOf(one.maze).makeLike(start, seededRandom(3)));
      return { ...one, maze: { ...one.maze, name: "other.txt", text } };
    });
    expect(shipped.tests.filter((one) => statusOf(one) === "failed").map(({ stage }) => stage)).toContain("final");
    const feedback = [];
    for (const rubric of [shipped, { ...shipped, tests: others }]) {
      const view = await studentView(await gradeWith(rubric), rubric, { sandbox });
      expect(view.report.sweep?.counterexample?.size).toBe(size);
      feedback.push(
        await Promise.all(Object.values(FORMATS).map((format) => format(view, { rubric, paint: NO_COLOUR }))),
      );
    }
    expect(feedback[1]).toEqual(feedback[0]);
  },
);

test("whether a hidden maze has no way tells the search nothing", async () => {
  const viewWith = async (keys: string, hidden: string) => {
    const folder = scratch({
      "mazegrade.yaml": `world: grid\nfiles: [P]\nchecks: [reaches-goal]\ntests: [{ id: a, points: 1, maze: a.txt }, { id: b, points: 1, maze: b.txt, stage: final${keys} }]`,
      "a.txt": "#...\nS.G.\n....\n..#.\n",
      "b.txt": hidden,
    });
    const rubric = await loadRubric(folder);
    const work = scratch({ "P.js": "export default (maze) => { while (!maze.isDone()) maze.moveRight(); };" });
    const graded = await gradeSubmission({ ...submissionAt(work), id: "s", name: "s" }, rubric, {
      sandbox,
      final: true,
    });
    return (await studentView(graded, rubric, { sandbox })).report;
  };
  const report = await viewWith("", "S#.\n..G\n");
  expect(report.sweep?.counterexample).toBeTruthy();
  expect(await viewWith(", unsolvable: true", "S#G\n")).toEqual(report);
});

test("a lowered mark of a hidden test that passed is said to be that, and starts no search", async () => {
  const rubric = await loadRubric("chihiro");
  const decisions = [{ kind: "marks", test: "test6", marks: 4, note: "copied in part" }] as const;
  const graded = await gradeSubmission(submissionAt("fixtures/chihiro/correct-js"), rubric, {
    sandbox,
    final: true,
    terms: { decisions },
  });
  const { report } = await studentView(graded, rubric, { sandbox });
  expect([report.score, report.sweep]).toEqual([94, undefined]);
  expect(textReport(report)).toMatch(/^LOWERED +test6 .* 4\/10\n +Your program passed this test\./m);
  expect(textReport(report)).not.toMatch(/FAIL|is hidden/);
});
