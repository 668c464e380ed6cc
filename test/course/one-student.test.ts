import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { tokensOf } from "../../src/grader/syntax/tokens.js";
import { java } from "../../src/languages/java/language.js";
import { fileWith, gradeDownload } from "../support/course.js";
import { CORRECT, sandbox } from "../support/grading.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

// Nothing that a student can hand in is known to break these steps, so a name does it here.
vi.mock("../../src/reports/html.js", async (original) => {
  const real = await original();
  const htmlReport = (graded, rubric) => (graded.report.id === "301" ? null.page : real.htmlReport(graded, rubric));
  return { ...real, htmlReport };
});
vi.mock("../../src/course/similarity/own-sources.js", async (original) => {
  const real = await original();
  const ownSources = (work, rubric) =>
    work.sources[0]?.text.includes("breaks") ? null.files : real.ownSources(work, rubric);
  return { ...real, ownSources };
});

/** It overflows the stack inside the parser. */
const TANGLED = `class Junk { void f() { ${"{(".repeat(200_000)}`;

test(
  "a file that crashes the parser is refused, and the files beside and after it are read as ever",
  SOAK,
  async () => {
    const words = async (text: string) =>
      (await tokensOf({ path: "A.java", text }, java.syntax)).map(({ text }) => text).join(" ");
    const [tangled, beside] = await Promise.allSettled([words(TANGLED), words("class A {}")]);
    expect(tangled).toMatchObject({ reason: { message: expect.stringContaining("A.java is too tangled") } });
    expect([beside, await words("class B {}")]).toEqual([{ status: "fulfilled", value: "class A { }" }, "class B { }"]);
    for (const depth of [500, 2500])
      expect(await words(`class C { void f() { ${"{(".repeat(depth)}`)).toMatch(/^class C/);
  },
);

test("a query is refused on more than 10,000 loose signs", async () => {
  const read = (count: number) =>
    tokensOf({ path: "A.java", text: `class A {}${"{".repeat(count)}` }, java.syntax, java.syntax.queries.preamble);
  expect(await read(3000)).toHaveLength(3004);
  await expect(read(10_100)).rejects.toThrow("A.java is too tangled");
});

test("such a file costs its student only what needs it, and is named each time", SOAK, async () => {
  const header = "// Purpose: to walk\nclass P6 {}";
  const folder = scratch({ "a/P6.java": TANGLED, "b/P6.java": header, "b/Junk.java": TANGLED, "c/P6.java": header });
  const checks = "[{ check: header, labels: [{ label: Purpose }] }]";
  const rubric = fileWith(`files: [P6]\ntests: [{ id: header, points: 5, checks: ${checks} }]`, "r.yaml");
  const out = scratch();
  for (const _ of ["first", "again"]) {
    const { scores, listed, summary } = await gradeDownload(folder, { rubric, out });
    expect([scores, listed("our-limit"), listed("step-failed")]).toEqual([{ a: 0, b: 5, c: 5 }, ["a"], ["a", "b"]]);
    expect(summary).toContain("b: For similarity, Junk.java is left out");
  }
});

test("a page that cannot be made leaves the mark, and any other fault is one student's error", SOAK, async () => {
  const upload = (id: number) => `student_${id}_assignsubmission_file/P6.js`;
  const folder = scratch({
    [upload(301)]: CORRECT.js,
    [upload(302)]: `${CORRECT.js}// breaks`,
    [upload(303)]: CORRECT.js,
  });
  const { scores, listed, out } = await gradeDownload(folder);
  expect(scores).toEqual({ 301: 100, 302: null, 303: 100 });
  expect([new Set(listed("step-failed")), listed("error")]).toEqual([new Set(["301"]), ["302"]]);
  const files = ["feedback/301.txt", "feedback/301.html", "feedback/303.html", "feedback.zip"];
  expect(files.map((name) => existsSync(join(out, name)))).toEqual([true, false, true, true]);
});

test(
  "a regrade runs no code for an endless loop, or for new marks that leave only a hidden failure",
  SOAK,
  async () => {
    const folder = scratch({
      "a/P6.js": "export default () => { for (let path = []; ; ) path = [...path, 1]; };",
      "b/P6.js": CORRECT.js,
    });
    const { out } = await gradeDownload(folder);
    const compile = vi.spyOn(sandbox, "compile");
    const adjustments = fileWith("id,test,marks\nb,test9,5\n");
    expect((await gradeDownload(folder, { out, adjustments })).scores).toEqual({ a: 10, b: 95 });
    expect(compile).not.toHaveBeenCalled();
    expect(readFileSync(join(out, "feedback/b.txt"), "utf8")).toContain("95/100");
  },
);
