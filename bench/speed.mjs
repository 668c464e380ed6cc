// Times mazegrade beside what course scripts do. docs/speed.md has the method and the figures.
// Usage: npm run bench [-- java js python scale test large doors] [--rounds=3]
import { spawn } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import pLimit from "p-limit";
import { SOLVERS, writeChihiroClass, writeDoorMazeClass } from "./classes.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "3" } },
});
const ROUNDS = Number(values.rounds);
const SHORT_ROUNDS = 3 * ROUNDS;
const CLASS_SIZE = 300;
/** The baseline is timed on the first so many students, a third of them wrong, and scaled up. */
const SAMPLE_SIZE = { java: 12, js: 30, python: 60 };
const MAZES = readdirSync("mazes/chihiro").map((name) => resolve("mazes/chihiro", name));
const BIN = resolve("dist/mazegrade.cjs");
const folder = mkdtempSync(join(tmpdir(), "mazegrade-bench-"));
let python3;
const at = (...path) => join(folder, ...path);

/** One inherited variable can triple Node's start-up, so children get next to none. */
function run(program, args, cwd = folder) {
  const { PATH, HOME, JAVA_HOME, MAZEGRADE_JDK } = process.env;
  const child = spawn(program, args, {
    cwd,
    env: { PATH, HOME, JAVA_HOME, MAZEGRADE_JDK },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (chunk) => {
      output += chunk;
    });
  return new Promise((done, fail) => child.on("error", fail).on("close", (code) => done({ code, output })));
}

async function mazegrade(args, nodeFlags = []) {
  const { code, output } = await run(process.execPath, [...nodeFlags, BIN, ...args]);
  if (code !== 0) throw new Error(output);
  return output;
}

/** The median seconds of each piece of work. They take turns, so that a slow spell falls on all alike. */
async function medians(rounds, ...works) {
  const times = works.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) {
      rmSync(at("out"), { recursive: true, force: true });
      const startMs = performance.now();
      await work();
      times[index].push((performance.now() - startMs) / 1000);
    }
  }
  return times.map((list) => list.sort((a, b) => a - b)[Math.floor((list.length - 1) / 2)]);
}

async function courseScript(language, student, mazes) {
  if (language === "java") cpSync("bench/baseline/Maze.java", join(student, "Maze.java"));
  if (language === "java" && (await run("javac", ["P6.java", "Maze.java"], student)).code !== 0) return;
  for (const maze of mazes) {
    if (language === "java") await run("java", ["P6", maze], student);
    else if (language === "python") await run(python3, [resolve("bench/baseline/run.py"), "P6.py", maze], student);
    else await run(process.execPath, [resolve("bench/baseline/run.mjs"), SOLVERS.js.name, maze], student);
  }
}

const grade = (name, rubric, ...flags) =>
  mazegrade(["grade", name, "--rubric", rubric, "--out", "out", ...flags], ["-r", at("peak.cjs")]);
const report = (label, text) => console.log(`${label.padEnd(30)}${text}`);
const seconds = (value) => `${value.toFixed(value < 10 ? 2 : 1)} s`;

async function classBesideBaseline(language) {
  writeChihiroClass(at(language), language, CLASS_SIZE);
  writeChihiroClass(at(`${language}-sample`), language, SAMPLE_SIZE[language]);
  const students = readdirSync(at(`${language}-sample`)).map((name) => at(`${language}-sample`, name));
  const [ours, sample] = await medians(
    ROUNDS,
    () => grade(language, "chihiro"),
    () => pLimit(2).map(students, (student) => courseScript(language, student, MAZES)),
  );
  const baseline = (sample * CLASS_SIZE) / students.length;
  report(
    `300 ${language} by 9 mazes`,
    `${seconds(ours)}; baseline ${seconds(baseline)}; ${(baseline / ours).toFixed(1)} times faster`,
  );
}

const BENCHES = {
  java: () => classBesideBaseline("java"),
  js: () => classBesideBaseline("js"),
  async python() {
    // The command on the PATH may be a version manager's script, which takes longer to start than Python does.
    python3 = (await run("python3", ["-c", "import sys; print(sys.executable)"])).output.trim();
    await classBesideBaseline("python");
  },
  async scale() {
    const peaks = [];
    const works = [CLASS_SIZE, 10 * CLASS_SIZE].map((size, index) => {
      writeChihiroClass(at(`scale${size}`), "js", size);
      return async () => {
        await grade(`scale${size}`, "chihiro", "--no-similarity");
        peaks[index] = Math.max(peaks[index] ?? 0, Math.round(Number(readFileSync(at("peak"), "utf8")) / 1024));
      };
    });
    const [small, large] = await medians(ROUNDS, ...works);
    report(
      "3,000 js, similarity apart",
      `${seconds(large)}, ${peaks[1]} MB; 300 take ${seconds(small)}, ${peaks[0]} MB; ${(large / small).toFixed(1)} times as long`,
    );
  },
  async test() {
    for (const language of ["js", "ts", "python", "java"]) writeChihiroClass(at(`one-${language}`), language, 1);
    writeChihiroClass(at("one-script"), "java", 1);
    const test = (language) => () =>
      mazegrade(["test", at(`one-${language}`, "student0000", SOLVERS[language].name), "--rubric", "chihiro"]);
    const script = () => courseScript("java", at("one-script", "student0000"), MAZES.slice(0, 5));
    const [bare, js, ts, python, java, baseline] = await medians(
      SHORT_ROUNDS,
      () => run(process.execPath, ["-e", "0"]),
      test("js"),
      test("ts"),
      test("python"),
      test("java"),
      script,
    );
    for (const [name, time] of Object.entries({ js, ts, python }))
      report(
        `test, one ${name} file`,
        `${seconds(time)}; node -e 0 ${bare.toFixed(3)} s; ${(time / bare).toFixed(1)} times as long`,
      );
    report(
      "test, one java file",
      `${seconds(java)}; baseline on the same 5 mazes ${seconds(baseline)}; ${(java / baseline).toFixed(2)} of it`,
    );
  },
  async large() {
    // The longest route there is: from the top-right corner all the way round, to the diagonal's last new cell.
    const rows = Array.from({ length: 500 }, (_, row) =>
      [..."-".repeat(500)].with(row === 0 ? 499 : 1, row === 0 ? "C" : row === 498 ? "H" : "-").join(""),
    );
    writeFileSync(at("large.txt"), `500\n${rows.join("\n")}\n`);
    for (const language of ["js", "java"]) {
      writeChihiroClass(at(`large-${language}`), language, 1);
      const solve = (maze) => () =>
        mazegrade(["run", at(`large-${language}`, "student0000", SOLVERS[language].name), maze]);
      const [small, large] = await medians(SHORT_ROUNDS, solve(MAZES[0]), solve(at("large.txt")));
      report(
        `one 500 by 500 maze, ${language}`,
        `${seconds(large)}; a small one ${seconds(small)}; ${seconds(large - small)} more`,
      );
    }
  },
  async doors() {
    writeDoorMazeClass(at("doors"), CLASS_SIZE);
    report("300 java door mazes", seconds((await medians(ROUNDS, () => grade("doors", "door-maze")))[0]));
  },
};

try {
  writeFileSync(
    at("peak.cjs"),
    `process.on("exit", () => require("fs").writeFileSync("peak", String(process.resourceUsage().maxRSS)));`,
  );
  // This also builds the Java harness, which a machine does once.
  console.log(`${cpus().length} cores of ${cpus()[0].model}\n${await mazegrade(["doctor"])}`);
  for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHES)) await BENCHES[name]();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
