import { chmodSync, cpSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { unzipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { archiveEntries } from "../../../src/io/archive.js";
import { bytesIn } from "../../../src/io/bytes.js";
import { mazegrade } from "../../support/cli.js";
import { CORRECT } from "../../support/grading.js";
import { descendantsOf, until } from "../../support/processes.js";
import { describeWith } from "../../support/programs.js";
import { type Files, scratch, writeFiles } from "../../support/scratch.js";
import { SOAK } from "../../support/soak.js";

const DUE = { due_date: "2015-03-09T18:00:00.000000-07:00", late_due_date: "2015-03-10T18:00:00.000000-07:00" };
const ON_TIME = { created_at: "2015-03-09T17:59:59.123456-07:00", assignment: DUE, users: [{ name: "student01" }] };
let zip: Buffer;

beforeAll(async () => {
  const cwd = scratch({ "r.yaml": "extends: chihiro\ndeadline: { latePenaltyPercent: 20 }" });
  expect((await mazegrade(["handout", "r.yaml", "--for", "gradescope", "--out", "upload"], { cwd })).exitCode).toBe(0);
  zip = readFileSync(join(cwd, "upload/autograder.zip"));
});

/** Gradescope's layout, under a scratch root. */
function layOut(submission: Files, metadata: object, autograder = zip) {
  const root = scratch({ "submission_metadata.json": JSON.stringify(metadata) });
  chmodSync(root, 0o755);
  writeFiles(join(root, "source"), unzipSync(autograder));
  writeFiles(join(root, "submission"), submission);
  cpSync(join(root, "source/run_autograder"), join(root, "run_autograder"));
  return root;
}
const start = (root: string) => execa("bash", [join(root, "run_autograder")], { cwd: root, reject: false });
const resultsOf = (root: string) => JSON.parse(readFileSync(join(root, "results/results.json"), "utf8"));
async function autograde(submission: Files, metadata: object) {
  const root = layOut(submission, metadata);
  await start(root);
  return resultsOf(root);
}

test("the zip has its two scripts at the root, executable, with LF line ends and valid syntax", async () => {
  for await (const entry of archiveEntries(bytesIn(zip))) {
    if (!["setup.sh", "run_autograder"].includes(entry.path)) continue;
    const input = (await entry.read()).toString();
    const header = zip.lastIndexOf("PK\x01\x02", zip.lastIndexOf(entry.path));
    expect([(zip.readUInt32LE(header + 38) >>> 16) & 0o777, /\r|@JDK@/.test(input)]).toEqual([0o755, false]);
    expect((await execa("bash", ["-n"], { input })).exitCode).toBe(0);
  }
  expect.assertions(4);
});

test("final tests are hidden until published, and even then show nothing of their mazes", async () => {
  const { score, tests } = await autograde(
    { "P6.js": CORRECT.js.replace("{", "{ if (maze.getSize() > 12) null.x;") },
    ON_TIME,
  );
  expect(score).toBe(80);
  expect(tests.map(({ visibility }) => visibility)).toEqual([
    ...Array(6).fill("visible"),
    ...Array(4).fill("after_published"),
  ]);
  expect(tests[7]).toMatchObject({ status: "failed", score: 0, output: expect.stringContaining("hidden") });
});

test("it grades Python, after it has given up root", async () => {
  const work = { "P6.py": readFileSync("fixtures/chihiro/correct-python/P6.py") };
  expect((await autograde(work, ON_TIME)).score).toBe(100);
});

test.each([
  ["late", { created_at: "2015-03-09T18:00:01-07:00" }, 80],
  [
    "after the late deadline",
    { created_at: "2015-03-11T00:00:00Z", assignment: { ...DUE, late_due_date: "2015-03-10T23:00:00Z" } },
    0,
  ],
  [
    "late but extended",
    {
      created_at: "2015-03-11T12:00:00-07:00",
      users: [{ assignment: { due_date: "2015-03-12T00:00:00-07:00", late_due_date: null } }],
    },
    100,
  ],
])("work that is %s by the metadata", SOAK, async (_, changes, score) => {
  expect((await autograde({ "P6.ts": CORRECT.ts }, { ...ON_TIME, ...changes })).score).toBe(score);
});

test("there is a result, without a score, whatever happens", async () => {
  const root = layOut({ "P6.ts": CORRECT.ts }, ON_TIME);
  rmSync(join(root, "source/private"), { recursive: true });
  await start(root);
  expect(resultsOf(root)).toEqual(expect.objectContaining({ output: expect.stringContaining("could not finish") }));
  expect(resultsOf(root)).not.toHaveProperty("score");
});

describeWith("jdk", "Java on Gradescope", () => {
  test("is graded, and never as root", SOAK, async () => {
    const root = layOut({ "P6.java": CORRECT.java }, ON_TIME);
    const running = start(root);
    const jvm = await until(() => descendantsOf(running.pid).find(({ command }) => command.endsWith("CompileServer")));
    const user = Number((await execa("ps", ["-o", "uid=", "-p", String(jvm.pid)])).stdout);
    await running;
    expect(user).toBe(process.getuid?.() || 65_534);
    expect(["source", "results"].map((name) => statSync(join(root, name)).mode & 0o777)).toEqual([0o700, 0o700]);
    expect(resultsOf(root).score).toBe(100);
  });

  test("is graded after a Java reference solver has run, which root starts", SOAK, async () => {
    const cwd = scratch({ "r.yaml": "extends: chihiro\nreference: P6.java", "P6.java": CORRECT.java });
    await mazegrade(["handout", "r.yaml", "--for", "gradescope", "--out", "upload"], { cwd });
    const root = layOut({ "P6.java": CORRECT.java }, ON_TIME, readFileSync(join(cwd, "upload/autograder.zip")));
    await start(root);
    expect(resultsOf(root).score).toBe(100);
  });
});
