import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { mazegrade } from "../support/cli.js";
import { CORRECT } from "../support/grading.js";
import { descendantsOf, stillAlive, until } from "../support/processes.js";
import { describeWith, PROGRAMS } from "../support/programs.js";
import { javaMain } from "../support/running.js";
import { type Files, scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const gradeIn = (cwd: string, out: string, flags: string[] = [], env: Record<string, string> = {}) =>
  mazegrade(
    ["grade", "class", "--rubric", existsSync(join(cwd, "r.yaml")) ? "r.yaml" : "chihiro", "--out", out, ...flags],
    { cwd, env },
  );
const resultsIn = (cwd: string, out: string) => readFileSync(join(cwd, out, "results.json"), "utf8");
const classOf = (count: number, language: keyof typeof CORRECT): Files =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `class/${language}${index}/P6.${language}`,
      `${CORRECT[language]}// ${index}`,
    ]),
  );
const storedRuns = (cwd: string, out: string) =>
  existsSync(join(cwd, out, ".runs")) ? readdirSync(join(cwd, out, ".runs")) : [];
/** Stuck inside one library call, where it reads no pipe and burns no fuel. */
const STUCK = {
  "r.yaml": "extends: chihiro\nlimits: { wallMs: 600000 }",
  "class/stuck/P6.java": javaMain("java.math.BigInteger.TEN.pow(90000).nextProbablePrime();")["P6.java"],
};
const isRunner = ({ command }: { command: string }) => /^\S*java .*anyMain/.test(command);

describeWith("jdk", "a batch", () => {
  test("gives equal reports with one job, and with eight on busy cores", SOAK, async () => {
    const cwd = scratch();
    cpSync(resolve("fixtures/chihiro"), join(cwd, "class"), { recursive: true });
    // Each prints how far it got before a limit, which any dependence on the machine would change.
    for (const [name, step] of Object.entries({
      fuel: "pass",
      memory: "kept.append([0] * 999)",
      chance: "random.random()",
    }))
      writeFiles(join(cwd, "class", `python-${name}`), {
        "P6.py": `import random, time\nkept = []\nfor turn in range(10 ** 9):\n    ${step}\n    if turn % 9999 == 0: print(turn, time.time(), id(kept), random.random())\n    assert turn < 99999 or ${name !== "chance" ? "True" : "False"}`,
      });
    expect((await gradeIn(cwd, "calm", ["--jobs", "1"])).exitCode).toBe(0);
    const spinners = [0, 1].map(() => execa(process.execPath, ["-e", "for (;;);"], { reject: false }));
    try {
      // MAZEGRADE_OTHER_JDK makes this a comparison of two JDKs as well.
      await gradeIn(cwd, "busy", ["--jobs", "8"], {
        MAZEGRADE_JDK: process.env.MAZEGRADE_OTHER_JDK ?? PROGRAMS.jdk ?? "",
      });
    } finally {
      for (const spinner of spinners) spinner.kill();
    }
    const [calm, busy] = ["calm", "busy"].map((out) => JSON.parse(resultsIn(cwd, out)).submissions);
    expect(calm.length).toBeGreaterThanOrEqual(20);
    expect(calm.filter(({ language }) => language === "python").length).toBeGreaterThanOrEqual(10);
    expect(busy).toEqual(calm);
  });

  test("that is killed part-way goes on where it stopped, to the results of an unbroken run", SOAK, async () => {
    const cwd = scratch({ ...classOf(10, "java"), ...classOf(3, "js") });
    await gradeIn(cwd, "whole");
    const doomed = gradeIn(cwd, "broken", ["--jobs", "1"]);
    await until(() => storedRuns(cwd, "broken").length >= 3);
    doomed.kill("SIGKILL");
    await doomed;
    expect(existsSync(join(cwd, "broken/results.json"))).toBe(false);
    // As a power cut might leave one.
    writeFileSync(join(cwd, "broken/.runs", storedRuns(cwd, "broken").sort().at(-1) ?? ""), "damaged");
    expect((await gradeIn(cwd, "broken")).stdout).toMatch(/\d+ needed no new run/);
    expect(resultsIn(cwd, "broken")).toBe(resultsIn(cwd, "whole"));
    expect(readdirSync(join(cwd, "broken")).sort()).toEqual(readdirSync(join(cwd, "whole")).sort());
  });

  test.each([
    ["SIGKILL", []],
    ["SIGKILL", ["--no-jail"]],
    ["SIGINT", ["--no-jail"]],
  ] as const)("refuses a second run into its folder, and leaves no child after %s %j", SOAK, async (signal, flags) => {
    const cwd = scratch(STUCK);
    const first = gradeIn(cwd, "out", [...flags]);
    await until(() => descendantsOf(first.pid).some(isRunner));
    expect(await gradeIn(cwd, "out")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("another mazegrade"),
    });
    const children = descendantsOf(first.pid).map(({ pid }) => pid);
    first.kill(signal);
    await first;
    await until(() => stillAlive(children).length === 0);
    expect(children.length).toBeGreaterThanOrEqual(2);
  });

  test("tries again when its compile server or a student's JVM dies", SOAK, async () => {
    const cwd = scratch(classOf(12, "java"));
    const batch = gradeIn(cwd, "out", ["--jobs", "1", "--no-jail"]);
    for (const [done, isVictim] of [
      [1, ({ command }) => command.endsWith("CompileServer")],
      [4, isRunner],
    ] as const) {
      const victim = await until(
        () => storedRuns(cwd, "out").length >= done && descendantsOf(batch.pid).find(isVictim),
      );
      await execa("kill", ["-9", String(victim.pid)], { reject: false });
    }
    expect((await batch).exitCode).toBe(0);
    expect(JSON.parse(resultsIn(cwd, "out")).submissions.map(({ score }) => score)).toEqual(Array(12).fill(100));
  });

  test("reports an error, never a mark, when a JVM dies on every try", SOAK, async () => {
    const cwd = scratch({ ...STUCK, ...classOf(1, "js") });
    let isOver = false;
    const batch = gradeIn(cwd, "out", ["--no-jail"]);
    void batch.then(() => {
      isOver = true;
    });
    while (!isOver) {
      const victim = await until(() => isOver || descendantsOf(batch.pid).find(isRunner));
      if (victim !== true) await execa("kill", ["-9", String(victim.pid)], { reject: false });
    }
    const [neighbour, stuck] = JSON.parse(resultsIn(cwd, "out")).submissions;
    expect([(await batch).exitCode, neighbour.score, stuck.score, stuck.tests[1].status]).toEqual([
      3,
      100,
      null,
      "error",
    ]);
  });

  test("warns once where bubblewrap does not work, and refuses under --require-jail", SOAK, async () => {
    const cwd = scratch({
      ...classOf(2, "java"),
      "bin/bwrap": "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1",
    });
    chmodSync(join(cwd, "bin/bwrap"), 0o755);
    const env = { PATH: `${join(cwd, "bin")}:${process.env.PATH}` };
    const { exitCode, stderr } = await gradeIn(cwd, "out", [], env);
    expect([exitCode, stderr.match(/class check alone/g)?.length]).toEqual([0, 1]);
    expect(JSON.parse(resultsIn(cwd, "out")).isolation.java.layers).toEqual(["class-check"]);
    expect(await gradeIn(cwd, "strict", ["--require-jail"], env)).toMatchObject({
      exitCode: 3,
      stderr: expect.stringContaining("--require-jail was given"),
    });
    expect(existsSync(join(cwd, "strict"))).toBe(false);
  });
});

test("new points run nothing again, but a new seed, new limits or changed work do", SOAK, async () => {
  const tests = (points: number) => `extends: chihiro\ntests: [{ id: t, points: ${points}, maze: m.txt }]\n`;
  const cwd = scratch({ ...classOf(2, "js"), "m.txt": "2\nHC\n--" });
  const reused = async (rubric: string) => {
    writeFileSync(join(cwd, "r.yaml"), rubric);
    return Number(/(\d+) needed no new run/.exec((await gradeIn(cwd, "out")).stdout)?.[1] ?? 0);
  };
  expect([
    await reused(tests(1)),
    await reused(tests(2)),
    await reused(`${tests(2)}seed: 2`),
    await reused(`${tests(2)}limits: { moves: 9 }`),
  ]).toEqual([0, 2, 0, 0]);
  writeFileSync(join(cwd, "class/js0/P6.js"), CORRECT.js);
  expect(await reused(tests(2))).toBe(1);
  writeFileSync(join(cwd, "m.txt"), "2\nC-\nH-");
  expect(await reused(tests(2))).toBe(0);
});

test.runIf(existsSync("/dev/full"))(
  "a full disk is our fault, and leaves the earlier results whole",
  SOAK,
  async () => {
    // With several students, so that some are still running when the first write fails.
    const cwd = scratch(classOf(6, "js"));
    await gradeIn(cwd, "out");
    const before = resultsIn(cwd, "out");
    writeFiles(cwd, {
      "class/js0/P6.js": "export default () => {}",
      "class/js1/P6.js": "export default () => { for (;;); }",
    });
    // Every temporary file becomes the device that is always full.
    const preload = `const fs = require("node:fs"), write = fs.writeFileSync;
    fs.writeFileSync = (file, ...rest) => write(String(file).includes(".writing-") ? "/dev/full" : file, ...rest);
    require("node:module").syncBuiltinESMExports();`;
    writeFileSync(join(cwd, "full.cjs"), preload);
    const result = await gradeIn(cwd, "out", [], { NODE_OPTIONS: "--require ./full.cjs" });
    expect(result).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("the disk is full") });
    expect(resultsIn(cwd, "out")).toBe(before);
  },
);
