// How long a student waits: for the search behind a hidden failure, for a sweep, and from a save to --watch's answer.
// Build first. Usage: node bench/sweep.mjs
import { execFileSync, spawn } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { Grader } from "../dist/index.js";
import { BARE_ENV, BIN, median, scratchFolder, timedMs } from "./measuring.mjs";

const ROUNDS = 3;
const SOLVERS = {
  chihiro: ["Maze1.txt", "correct-js/P6.js", "correct-java/P6.java"],
  "door-agent": ["Doors1.txt", "shortest-way-ts/Agent.ts", "shortest-way-java/Agent.java"],
  apples: ["puzzle1.maz", "correct-js/Solver.js", "correct-java/Solver.java"],
  snake: ["Lawn1.txt", "correct-js/Snake.js", "correct-java/Snake.java"],
  "wall-follower": ["Walls1.txt", "correct-js/Robot.js", "correct-java/Robot.java"],
  "path-finder": ["Paths1.txt", "correct-js/PathFinder.js", "correct-java/PathFinder.java"],
};

console.log(`Node ${process.versions.node}, ${cpus().length} x ${cpus()[0].model}; medians of ${ROUNDS}`);
for (const [rubric, [maze, ...paths]] of Object.entries(SOLVERS)) {
  for (const solver of paths.map((path) => join("fixtures", rubric, path))) {
    const runMs = await medianMs(() =>
      timedMs(() => mazegrade("run", solver, join("mazes", rubric, maze), "--rubric", rubric)),
    );
    const describe = (ms) => `${ms} ms, ${(ms / runMs).toFixed(1)} times one run`;
    let mazes;
    const searchMs = await medianMs(() => search(rubric, solver, (count) => (mazes = count)));
    console.log(`${rubric}, ${basename(solver)}: a search that finds nothing in ${mazes} mazes ${describe(searchMs)}`);
    const sweepMs = await medianMs(() =>
      timedMs(() => {
        mazes = JSON.parse(mazegrade("sweep", solver, "--rubric", rubric, "--format", "json")).mazes;
      }),
    );
    console.log(`${rubric}, ${basename(solver)}: a sweep of ${mazes} mazes ${describe(sweepMs)}`);
    if (rubric === "chihiro")
      console.log(`${basename(solver)}: from a save to the answer of --watch ${await watchMs(solver)} ms`);
  }
}

/** It throws unless the exit code is 0, so a sweep that finds a maze ends the benchmark. */
function mazegrade(...args) {
  return execFileSync(process.execPath, [BIN, ...args], { env: BARE_ENV, encoding: "utf8", stdio: "pipe" });
}

/**
 * A right program is told that it failed the last hidden test, so the search has to try all that it may. The rubric is
 * opened afresh, since only the first student of a class waits for the mazes to be made.
 */
async function search(rubric, solver, onDone) {
  const grader = await Grader.open(rubric);
  const { report, ...graded } = await grader.grade(solver, { final: true });
  const failed = { ...report, tests: report.tests.with(-1, { ...report.tests.at(-1), status: "failed", score: 0 }) };
  const ms = await timedMs(async () => {
    const { sweep } = (await grader.studentView({ ...graded, report: failed, rawReport: failed })).report;
    if (sweep?.counterexample !== null) throw new Error("No full search ran");
    onDone(sweep.mazes);
  });
  await grader.close();
  return ms;
}

async function watchMs(solver) {
  const folder = scratchFolder();
  const [file, text] = [join(folder, basename(solver)), readFileSync(solver, "utf8")];
  writeFileSync(file, text);
  const child = spawn(process.execPath, [BIN, "test", file, "--rubric", "chihiro", "--watch"], { env: BARE_ENV });
  let answered;
  const answer = () =>
    new Promise((resolve) => {
      answered = resolve;
    });
  child.stdout.on("data", (chunk) => String(chunk).includes("Score: 60/60") && answered());
  await answer();
  const ms = await medianMs((round) =>
    timedMs(() => {
      writeFileSync(file, `${text}// save ${round}\n`);
      return answer();
    }),
  );
  child.kill();
  rmSync(folder, { recursive: true });
  return ms;
}

async function medianMs(measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await measure(round));
  return Math.round(median(times));
}
