import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mazegrade } from "../support/cli.js";
import { download } from "../support/course.js";
import { CORRECT, firstFinding, grade } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { javaMain } from "../support/running.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const STUCK = "Array.prototype.indexOf.call({ length: 2 ** 50 }, 1);";
const RUBRIC = `extends: chihiro\nlimits: { wallMs: 400 }
tests: [{ id: shown, points: 50, maze: a.txt }, { id: secret, points: 50, maze: b.txt, stage: final }]`;
const MAZES = { "r.yaml": RUBRIC, "a.txt": "2\nHC\n--\n", "b.txt": "3\n-C-\n---\nH--\n" };

test(
  "work that a limit of ours held is told so, listed, and kept out of the gradebook until it is marked",
  SOAK,
  async () => {
    const cwd = scratch({
      ...MAZES,
      "class/student01/P6.js": `new Blob([]);\n${CORRECT.js}`,
      "class/student02.rar": "Rar!\x1a\x07",
      "class/student03/P6.js": CORRECT.js.replace("const last", `if (maze.getSize() === 3) ${STUCK} $&`),
      "class/student04/a/P6.js": CORRECT.js,
      "class/student04/b/P6.js": "export default () => {};",
      "class/student05/P6.js": `require("fs").readFileSync("a.txt");\n${CORRECT.js}`,
    });
    const gradebook = ["--gradebook", download("canvas-export.csv"), "--column", "P6", "--missing", "zero"];
    const gradeAll = () => mazegrade(["grade", "class", "--rubric", "r.yaml", "--out", "o", ...gradebook], { cwd });
    const text = (name: string) => readFileSync(join(cwd, "o", name), "utf8");
    const marks = () =>
      [...text("gradebook.csv").matchAll(/^(student0[1-5]),.*,(\d+)/gm)].map(([, id, mark]) => `${id} ${mark}`);

    const { stdout, exitCode } = await gradeAll();
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(
      /limit of the grader.*\n {2}student01.*Blob.*\n {2}student02.*rar.*\n {2}student03.*by the clock.*\n\n/,
    );
    expect(stdout).toMatch(/several programs.*\n {2}student04: .*a\/P6.js was graded/);
    expect(stdout).toMatch(/does not allow.*\n {2}student05/);
    for (const id of ["student01", "student02", "student03", "student04"])
      expect(text(`feedback/${id}.txt`).replace(/\s+/g, " ")).toContain("a limit of the grader");
    expect(text("feedback/student03.txt")).not.toContain("clock");
    expect(marks()).toEqual(["student04 100", "student05 0"]);

    writeFiles(cwd, { "o/adjustments.csv": "id,test,marks\nstudent01,shown,50\nstudent01,secret,50\n" });
    await gradeAll();
    expect(marks()).toEqual(["student01 100", "student04 100", "student05 0"]);
    expect(text("feedback/student01.txt")).not.toContain("limit");
  },
);

test("such work has not passed: test and sweep exit with 1, and say why", SOAK, async () => {
  const cwd = scratch({ "P6.js": `import chalk from "chalk"; chalk.red("");\n${CORRECT.js}` });
  for (const command of ["test", "sweep"]) {
    const { exitCode, stdout, stderr } = await mazegrade([command, "P6.js", "--rubric", "chihiro"], { cwd });
    expect([exitCode, (stdout + stderr).includes("This is a limit of the grader")]).toEqual([1, true]);
  }
});

test("on Gradescope, which lists nothing for the instructor, the student is told to ask", async () => {
  const cwd = scratch({ "P6.js": `new Blob([]);\n${CORRECT.js}` });
  const { stdout } = await mazegrade(["test", "--rubric", "chihiro", "--final", "--format", "gradescope"], { cwd });
  expect(JSON.parse(stdout).output).toMatch(/limit of the grader.*Ask your instructor/);
});

test("a mistake that showed before our limit still counts, and a call that we cut off is not missed", async () => {
  const rubric = join(scratch(MAZES), "r.yaml");
  const wrong = await grade(
    { "P6.js": "export default (maze) => { maze.moveDown(); maze.isDone(); new Blob(); };" },
    rubric,
  );
  expect([wrong.status, wrong.tests[0].findings.map(({ code }) => code)]).toEqual(["graded", ["wrong-route"]]);
  const cut = await grade({ "P6.js": "export default (maze) => { maze.moveLeft(); new Blob(); };" }, rubric);
  expect([cut.status, cut.tests[0].findings.map(({ code }) => code)]).toEqual(["review", ["forbidden"]]);
});

test("copies of one program are no choice, and a starter with other comments is still a starter", async () => {
  const starter = readFileSync("rubrics/starters/chihiro/P6.js", "utf8").replace(/\/\/.*/g, "/* don't */");
  const report = await grade({
    "P6.js": `// student01\n${starter}`,
    "a/P6.js": CORRECT.js,
    "b/P6.js": `${CORRECT.js}// copy`,
  });
  expect(report).toMatchObject({
    score: 100,
    notes: ["Of several candidates, a/P6.js was graded, not b/P6.js or P6.js (the starter)."],
  });
});

test("a folder of backups is passed over, and work beside a starter is named if only its name keeps it out", async () => {
  expect((await grade({ "old/P6.js": "export default () => {};", "src/main/P6.js": CORRECT.js })).score).toBe(100);
  const starter = readFileSync("rubrics/starters/chihiro/P6.js");
  expect((await grade({ "P6.js": starter, "P6 (1).js": CORRECT.js })).notes).toEqual([
    "P6.js is the starter code, unchanged. P6 (1).js was not graded, because of its name.",
  ]);
});

describeWith("jdk", "in Java", () => {
  test("a starter that an IDE put in a package is still a starter", SOAK, async () => {
    const starter = `package lab;\n${readFileSync("rubrics/starters/chihiro/P6.java", "utf8")}`;
    expect((await grade({ "lab/P6.java": starter, "work/src/P6.java": CORRECT.java })).score).toBe(100);
  });

  test.each([
    ["import org.junit.Test;", "review"],
    ["import edu.princeton.cs.algs4.*;", "review"],
    ["import java.utils.*;", "graded"],
    ["package com.lab; import com.lab.helpers.*;", "graded"],
  ])("a missing package in %s gives the status %s", async (start, status) => {
    const report = await grade({ "P6.java": `${start}\n${CORRECT.java}` });
    expect([report.status, firstFinding(report)]).toMatchObject([status, { code: "compile-error", line: 1 }]);
  });

  test("so many unclosed braces that javac itself crashes are a compile error, and harm no other file", async () => {
    const open = javaMain("if (args.length > 0) {\n".repeat(40));
    expect(await grade(open)).toMatchObject({ status: "graded", score: 0 });
    expect((await grade({ "P6.java": CORRECT.java, "Junk.java": open["P6.java"] })).score).toBe(100);
  });

  test.each([
    ["new java.util.zip.CRC32();", "review"],
    ["new javax.swing.JFrame();", "review"],
    ["new java.sql.Timestamp(0);", "review"],
    ["Runtime.version();", "review"],
    ['new java.util.logging.LogRecord(java.util.logging.Level.INFO, "") {};', "review"],
    ['new Scanner(new File("a"));', "graded"],
    ['new PrintWriter("a");', "graded"],
    ["new Thread().start();", "graded"],
  ])("%s gives the status %s", async (body, status) => {
    const report = await grade(javaMain(body));
    expect([report.status, firstFinding(report)?.code]).toEqual([status, "forbidden"]);
  });
});
