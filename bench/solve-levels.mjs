// Runs `mazegrade solve` on each level of a file, in a process of its own, at 10 seconds and 1 GB a level.
// Each solution is replayed by the few rules below, which share nothing with the engine.
// Usage: node bench/solve-levels.mjs <XSB file> [level ...]
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { BIN } from "./measuring.mjs";

const [SECONDS, MEMORY_MB] = [10, 1024];
const REPORT_MEMORY = `data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))`;

const [file, ...only] = process.argv.slice(2);
if (!file) {
  console.error("Usage: node bench/solve-levels.mjs <XSB file> [level ...]");
  process.exit(2);
}
const levels = `${readFileSync(file, "utf8").replaceAll("\r", "")}\n`.match(/(^[-_ ]*#[-_ #@+$*.]*\n)+/gm) ?? [];
const numbers = only.length > 0 ? only.map(Number) : levels.map((_, index) => index + 1);
const results = numbers.map((number) => {
  const limits = ["--time-limit", SECONDS, "--memory-limit", MEMORY_MB];
  const args = ["--import", REPORT_MEMORY, BIN, "solve", file, "--level", number, ...limits, "--format", "json"];
  const started = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args.map(String), { encoding: "utf8", env: {} });
  const [seconds, memoryMb] = [(performance.now() - started) / 1000, Number(stderr) / 1024];
  if (stdout === "") throw new Error(stderr);
  const [{ status, solution }] = JSON.parse(stdout).levels;
  if (status === "solved" && !wins(levels[number - 1], solution)) throw new Error(`Level ${number}: a wrong solution`);
  const counts = status === "solved" && seconds <= SECONDS && memoryMb <= MEMORY_MB;
  if (!counts || seconds > 1 || only.length > 0) {
    const outcome = solution ? `${solution.length} moves` : status;
    console.log(`level ${number}: ${outcome}, ${seconds.toFixed(1)} s, ${Math.round(memoryMb)} MB`);
  }
  return { counts, seconds, memoryMb, moves: solution?.length ?? 0 };
});

const solved = results.filter(({ counts }) => counts);
console.log(`${solved.length} of ${results.length} solved within ${SECONDS} s and ${MEMORY_MB} MB, start-up included`);
console.log(`${solved.filter(({ seconds }) => seconds <= 1).length} within 1 s`);
console.log(`${solved.reduce((sum, { moves }) => sum + moves, 0)} moves in all`);
console.log(`most memory: ${Math.round(Math.max(...results.map(({ memoryMb }) => memoryMb)))} MB`);

function wins(text, solution) {
  const WIDTH = 200;
  const cells = [...text.replace(/.*\n/g, (row) => row.trimEnd().padEnd(WIDTH))];
  const boxes = new Set(cells.flatMap((symbol, cell) => ("$*".includes(symbol) ? [cell] : [])));
  let player = cells.findIndex((symbol) => "@+".includes(symbol));
  for (const letter of solution) {
    const step = { l: -1, r: 1, u: -WIDTH, d: WIDTH }[letter.toLowerCase()];
    player += step;
    const isPush = boxes.delete(player);
    if (cells[player] === "#" || isPush !== letter < "a") return false;
    if (isPush && (cells[player + step] === "#" || boxes.has(player + step))) return false;
    if (isPush) boxes.add(player + step);
  }
  return [...boxes].every((cell) => ".*+".includes(cells[cell]));
}
