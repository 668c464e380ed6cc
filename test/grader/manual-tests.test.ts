import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { mazegrade } from "../support/cli.js";
import { loadRubric } from "../support/grading.js";
import { BROKEN, gradedCourse, RIGHT, STYLE_RUBRIC } from "../support/marking.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const assignment = (rubric: string) =>
  scratch({
    "mazegrade.yaml": rubric,
    "Maze1.txt": readFileSync("mazes/chihiro/Maze1.txt"),
    "Maze6.txt": readFileSync("mazes/chihiro/Maze6.txt"),
    "right/P6.js": RIGHT,
  });

describe("a manual test", () => {
  test("earns nothing yet and fails nothing, in every format", SOAK, async () => {
    const cwd = assignment(STYLE_RUBRIC);
    const printed = async (format: string) => {
      const { stdout, exitCode } = await mazegrade(["test", "right", "--final", "--format", format], { cwd });
      expect(exitCode).toBe(0);
      return stdout;
    };
    expect(await printed("text")).toMatch(
      /REVIEW +style +Comments and names +0\/20\n +A person will read.*Score: 80\/100, until a person has given up to 20 more marks/s,
    );
    const { score, tests } = JSON.parse(await printed("gradescope"));
    expect([score, tests[3].score, tests[3].status]).toEqual([80, 0, undefined]);
    expect(await printed("github")).not.toMatch(/^::/m);
    expect(await printed("junit")).toContain('failures="0" errors="0" skipped="1"');
  });

  test.each([
    ["{ id: a, points: 1, manual: Style, maze: Maze1.txt }", 'is "manual", so it cannot have "maze"'],
    ["{ id: a, points: 1, manual: Style, checks: [compiles] }", 'is "manual", so it cannot have "checks"'],
    ["{ id: a, points: 1, manual: true }", "must say what a person is to mark"],
    ['{ id: a, points: 1, manual: " " }', "must say what a person is to mark"],
    ["{ id: a, points: 1, maze: Maze1.txt, needs: [style] }", 'a person marks "style" later'],
  ])("%s is refused with its line", async (line, cause) => {
    const refusal = await loadRubric(assignment(`${STYLE_RUBRIC}  - ${line}\n`)).catch(({ message }) => message);
    expect(refusal).toContain("mazegrade.yaml:8: ");
    expect(refusal).toContain(cause);
  });

  test("leaves an example right without its points, through verify, new and handout", SOAK, async () => {
    const cwd = assignment(`${STYLE_RUBRIC}examples: [{ path: right, score: 80 }]\n`);
    expect((await mazegrade(["new", "copy", "--from", "."], { cwd })).exitCode).toBe(0);
    const { examples } = JSON.parse((await mazegrade(["verify", "copy", "--format", "json"], { cwd })).stdout);
    expect(examples).toEqual([{ path: expect.stringContaining("right"), expected: 80, score: 80 }]);
    await mazegrade(["handout", "copy", "--out", "handout", "--language", "js"], { cwd });
    const { exitCode, stdout } = await mazegrade(["test", "right", "--rubric", "handout"], { cwd });
    expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/REVIEW +style/)]);
  });

  test("keeps a student out of the gradebook until it is marked, and never reads as a hidden failure", async () => {
    const rubric = STYLE_RUBRIC.replace("manual:", "stage: final, title: Style, manual:");
    const course = await gradedCourse({ "student01/P6.js": RIGHT, "student02/P6.js": RIGHT }, { rubric });
    expect([course.gradebook(), course.first.listed("unmarked")]).toEqual([{}, ["student01", "student02"]]);
    expect(course.text("adjustments.csv")).toMatch(/student01,style,,,20,.*Comments and names/);
    writeFiles(course.out, { "adjustments.csv": "id,test,marks,note\nstudent01,style,14,Name your loops\n" });
    const { report } = await course.regrade();
    expect(course.gradebook()).toEqual({ student01: 94 });
    expect(report("student01").tests[3]).toMatchObject({ marked: true, findings: [] });
    const feedback = course.text("feedback/student01.txt");
    expect(feedback).toMatch(/Name your loops.*MARKED +style +Style +14\/20\n +For: Comments and names/s);
    expect(feedback).not.toMatch(/FAIL|is hidden|failing maze/);
  });
});

test("an adjusted test keeps its finding, and is no PASS above those that it kept from running", async () => {
  const course = await gradedCourse({ "student01/P6.js": BROKEN, "student02/P6.js": "export function solve() {}" });
  writeFiles(course.out, { "adjustments.csv": "id,test,marks\nstudent01,compileTest,10\nstudent02,test6,30\n" });
  const { summary } = await course.regrade();
  const feedback = course.text("feedback/student01.txt");
  expect(feedback).toMatch(/MARKED +compileTest.* 10\/10\n.*does not compile.*SKIP +test1/s);
  expect([feedback.includes("PASS"), summary]).toEqual([false, expect.stringMatching(/student01.*compile-error/)]);
  const hidden = /MARKED +test6.*?REVIEW/s.exec(course.text("feedback/student02.txt"))[0];
  expect(hidden.replace(/\s+/g, " ")).toMatch(/30\/30 Your program did not pass this test, and .* hidden\. REVIEW$/);
});

describe("a change to the total", () => {
  const changed = async (rows: string, header = "id,change,note,submitted") => {
    const rubric = STYLE_RUBRIC.replace("manual: Comments and names", "checks: [has-files]");
    const course = await gradedCourse({ "student01/P6.js": RIGHT }, { rubric });
    writeFiles(course.out, { "adjustments.csv": `${header}\n${rows}\n` });
    return { ...(await course.regrade()), gradebook: course.gradebook() };
  };

  test.each([
    ["student01,-20,Used a loop,", 80],
    ["student01,\u221220,,", 80],
    ["student01,'-2.5,,", 97.5],
    ["student01,-120,,", 0],
    ["student01,-120,a,\nstudent01,+30,b,", 10],
    ["student01,-5,a,\nstudent01,-5,b,", 90],
    ["student01,-5,a,\nstudent01,-5,a,", 95],
    ["student01,-20,,2015-03-09 19:00", 60],
  ])("%j gives %d", async (rows, score) => {
    const { gradebook, report } = await changed(rows);
    const { deductions, rawScore } = report("student01");
    expect([gradebook.student01, deductions.reduce((left, { marks }) => left - marks, rawScore)]).toEqual([
      score,
      score,
    ]);
  });

  test("tells the student why, and the instructor of a total above full marks", async () => {
    const { text, listed } = await changed("student01,5,Found a slip in the handout,");
    expect(text("feedback/student01.txt")).toContain("Added 5: Found a slip in the handout\nScore: 105/100");
    expect(listed("above-maximum")).toEqual(["student01"]);
  });

  test("is refused where it is no number, or stands beside a test", async () => {
    await expect(changed("student01,-10%,,")).rejects.toThrow(/adjustments.csv:2: "change" must be a number/);
    await expect(changed("student01,-2,test1", "id,change,test")).rejects.toThrow("is to the total");
  });
});
