import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { afterEach, expect, test, vi } from "vitest";
import { findJdk } from "../../src/languages/java/jdk.js";
import { BIN, mazegrade } from "../support/cli.js";
import { download, filesIn } from "../support/course.js";
import { CORRECT } from "../support/grading.js";
import { until } from "../support/processes.js";
import { describeWith, PROGRAMS } from "../support/programs.js";
import { javaMain } from "../support/running.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

afterEach(() => vi.unstubAllEnvs());

const GRADE = ["grade", "class", "--rubric", "chihiro", "--out", "o"];
const WITH_GRADEBOOK = [...GRADE, "--gradebook", download("canvas-export.csv"), "--column", "P6"];
const visible = (out: string) => Object.entries(filesIn(out)).filter(([name]) => !name.startsWith(".runs"));
/** Runs the command on a Node that this code has changed first, for what this machine cannot really do. */
const withPatch = (cwd: string, args: string[], code: string) => {
  writeFileSync(
    join(cwd, "patch.cjs"),
    `const fs = require("node:fs"); ${code}; require("node:module").syncBuiltinESMExports();`,
  );
  return mazegrade(args, { cwd, env: { NODE_OPTIONS: "--require ./patch.cjs" } });
};

test("a run that was suspended and lost its lock stops, and leaves the newer marks", SOAK, async () => {
  const slow = (index: number) => [`class/s${index}/P6.js`, `export default () => { for (;;); }; // ${index}`];
  const cwd = scratch({ ...Object.fromEntries([1, 2, 3, 4].map(slow)), "newer/s1/P6.js": CORRECT.js });
  const first = mazegrade([...GRADE, "--jobs", "1"], { cwd });
  await until(() => existsSync(join(cwd, "o/.runs")));
  first.kill("SIGSTOP");
  utimesSync(join(cwd, `o/.lock-${first.pid}`), 0, 0);
  const second = await mazegrade(GRADE.with(1, "newer"), { cwd });
  const newer = visible(join(cwd, "o"));
  process.kill(first.pid, "SIGCONT");
  expect(second.exitCode).toBe(0);
  expect(await first).toMatchObject({ exitCode: 3, stdout: "", stderr: expect.stringContaining("took over") });
  expect(visible(join(cwd, "o"))).toEqual(newer);
});

describeWith("bubblewrap", "on a disk that really fills up", () => {
  test("grade exits with 3, and every earlier file is as it was", SOAK, async () => {
    const upload = (id: number) => `class/s_${id}_1_P6.js`;
    const cwd = scratch(Object.fromEntries([4101, 4102, 4103, 4104].map((id) => [upload(id), CORRECT.js])));
    mkdirSync(join(cwd, "o"));
    const script = `"$@" >/dev/null 2>&1; cp -r o before
      for file in class/*; do echo "export default () => {};" > "$file"; done
      head -c 150000 /dev/zero > o/room; head -c 2000000 /dev/zero > o/filler 2>/dev/null; rm o/room
      "$@"; code=$?; rm o/filler; cp -r o after; exit $code`;
    const smallDisk = ["--dev-bind", "/", "/", "--size", "2000000", "--tmpfs", join(cwd, "o")];
    const command = ["sh", "-c", script, "sh", process.execPath, BIN, ...WITH_GRADEBOOK];
    const result = await execa("bwrap", [...smallDisk, ...command], { cwd, reject: false });
    expect(result).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("the disk is full") });
    expect(Object.keys(filesIn(join(cwd, "before")))).toEqual(
      expect.arrayContaining(["gradebook.csv", "feedback.zip"]),
    );
    expect(visible(join(cwd, "after"))).toEqual(visible(join(cwd, "before")));
  });
});

test("a shortage of this machine's memory is an error, and is not stored", SOAK, async () => {
  const cwd = scratch({ "class/s/P6.js": `new ArrayBuffer(5e7);\n${CORRECT.js}` });
  // A worker thread takes no preloaded code, so it is started through some of ours.
  const refuse =
    'WebAssembly.Memory.prototype.grow = () => { throw new RangeError("Unable to grow instance memory"); };';
  const worker = `${refuse} require(${JSON.stringify(BIN)});`;
  const patch = `const threads = require("node:worker_threads"), Real = threads.Worker;
    threads.Worker = function (_, options) { return new Real(${JSON.stringify(worker)}, { ...options, eval: true }); }`;
  expect(await withPatch(cwd, GRADE, patch)).toMatchObject({
    exitCode: 3,
    stdout: expect.stringContaining("ran out of memory"),
  });
  expect((await mazegrade(GRADE, { cwd })).stdout).toMatch(/^s +100\/100/);
});

test.each(["EPERM", "EBUSY"])(
  "a sheet that Excel has open (%s) is named, and nothing else changes",
  SOAK,
  async (code) => {
    const cwd = scratch({ "class/s_4101_1_P6.js": CORRECT.js });
    await mazegrade(WITH_GRADEBOOK, { cwd });
    const before = visible(join(cwd, "o"));
    writeFiles(cwd, { "class/s_4101_1_P6.js": "export default () => {};" });
    const holding = (name: string, times: number) => `const rename = fs.renameSync; let times = ${times};
    fs.renameSync = (...paths) => {
      if (paths.some((path) => path.endsWith("/${name}")) && times-- > 0) throw Object.assign(new Error(), { code: "${code}" });
      rename(...paths);
    }`;
    writeFiles(cwd, { "class/s_4102_2_P6.js": "new Blob();" });
    for (const name of ["grades.csv", "adjustments.csv", "gradebook.csv"]) {
      const { exitCode, stderr } = await withPatch(cwd, WITH_GRADEBOOK, holding(name, 99));
      expect([exitCode, stderr]).toEqual([2, expect.stringMatching(new RegExp(`${name}.*Excel.*close it`))]);
      expect(visible(join(cwd, "o"))).toEqual(before);
    }
    expect((await withPatch(cwd, WITH_GRADEBOOK, holding("grades.csv", 2))).exitCode).toBe(0);
  },
);

test("whichever move of a regrade fails or is its last, the folder holds the marks of one run", SOAK, async () => {
  const cwd = scratch({ "class/s_4101_1_P6.js": CORRECT.js, "class/s_4102_2_P6.js": CORRECT.js });
  await mazegrade(WITH_GRADEBOOK, { cwd });
  const [first, before] = [filesIn(join(cwd, "o"), "o/"), visible(join(cwd, "o"))];
  writeFiles(cwd, { "class/s_4101_1_P6.js": "export default () => {};", "class/s_4103_3_P6.js": CORRECT.js });
  await execa("rm", ["class/s_4102_2_P6.js"], { cwd });
  const at = (pattern: string, fault: string) => `const rename = fs.renameSync;
    fs.renameSync = (from, to) => { if (${pattern}.test(from + ">" + to)) ${fault}; rename(from, to); }`;
  const MOVES = ["/4101.txt>/", "/index.html>/", "/\\d>.*4103.html/", "/\\/\\d+>.*results.json/"];
  for (const move of MOVES) {
    const full = at(move, 'throw Object.assign(new Error(), { code: "ENOSPC" })');
    const { exitCode, stderr } = await withPatch(cwd, WITH_GRADEBOOK, full);
    expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/Could not write o.*disk is full. Free some space/)]);
    expect(visible(join(cwd, "o"))).toEqual(before);
  }
  const old = new Map(before);
  for (const move of MOVES) {
    await execa("rm", ["-r", "o"], { cwd });
    writeFiles(cwd, first);
    await execa("chmod", ["600", "o/gradebook.csv"], { cwd });
    await withPatch(cwd, WITH_GRADEBOOK, at(move, 'process.kill(process.pid, "SIGKILL")'));
    const left = visible(join(cwd, "o")).filter(([name]) => !/^(\.|adjustments)/.test(name));
    expect(new Set(left.map(([name, bytes]) => old.get(name)?.equals(bytes) ?? false)).size).toBe(1);
    expect((await mazegrade(WITH_GRADEBOOK, { cwd })).exitCode).toBe(0);
    expect((await execa("find", ["o", "-perm", "600", "-o", "-name", ".w*"], { cwd })).stdout).toBe("o/gradebook.csv");
  }
});

test("grading needs neither rmSync nor the types in a folder's listing, which Windows gets wrong", SOAK, async () => {
  const cwd = scratch({ "class/élève/src/P6.js": CORRECT.js, "class/gone/P6.js": CORRECT.js });
  await mazegrade(GRADE, { cwd });
  await execa("rm", ["-r", "class/gone"], { cwd });
  const patch = `fs.rmSync = () => process.abort();
    Object.assign(fs.Dirent.prototype, { isDirectory: () => false, isFile: () => false, isSymbolicLink: () => true })`;
  expect((await withPatch(cwd, GRADE, patch)).stdout).toMatch(/^élève +100\/100/);
  expect(readdirSync(join(cwd, "o/sources"))).toHaveLength(1);
});

test("an old Node gets a sentence", async () => {
  const patch = 'Object.defineProperty(process.versions, "node", { value: "18.20.5" })';
  expect(await withPatch(scratch(), ["test"], patch)).toMatchObject({
    exitCode: 3,
    stderr:
      "mazegrade needs Node 20 or later, and this is Node 18.20.5. Install a newer one from https://nodejs.org.\n",
  });
});

test("the first JDK that is new enough for the rubric is taken, and a shim names its own", async () => {
  const jdk = (feature: number) => ({
    [`${feature}/release`]: `JAVA_VERSION="${feature}.0.1"\n`,
    [`${feature}/bin/javac`]: "",
  });
  const root = scratch({ ...jdk(11), ...jdk(17), ...jdk(21), ...jdk(25) });
  writeFiles(root, {
    "shims/javac": `#!/bin/sh\n[ "$1" = -J-XshowSettings:properties ] && echo "    java.home = ${root}/25" >&2`,
  });
  for (const javac of ["17/bin", "21/bin", "shims"]) chmodSync(join(root, javac, "javac"), 0o755);
  vi.stubEnv("MAZEGRADE_JDK", "");
  vi.stubEnv("JAVA_HOME", join(root, "11"));
  vi.stubEnv("PATH", ["17/bin", "21/bin", "shims"].map((folder) => join(root, folder)).join(delimiter));
  const found = await Promise.all([8, 17, 18, 22].map(async (release) => (await findJdk(release)).feature));
  expect(found).toEqual([17, 17, 21, 25]);
  await expect(findJdk(26)).rejects.toThrow("The rubric needs JDK 26 or later, not 25.0.1");
});

describeWith(["jdk", "bubblewrap"], "the Java cache", () => {
  const work = { "P6.java": CORRECT.java };
  const TEST = ["test", "P6.java", "--rubric", "chihiro", "--require-jail"];

  test("may be relative, with any letters in its name, and is rebuilt when it is damaged", SOAK, async () => {
    const cwd = scratch(work);
    const passes = async () =>
      expect((await mazegrade(TEST, { cwd, env: { MAZEGRADE_CACHE: "кэш é" } })).stdout).toContain("60/60");
    await passes();
    const folder = join(cwd, "кэш é", readdirSync(join(cwd, "кэш é"))[0]);
    for (const name of ["harness.jar", "Runner.jsa"]) {
      const damaged = readFileSync(join(folder, name)).fill(0, 4000);
      chmodSync(join(folder, name), 0o644);
      writeFileSync(join(folder, name), damaged);
      await passes();
      expect(readFileSync(join(folder, name)).equals(damaged)).toBe(false);
    }
  });

  test("is the usual one when the variable is empty", SOAK, async () => {
    const cwd = scratch(work);
    expect((await mazegrade(TEST, { cwd, env: { MAZEGRADE_CACHE: "" } })).stdout).toContain("60/60");
    expect(readdirSync(cwd)).toEqual(["P6.java"]);
  });
});

test.runIf(PROGRAMS.jdk25)(
  "a rubric for Java 25 finds that JDK, on which mapConcurrent starts no thread",
  SOAK,
  async () => {
    const body = `System.out.print(Stream.of(1, 2).gather(Gatherers.mapConcurrent(2, n -> Thread.currentThread().getName() + n)).toList());`;
    const cwd = scratch({ ...javaMain(body), "r.yaml": "extends: chihiro\njavaRelease: 25" });
    const env = {
      MAZEGRADE_JDK: "",
      JAVA_HOME: PROGRAMS.jdk ?? "",
      PATH: `${process.env.PATH}${delimiter}${PROGRAMS.jdk25}/bin`,
    };
    expect((await mazegrade(["test", "P6.java", "--rubric", "r.yaml"], { cwd, env })).stdout).toContain(
      "| [main1, main2]",
    );
  },
);
