import { once } from "node:events";
import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { mazegrade } from "../../support/cli.js";
import { example, gradedCourse, RIGHT, startReview } from "../../support/marking.js";
import { describeWith } from "../../support/programs.js";
import { scratch, writeFiles } from "../../support/scratch.js";
import { SOAK } from "../../support/soak.js";

const WORKS = { "student01/P6.js": RIGHT, "student02/P6.js": `${RIGHT}// 2\n` };
const style = (marks: number) => ({ do: "marks", test: "style", marks });

test(
  "it answers only at its secret address, from its own page, and with nothing from outside the results",
  SOAK,
  async () => {
    const course = await gradedCourse(WORKS);
    const { address } = await startReview(course.out);
    const { port, pathname: secret, hostname } = new URL(address);
    expect([hostname, secret.length > 30]).toEqual(["127.0.0.1", true]);
    const ask = async (path: string, headers = {}, method = "GET") => {
      const [response] = await once(request({ host: hostname, port, path, headers, method }).end(), "response");
      expect(await text(response)).not.toContain("Denver");
      return response.statusCode;
    };
    expect([
      await ask(secret),
      await ask(secret, { host: `localhost:${port}` }),
      await ask(secret.slice(0, -1)),
    ]).toEqual([200, 200, 302]);
    for (const path of ["/", "/api/status", `/${"x".repeat(32)}/`, `${secret}../p6.yaml`])
      expect(await ask(path)).toBe(403);
    for (const headers of [
      { host: `other.example:${port}` },
      { host: "127.0.0.1:1" },
      { origin: "http://other.example" },
      { origin: "null" },
    ]) {
      expect([await ask(secret, headers), await ask(`${secret}api/decide`, headers, "POST")]).toEqual([403, 403]);
    }
    for (const path of ["results.json", "..%2fp6.yaml", "page/..%2f?id=student01"])
      expect(await ask(secret + path)).toBe(404);
    expect(await ask(`${secret}page/feedback?id=../../p6.yaml`)).toBe(409);
    rmSync(join(course.out, "feedback/student01.html"));
    symlinkSync(join(course.folder, "p6.yaml"), join(course.out, "feedback/student01.html"));
    expect([
      await ask(`${secret}page/feedback?id=student01`),
      await ask(`${secret}page/feedback?id=student02`),
    ]).toEqual([404, 200]);

    const second = await mazegrade(["review", course.out, "--port", port]);
    expect([second.exitCode, second.stderr]).toEqual([2, expect.stringContaining("another program is using it")]);
  },
);

test("a wrong call is refused before anything is served", SOAK, async () => {
  const { out } = await gradedCourse(WORKS);
  for (const [args, cause] of [
    [[scratch()], "there are no results in here"],
    [[out, "--share", "4/3"], "written as 2/3"],
    [[out, "--section", "Lab 7"], "The sections are: Lab 1, Lab 2"],
    [[out, "--marker", " "], "--marker must be a name"],
  ] as const) {
    expect(await mazegrade(["review", ...args])).toMatchObject({
      exitCode: 2,
      stdout: "",
      stderr: expect.stringContaining(cause),
    });
  }
});

test(
  "kill -9 in the middle of saving, with a second app and a grade beside it, loses nothing that was saved",
  SOAK,
  async () => {
    const course = await gradedCourse(WORKS);
    const saved: string[] = [];
    const steady = await startReview(course.out, "--marker", "ta1");
    const keepWriting = async (app, name: string, isOver: () => boolean) => {
      for (let number = 0; !isOver(); number++) {
        const note = `${name}-${number}.`;
        await app.decide("student01", { do: "note", note });
        saved.push(note);
        await setTimeout(5);
      }
    };
    for (const round of [1, 2, 3]) {
      const doomed = await startReview(course.out, "--marker", "ta1");
      const writers = [
        keepWriting(doomed, `doomed${round}`, () => false).catch(({ message }) => message),
        keepWriting(steady, `steady${round}`, () => doomed.child.killed),
      ];
      expect((await mazegrade(["grade", "--out", course.out])).exitCode).toBe(0);
      doomed.child.kill("SIGKILL");
      expect((await Promise.all(writers))[0]).toMatch(/fetch failed|terminated/);
    }
    expect((await steady.caughtUp()).files).toBe("current");
    const feedback = course.text("feedback/student01.txt");
    expect([saved.length > 6, saved.filter((note) => !feedback.includes(note))]).toEqual([true, []]);
  },
);

test("the gradebook that a killed grade had taken away is made again", SOAK, async () => {
  const course = await gradedCourse(WORKS);
  mkdirSync(join(course.out, ".withdrawn"));
  renameSync(join(course.out, "gradebook.csv"), join(course.out, ".withdrawn/gradebook.csv"));
  expect([(await (await startReview(course.out)).caughtUp()).files, course.gradebook()]).toEqual(["current", {}]);
});

test("stopping finishes the gradebook first, and keeps what was revealed", SOAK, async () => {
  const course = await gradedCourse({ "student01/P6.js": "export function solve() {}" });
  await mazegrade(["grade", "--out", course.out, "--reveal", "--no-similarity"]);
  const app = await startReview(course.out);
  await app.decide("student01", style(15));
  app.child.kill("SIGINT");
  expect([(await app.child).exitCode, course.gradebook()]).toEqual([0, { student01: 25 }]);
  expect([
    course.text("feedback/student01.txt").includes("is hidden"),
    JSON.parse(course.text("results.json")).similar,
  ]).toEqual([false, undefined]);
});

test("the files follow a sheet too, and marks that moved for another reason are named", SOAK, async () => {
  const course = await gradedCourse(WORKS);
  const app = await startReview(course.out);
  writeFiles(course.folder, {
    "class/student02/P6.js": "(",
    "results/adjustments.csv": "id,test,marks\nstudent01,style,1\n",
  });
  expect(await app.caughtUp()).toMatchObject({
    files: "current",
    notice: expect.stringMatching(/1 mark:\nstudent02.*the work changed/),
  });
  expect([course.gradebook(), (await app.screen("student01")).report.score]).toEqual([{ student01: 81 }, 81]);
});

test("without the download it saves all the same, and says what is behind", SOAK, async () => {
  const course = await gradedCourse(WORKS);
  for (const name of ["class", "p6.yaml"]) rmSync(join(course.folder, name), { recursive: true });
  const app = await startReview(course.out, "--marker", "ta2");
  expect((await app.decide("student01", style(15))).report.score).toBe(95);
  expect(await app.caughtUp()).toMatchObject({ files: "behind", problem: expect.stringContaining("marks-ta2.jsonl") });
  await expect(app.post("try", { id: "student01", files: [{ path: "P6.js", text: "" }] })).rejects.toThrow(
    "needs the rubric",
  );
});

describeWith("jdk", "on a marker's machine with no JDK", () => {
  test("Java work can be marked, and keeps its results", SOAK, async () => {
    const course = await gradedCourse({ "student01/P6.java": example("correct-java", "P6.java") });
    const app = await startReview({ out: course.out, env: { JAVA_HOME: "", PATH: scratch() } });
    await app.decide("student01", style(15));
    expect(await app.caughtUp()).toMatchObject({ files: "behind", problem: expect.stringContaining("JDK") });
    expect([
      (await app.screen("student01")).report.score,
      (await app.get("work", { id: "student01" })).runs.length,
    ]).toEqual([95, 2]);
  });
});
