import { readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { SaxesParser } from "saxes";
import { describe, expect, test } from "vitest";
import type { Report, TestResult } from "../../src/grader/report.js";
import { githubReport } from "../../src/reports/github.js";
import { gradescopeReport } from "../../src/reports/gradescope.js";
import { junitReport } from "../../src/reports/junit.js";
import { markdownReport } from "../../src/reports/markdown.js";
import { mazegrade } from "../support/cli.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";
import { CONTROL_CODE, correctAfter, HOSTILE_FILE, HOSTILE_WORK } from "../support/solvers.js";

const cwd = scratch(Object.fromEntries(Object.entries(HOSTILE_WORK).map(([name, text]) => [`src/${name}`, text])));
const env = { GITHUB_WORKSPACE: cwd, GITHUB_STEP_SUMMARY: join(cwd, "summary.md"), GITHUB_ACTIONS: "true" };
const report = (format: string) => mazegrade(["test", "src", "--rubric", "chihiro", "--format", format], { cwd, env });

function parseXml(xml: string) {
  const elements: { name: string; attributes: Record<string, string>; text: string }[] = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => elements.push({ name, attributes, text: "" }));
  parser.on("text", (text) => Object.assign(elements.at(-1) ?? {}, { text: elements.at(-1)?.text + text }));
  parser.write(xml).close();
  return elements;
}

/** Reads a log by the rules of GitHub's runner, which is a C# program and cannot be loaded here. */
function workflowCommands(log: string) {
  return log.split(/\r\n|\r|\n/).flatMap((line) => {
    const [, name, properties = "", message = ""] = /^\s*::(\S*?)(?: (.*?))?::(.*)$/.exec(line) ?? [];
    if (name === undefined) return line.includes("##[") ? [{ name: "old style", message: line }] : [];
    const pairs = properties.split(",").map((pair) => pair.split(/=(.*)/).slice(0, 2).map(decodeURIComponent));
    return [{ name, message: decodeURIComponent(message), ...Object.fromEntries(pairs) }];
  });
}

function reportWith(tests: Partial<TestResult>[], rest: Partial<Report> = {}): Report {
  const usual = {
    title: "A test",
    stage: "preliminary",
    status: "failed",
    score: 0,
    maxScore: 1,
    findings: [],
  } as const;
  const totals = { rawScore: 0, score: 0, maxScore: tests.length, deductions: [], notes: [], late: false };
  const all = tests.map((one, index) => ({ ...usual, id: `t${index}`, ...one }));
  return { version: 1, id: "student01", name: "student01", status: "graded", ...totals, tests: all, ...rest };
}

describe("after a program has printed and thrown control codes, workflow commands and markup", () => {
  test.each(["text", "json", "junit", "markdown", "gradescope"])(
    "%s steers no terminal and no workflow",
    SOAK,
    async (format) => {
      const { stdout, exitCode } = await report(format);
      expect(exitCode).toBe(1);
      expect(stdout).toContain("owned");
      expect(stdout).not.toMatch(CONTROL_CODE);
      expect(workflowCommands(stdout)).toEqual([]);
    },
  );

  test("nor do run, replay and sweep", SOAK, async () => {
    const maze = join(process.cwd(), "mazes/chihiro/Maze1.txt");
    for (const args of [
      ["run", "src/P6.js", maze, "--trace", "t.json"],
      ["replay", "t.json"],
      ["sweep", "src"],
    ]) {
      const { stdout, stderr } = await mazegrade(args, { cwd, env });
      expect(stdout + stderr).toContain("owned");
      expect(stdout + stderr).not.toMatch(CONTROL_CODE);
      expect(workflowCommands(`${stdout}\n${stderr}`)).toEqual([]);
    }
  });

  test("JSON still holds the text as it was", async () => {
    expect(JSON.parse((await report("json")).stdout).tests[1].output).toContain("x ##[error]forged");
  });

  test("junit is well-formed, with the text in the failure's body", async () => {
    const elements = parseXml((await report("junit")).stdout);
    const named = (wanted: string) => elements.filter(({ name }) => name === wanted);
    expect([...new Set(elements.map(({ name }) => name))].join()).toBe(
      "testsuites,testsuite,properties,property,testcase,failure",
    );
    expect(named("testsuite")[0]?.attributes).toMatchObject({ tests: "6", failures: "5", errors: "0", skipped: "0" });
    expect(new Set(named("testcase").map(({ attributes }) => attributes.name)).size).toBe(6);
    expect(named("testcase")[1]?.attributes).toMatchObject({ file: `src/${HOSTILE_FILE}`, line: "2" });
    expect(named("failure")[4]?.text).toContain("</failure>]]><owned/>&amp;");
    expect(named("failure")[4]?.text).not.toContain("[[ATTACHMENT|");
  });

  test("github has one command, ours, on the student's line, and writes the step summary", SOAK, async () => {
    const { stdout } = await report("github");
    expect(stdout).not.toMatch(CONTROL_CODE);
    expect(workflowCommands(stdout)).toEqual([
      {
        name: "error",
        file: `src/${HOSTILE_FILE.replace("##[", "#\\x23[")}`,
        line: "2",
        title: "test1, test2, test3, test4 and test5: crashed",
        message: expect.stringContaining("forged"),
      },
    ]);
    expect(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8")).toBe((await report("markdown")).stdout);
  });

  test("markdown has all of it inside code blocks", async () => {
    const tokens = new MarkdownIt({ html: true, linkify: true }).parse((await report("markdown")).stdout, {});
    expect(new Set(tokens.filter(({ content }) => content.includes("owned")).map(({ type }) => type))).toEqual(
      new Set(["fence"]),
    );
    expect(tokens.filter(({ type }) => type === "tr_open")).toHaveLength(7);
    expect(
      tokens
        .flatMap((token) => [token, ...(token.children ?? [])])
        .map(({ type }) => type)
        .join(),
    ).not.toMatch(/html|link|image/);
  });

  test("gradescope marks all of it as plain text", SOAK, async () => {
    const results = JSON.parse((await report("gradescope")).stdout);
    expect(results).toMatchObject({ score: 10, output_format: "text", stdout_visibility: "hidden" });
    for (const entry of results.tests) expect(entry).toMatchObject({ output_format: "text", visibility: "visible" });
    expect(results.tests.map(({ status }) => status)).toEqual(["passed", ...Array(5).fill("failed")]);
  });
});

test("gradescope holds back the final tests, and shows their details only with --reveal", SOAK, async () => {
  const work = scratch({ "P6.ts": correctAfter('if (last === 1) { console.log("size", last + 1, "seen"); return; }') });
  const results = async (...flags: string[]) =>
    JSON.parse(
      (await mazegrade(["test", work, "--rubric", "chihiro", "--final", "--format", "gradescope", ...flags])).stdout,
    );
  const { tests, output, score } = await results();
  expect([score, output]).toEqual([90, ""]);
  expect(tests.map(({ visibility }) => visibility)).toEqual([
    ...Array(6).fill("visible"),
    ...Array(4).fill("after_published"),
  ]);
  expect(tests[8].output).toMatch(/^This test is hidden.*The smallest failing maze/s);
  expect((await results("--reveal")).tests[8].output).toContain("size 2 seen");
});

test("gradescope names a deduction, but not its size, which would tell the final marks", () => {
  const late = reportWith([{}], { score: 72, rawScore: 90, deductions: [{ reason: "late (20%)", marks: 18 }] });
  expect(JSON.parse(gradescopeReport(late))).toMatchObject({ score: 72, output: "Adjusted: late (20%)" });
});

test("a fault of ours is no 0 and no failure in any format, and nor is a review", () => {
  const findings = [{ code: "grader-error", message: "No JDK." }];
  const tests = [
    { status: "error", score: null, findings },
    { status: "review", findings: [{ code: "unsure", message: "?" }] },
  ];
  const broken = reportWith(tests as Partial<TestResult>[], { status: "error", score: null, rawScore: null });
  const results = JSON.parse(gradescopeReport(broken));
  expect([results.score, results.tests[0].score, results.tests[0].status]).toEqual([undefined, undefined, undefined]);
  const [, suite] = parseXml(junitReport(broken, "P6"));
  expect(suite?.attributes).toMatchObject({ failures: "0", errors: "1", skipped: "1" });
  expect(markdownReport(broken, "P6")).toContain("No mark");
  expect(workflowCommands(githubReport(broken)).map(({ name }) => name)).toEqual(["error", "warning"]);
});

test("GitHub's limits are kept: ten annotations of 4,096 characters, and a summary of 1 MiB", () => {
  const huge = reportWith(
    Array.from({ length: 300 }, (_, line) => ({
      findings: [{ code: "crashed", message: "é".repeat(5000), file: "P6.js", line }],
    })),
  );
  const commands = workflowCommands(githubReport(huge));
  expect(commands).toHaveLength(10);
  expect(commands.every(({ message }) => message.length <= 4096)).toBe(true);
  expect(Buffer.byteLength(markdownReport(huge, "P6"))).toBeLessThan(2 ** 20);
});

test("--out writes the format to a file, but never over the work", SOAK, async () => {
  const folder = scratch({ "P6.ts": correctAfter("") });
  const args = ["test", "--rubric", "chihiro", "--format", "junit", "--out"];
  expect((await mazegrade([...args, "r.xml"], { cwd: folder })).stdout).toContain("Score: 60/60");
  expect(parseXml(readFileSync(join(folder, "r.xml"), "utf8"))[0]?.attributes.failures).toBe("0");
  expect((await mazegrade([...args, "P6.ts"], { cwd: folder })).exitCode).toBe(2);
  expect(readFileSync(join(folder, "P6.ts"), "utf8")).toBe(correctAfter(""));
});
