// Times the playground in a real browser, from the disk and with the network off, beside the command on the same work.
// Build first. Usage: node bench/playground.mjs [rubric]
import { spawnSync } from "node:child_process";
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BIN, launchChromium, median, scratchFolder } from "./measuring.mjs";

const RUBRIC = process.argv[2] ?? "chihiro";
const OPENINGS = 5;
const LATER_RUNS = 6;

const folder = scratchFolder();
try {
  for (const language of ["js", "ts", "python"]) await measure(language);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

async function measure(language) {
  const work = join("fixtures", RUBRIC, `correct-${language}`);
  const solution = join(
    work,
    readdirSync(work).find((name) => name !== "expected.json"),
  );
  const file = join(folder, language, "playground.html");
  spawnSync(process.execPath, [BIN, "handout", RUBRIC, "--language", language, "--out", join(folder, language)]);
  const [first, later, command] = [[], [], []];
  for (let round = 0; round < OPENINGS; round++) {
    const [opening, ...rest] = await timesInNewBrowser(file, solution);
    first.push(opening);
    later.push(...rest);
    const start = performance.now();
    spawnSync(process.execPath, [BIN, "test", solution, "--rubric", RUBRIC]);
    command.push(performance.now() - start);
  }
  const summary = (times) =>
    `${median(times).toFixed(0)} ms (slowest ${Math.max(...times).toFixed(0)}, ${(median(times) / median(command)).toFixed(2)} times the command)`;
  console.log(
    `${language}: ${(statSync(file).size / 1e6).toFixed(2)} MB, first verdict ${summary(first)}, later ones ${summary(later)}`,
  );
}

/** The first is from the start of loading, with the file opened and the button pressed at once. Each later one follows an edit. */
async function timesInNewBrowser(file, solution) {
  const browser = await launchChromium();
  try {
    const page = await (await browser.newContext({ offline: true })).newPage();
    await page.goto(pathToFileURL(file).href);
    await page.locator("input[type=file]").setInputFiles(solution);
    const times = [(await page.evaluate(run)).endMs];
    for (let count = 0; count < LATER_RUNS; count++) {
      await page.locator(".cm-content").press("Control+End");
      await page.keyboard.press("Enter");
      const { startMs, endMs } = await page.evaluate(run);
      times.push(endMs - startMs);
    }
    return times;
  } finally {
    await browser.close();
  }
}

/** Runs in the page, and ends with the frame that shows the score. */
async function run() {
  const frame = () => new Promise(requestAnimationFrame);
  const total = document.querySelector(".total");
  const startMs = performance.now();
  document.querySelector("header .primary").click();
  do await frame();
  while (total.textContent.endsWith("…"));
  if (total.textContent !== "Score: 60/60") throw new Error(total.textContent);
  return { startMs, endMs: performance.now() };
}
