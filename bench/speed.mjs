// Times mazegrade beside what course scripts do. docs/speed.md has the method and the figures.
// Usage: npm run bench [-- java js python runaways download regrade scale test large doors] [--rounds=3]
import { spawn } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import pLimit from "p-limit";
import { SOLVERS, writeChihiroClass, writeDoorMazeClass } from "./classes.mjs";
import { canvasClass, writeDownload } from "./downloads.mjs";
import { BARE_ENV, BIN, median, scratchFolder, timedMs } from "./measuring.mjs";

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
const folder = scratchFolder();
let python3;
const at = (...path) => join(folder, ...path);

function run(program, args, cwd = folder) {
  const child = spawn(program, args, { cwd, env: BARE_ENV, stdio: ["ignore", "pipe", "pipe"] });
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

const timedSeconds = async (work) => (await timedMs(work)) / 1000;

/** The median seconds of each piece of work. They take turns, so that a slow spell falls on all alike. */
async function medians(rounds, ...works) {
  const times = works.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) {
      rmSync(at("out"), { recursive: true, force: true });
      times[index].push(await timedSeconds(work));
    }
  }
  return times.map(median);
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
  mazegrade(["grade", name, "--rubric", rubric, "--out", "out", ...flags], ["-r", resolve("bench/peak-memory.cjs")]);
const report = (label, text) => console.log(`${label.padEnd(30)}${text}`);
const seconds = (value) => `${value.toFixed(value < 10 ? 2 : 1)} s`;

/** The median seconds and the highest peak of memory for grading each class, and the second as a ratio to the first. */
async function compareClasses(label, usual, other) {
  const peaks = [0, 0];
  const works = [usual, other].map((name, index) => async () => {
    await grade(name, "chihiro");
    peaks[index] = Math.max(peaks[index], Math.round(Number(readFileSync(at("peak"), "utf8")) / 1024));
  });
  const times = await medians(ROUNDS, ...works);
  const [first, second] = times.map((time, index) => `${seconds(time)}, ${peaks[index]} MB`);
  const ratio = ([before, after]) => (after / before).toFixed(2);
  report(label, `${second}; beside ${first}; ${ratio(times)} times the time, ${ratio(peaks)} times the memory`);
}

/** Each round grades into an empty folder, then again, and then with a new late penalty. */
async function regrade(label, download, ...flags) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rmSync(at("out"), { recursive: true, force: true });
    rounds.push([]);
    for (const percent of [20, 20, 30]) {
      writeFileSync(at("p6.yaml"), `extends: chihiro\ndeadline: { latePenaltyPercent: ${percent} }\n`);
      rounds[round].push(await timedSeconds(() => grade(download, "p6.yaml", ...flags)));
    }
  }
  const [first, ...later] = [0, 1, 2].map((index) => median(rounds.map((times) => times[index])));
  const [same, changed] = later.map((time) => `${seconds(time)}, ${(time / first).toFixed(2)} of it`);
  report(label, `first ${seconds(first)}; unchanged ${same}; with a new penalty ${changed}`);
}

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
  async runaways() {
    for (const language of ["js", "java"]) {
      writeChihiroClass(at(language), language, CLASS_SIZE);
      writeChihiroClass(at(`runaway-${language}`), language, CLASS_SIZE, { hasRunaways: true });
      await compareClasses(`300 ${language}, 30 never end`, language, `runaway-${language}`);
    }
  },
  async download() {
    for (const layout of ["zips", "folders"]) {
      await writeDownload(at("plain.zip"), CLASS_SIZE, { layout, isBulky: false });
      await writeDownload(at("bulky.zip"), CLASS_SIZE, { layout, isBulky: true });
      const gigabytes = (statSync(at("bulky.zip")).size / 2 ** 30).toFixed(1);
      await compareClasses(`${gigabytes} GB, of ${layout}`, "plain.zip", "bulky.zip");
    }
  },
  async regrade() {
    const { zip, gradebook } = canvasClass(CLASS_SIZE);
    writeFileSync(at("canvas.zip"), zip);
    writeFileSync(at("export.csv"), gradebook);
    await regrade("regrade, 300 js from Canvas", "canvas.zip", "--gradebook", "export.csv");
    writeChihiroClass(at("java"), "java", CLASS_SIZE);
    await regrade("regrade, 300 java", "java");
  },
  async scale() {
    writeChihiroClass(at("js"), "js", CLASS_SIZE);
    writeChihiroClass(at("large-class"), "js", 10 * CLASS_SIZE);
    await compareClasses("3,000 js", "js", "large-class");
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
  // This also builds the Java harness, which a machine does once.
  console.log(`${cpus().length} cores of ${cpus()[0].model}\n${await mazegrade(["doctor"])}`);
  for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHES)) await BENCHES[name]();
} finally {
  rmSync(folder, { recursive: true, force: true });
}
