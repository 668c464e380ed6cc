// Measures what a program that never ends costs. docs/speed.md has the figures.
// Usage: node bench/runaways.mjs
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { SOLVERS } from "./classes.mjs";
import { BARE_ENV, BIN, median, scratchFolder } from "./measuring.mjs";

const ROUNDS = 3;
const MANY_MAZES = 70;
const POLLS = "while (true) maze.getRow();";
const LOOPS = {
  java: {
    empty: "while (true);",
    "appends, in a loop that might end": 'String path = ""; while (!path.isEmpty() || args.length > 0) path += "L";',
    appends: 'String path = ""; while (true) path += "L";',
    "copies a list":
      "var all = new java.util.ArrayList<Integer>(); while (true) { all.add(1); all = new java.util.ArrayList<>(all); }",
  },
  js: {
    empty: "while (true);",
    "appends, in a loop that might end": 'let path = ""; while (path !== "done") path += "L";',
    appends: 'let path = ""; while (true) path += "L";',
    "copies a list": "let all = []; while (true) all = [...all, 1];",
  },
  python: {
    empty: "while True: pass",
    "appends, in a loop that might end": 'path = ""\n    while path != "done": path += "L"',
    appends: 'path = ""\n    while True: path += "L"',
    "copies a list": "all = []\n    while True: all = all + [1]",
  },
};
const WRAP = {
  java: (body) =>
    `public class P6 { public static void main(String[] args) { Maze maze = new Maze(args[0]); ${body} } }`,
  js: (body) => `export default function solve(maze) { ${body} }`,
  python: (body) => `def solve(maze):\n    ${body === POLLS ? "while True: maze.get_row()" : body}\n`,
};
const folder = scratchFolder();
const write = (name, content) => writeFileSync(join(folder, name), content);

function grade(language, source, rubric) {
  for (const name of ["class", "out"]) rmSync(join(folder, name), { recursive: true, force: true });
  mkdirSync(join(folder, "class/student01"), { recursive: true });
  write(`class/student01/${SOLVERS[language].name}`, source);
  const command = ["-r", resolve("bench/peak-memory.cjs"), BIN, "grade", "class", "--rubric", rubric, "--out", "out"];
  const startMs = performance.now();
  const run = spawnSync(process.execPath, command, { cwd: folder, env: BARE_ENV });
  if (run.status !== 0) throw new Error(String(run.stderr));
  const megabytes = Math.round(Number(readFileSync(join(folder, "peak"), "utf8")) / 1024);
  return { seconds: (performance.now() - startMs) / 1000, megabytes };
}

/** The loops take turns, so that a slow spell falls on all alike. */
function timeLoops(language) {
  const loops = Object.entries(LOOPS[language]);
  const rounds = Array.from({ length: ROUNDS }, () =>
    loops.map(([, body]) => grade(language, WRAP[language](body), "chihiro").seconds),
  );
  const secondsOf = (index) => median(rounds.map((round) => round[index]));
  for (const [index, [name]] of loops.entries())
    console.log(
      `${language}, ${name}: ${secondsOf(index).toFixed(2)} s, ${(secondsOf(index) / secondsOf(0)).toFixed(1)} times the empty loop`,
    );
}

function weighPolling(language) {
  const [correct, polling] = [SOLVERS[language].text, WRAP[language](POLLS)].map(
    (source) => grade(language, source, "many.yaml").megabytes,
  );
  console.log(
    `${language}, polls on ${MANY_MAZES} mazes: ${polling} MB, ${(polling / correct).toFixed(1)} times a correct program's ${correct} MB`,
  );
}

try {
  // Each has a name of its own, or one run would serve them all.
  const tests = Array.from({ length: MANY_MAZES }, (_, index) => {
    copyFileSync("mazes/chihiro/Maze1.txt", join(folder, `m${index}.txt`));
    return `  - { id: t${index}, points: 1, maze: m${index}.txt }\n`;
  });
  write("many.yaml", `extends: chihiro\ntests:\n${tests.join("")}`);
  for (const language of Object.keys(LOOPS)) {
    weighPolling(language);
    timeLoops(language);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
