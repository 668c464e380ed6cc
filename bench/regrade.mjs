// Times `grade` on a generated Canvas download: a first run, an unchanged regrade, and one with a new deadline.
// Usage: node bench/regrade.mjs [students] [more flags for grade]
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { zipSync } from "fflate";
import { generatedClass } from "./independent-solutions.mjs";

const [size = "300", ...flags] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "mazegrade-bench-"));
const write = (name, content) => writeFileSync(join(folder, name), content);
const students = generatedClass({ size: Number(size), copies: 5, faultyShare: 0.3 });
const uploads = students.map(({ id, source }, index) => [
  `${id}_${index % 10 === 0 ? "LATE_" : ""}${10_000 + index}_${880_000 + index}_P6.js`,
  Buffer.from(source),
]);
const rows = students.map(({ id }, index) => `${id},${10_000 + index},Lab,\n`);
write("submissions.zip", zipSync(Object.fromEntries(uploads)));
write("export.csv", `Student,ID,Section,P6 (1)\nPoints Possible,,,100\n${rows.join("")}`);
write("peak.cjs", 'process.on("exit", () => console.error("peak kB", process.resourceUsage().maxRSS));');

try {
  const first = timed("first run", 20);
  timed("unchanged regrade", 20, first);
  timed("new late penalty", 30, first);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

function timed(label, penaltyPercent, baselineSeconds) {
  write("p6.yaml", `extends: chihiro\ndeadline: { latePenaltyPercent: ${penaltyPercent} }\n`);
  const command = `grade submissions.zip --rubric p6.yaml --gradebook export.csv --out results`.split(" ");
  const startMs = performance.now();
  const run = spawnSync(process.execPath, ["-r", "./peak.cjs", resolve("dist/mazegrade.cjs"), ...command, ...flags], {
    cwd: folder,
    env: { PATH: process.env.PATH },
    encoding: "utf8",
  });
  const seconds = (performance.now() - startMs) / 1000;
  if (run.status !== 0) throw new Error(run.stderr);
  const megabytes = Math.round(Number([...run.stderr.matchAll(/peak kB (\d+)/g)].at(-1)[1]) / 1024);
  const ratio = baselineSeconds ? `, ${(seconds / baselineSeconds).toFixed(2)} of the first run` : "";
  console.log(`${label}: ${seconds.toFixed(2)} s${ratio}, peak ${megabytes} MB. ${/^Graded.*/m.exec(run.stdout)}`);
  return seconds;
}
