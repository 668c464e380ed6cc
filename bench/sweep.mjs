// How long a student waits: for a full sweep, from a save to --watch's answer, and for the search behind a hidden failure.
// Build first. Usage: node bench/sweep.mjs
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Grader } from "../dist/index.js";

const ROUNDS = 3;
const BIN = "dist/mazegrade.cjs";
const env = { PATH: process.env.PATH, HOME: process.env.HOME };
const SOLVERS = {
  JavaScript: "fixtures/chihiro/correct-js/P6.js",
  Java: "fixtures/chihiro/correct-java/P6.java",
};

console.log(`Node ${process.versions.node}, ${cpus().length} x ${cpus()[0].model}; medians of ${ROUNDS}`);
for (const [language, solver] of Object.entries(SOLVERS)) {
  const folder = mkdtempSync(join(tmpdir(), "mazegrade-bench-"));
  const copy = join(folder, basename(solver));
  try {
    const text = readFileSync(solver, "utf8");
    const runMs = await medianMs(() => mazegrade("run", solver, "mazes/chihiro/Maze1.txt"));
    const sweepMs = await medianMs(() => {
      const { mazes, counterexample } = JSON.parse(mazegrade("sweep", solver, "--format", "json"));
      if (mazes !== 1480 || counterexample) throw new Error("The sweep did not try every maze");
    });
    console.log(`${language}: sweep of 1,480 mazes ${sweepMs} ms, ${(sweepMs / runMs).toFixed(1)} times one run`);
    console.log(`${language}: from a save to the answer of --watch ${await watchMs(copy, text)} ms`);
    console.log(`${language}: a search that finds nothing ${await searchMs(copy, text)} ms`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function mazegrade(...args) {
  return execFileSync(process.execPath, [BIN, ...args], { env, encoding: "utf8" });
}

async function watchMs(file, text) {
  writeFileSync(file, text);
  const child = spawn(process.execPath, [BIN, "test", file, "--rubric", "chihiro", "--watch"], { env });
  let answered;
  const answer = () =>
    new Promise((resolve) => {
      answered = resolve;
    });
  child.stdout.on("data", (chunk) => String(chunk).includes("Score: 60/60") && answered());
  await answer();
  const ms = await medianMs((round) => {
    writeFileSync(file, `${text}// save ${round}\n`);
    return answer();
  });
  child.kill();
  return ms;
}

/** The program fails on the largest hidden maze alone, so the search has to try all that it may. */
async function searchMs(file, text) {
  writeFileSync(file, text.replace("while (", "if (maze.getSize() == 53) return;\nwhile ("));
  const grader = await Grader.open("chihiro");
  const graded = await grader.grade(file, { final: true });
  const ms = await medianMs(async () => {
    if ((await grader.studentView(graded)).report.sweep?.counterexample !== null) throw new Error("No full search ran");
  });
  await grader.close();
  return ms;
}

async function medianMs(action) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await action(round);
    times.push(performance.now() - start);
  }
  return Math.round(times.sort((first, second) => first - second)[Math.floor(ROUNDS / 2)]);
}
