// Times a marker's usual step in a real browser: tick an item, and have the next student on the screen.
// Build first. Usage: node bench/marking.mjs [students]
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { zipSync } from "fflate";
import { generatedClass } from "./independent-solutions.mjs";
import { BIN, launchChromium, scratchFolder } from "./measuring.mjs";

const SIZE = Number(process.argv[2] ?? 1000);
const SMALL_SIZE = 100;
const STEPS = 40;
/** Long enough for the app to start its regrade in the background, which the steps then have to share the machine with. */
const PAUSE_MS = 1200;

const browser = await launchChromium();
try {
  const small = await measure(SMALL_SIZE);
  console.log(`${((await measure(SIZE)) / small).toFixed(2)} times the median of the small class`);
} finally {
  await browser.close();
}

async function measure(size) {
  const cwd = scratchFolder();
  try {
    gradeClass(cwd, size);
    const app = spawn(process.execPath, [BIN, "review", "results", "--marker", "ta1"], {
      cwd,
      stdio: ["ignore", "pipe", "ignore"],
    });
    try {
      return await mark(String((await once(app.stdout, "data"))[0]).trim(), size, cwd);
    } finally {
      app.kill();
      await once(app, "exit");
    }
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function gradeClass(cwd, size) {
  const students = generatedClass({ size, faultyShare: 0.3 });
  const uploads = students.map(({ id, source }, index) => [
    `${id}_${10_000 + index}_${880_000 + index}_P6.js`,
    Buffer.from(source),
  ]);
  const rows = students.map(({ id }, index) => `${id},${10_000 + index},Lab,\n`);
  const tests = /^tests:.*?\n\n/ms
    .exec(readFileSync("rubrics/chihiro.yaml", "utf8"))[0]
    .replaceAll("../mazes", resolve("mazes"));
  writeFileSync(join(cwd, "class.zip"), zipSync(Object.fromEntries(uploads)));
  writeFileSync(join(cwd, "export.csv"), `Student,ID,Section,P6 (1)\nPoints Possible,,,110\n${rows.join("")}`);
  writeFileSync(join(cwd, "p6.yaml"), `extends: chihiro\n${tests}  - { id: style, points: 10, manual: Style }\n`);
  const command = "grade class.zip --rubric p6.yaml --gradebook export.csv --out results".split(" ");
  const run = spawnSync(process.execPath, [BIN, ...command], { cwd, encoding: "utf8" });
  if (run.status !== 0) throw new Error(run.stderr);
}

async function mark(address, size, cwd) {
  const ask = async (path, body) =>
    (await fetch(`${address}api/${path}`, body && { method: "POST", body: JSON.stringify(body) })).json();
  const { open } = await ask("overview");
  await ask("decide", {
    students: [],
    seen: [],
    steps: [{ do: "item", text: "no comments", marks: -2, test: "style" }],
  });
  // The marker's file is at its longest near the end, so all but the last students have marks and two comments already.
  const students = open.slice(0, -STEPS - 1);
  const seen = [];
  for (const id of students) seen.push(...(await ask(`student?id=${id}`)).seen);
  const comments = [1, 2].map((line) => ({
    do: "comment",
    file: "P6.js",
    line,
    source: "",
    note: "Say what this is for.",
  }));
  await ask("decide", { students, seen, steps: [{ do: "marks", test: "style", marks: 9 }, ...comments] });

  const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
  await page.goto(`${address}mark#id=${open.at(-STEPS - 1)}`);
  await page.locator(".code li").first().waitFor();
  const times = [];
  for (let step = 0; step < STEPS; step++) {
    await setTimeout(PAUSE_MS);
    times.push(await page.evaluate(timedStep));
  }
  const lastMs = performance.now();
  await page.getByText("are up to date").waitFor({ timeout: 300_000 });
  const followSeconds = ((performance.now() - lastMs) / 1000).toFixed(1);
  const marked = readFileSync(join(cwd, "results/gradebook.csv"), "utf8").trimEnd().split("\n").length - 2;
  if (marked !== size - 1) throw new Error(`The gradebook has ${marked} marks`);
  await page.close();
  const [median, high, most] = [0.5, 0.95, 1].map((share) =>
    Math.round(times.toSorted((a, b) => a - b)[Math.ceil(share * STEPS) - 1]),
  );
  console.log(
    `${size} students: median ${median} ms, 95% within ${high} ms, slowest ${most} ms. The files followed in ${followSeconds} s.`,
  );
  return median;
}

/** Runs in the page, from the first key until a frame with the next student has been drawn. */
async function timedStep() {
  const name = () => document.querySelector("h1").textContent;
  const [before, startMs] = [name(), performance.now()];
  for (const key of ["1", "n"]) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  while (name() === before) await new Promise(requestAnimationFrame);
  await new Promise((done) => requestAnimationFrame(() => window.setTimeout(done)));
  return performance.now() - startMs;
}
