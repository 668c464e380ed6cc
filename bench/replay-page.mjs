// Frames a second while the replay page plays a 100 by 100 maze. Build first. Usage: node bench/replay-page.mjs
import { execFileSync } from "node:child_process";
import { rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BIN, launchChromium, scratchFolder } from "./measuring.mjs";

const SIZE = 100;
const MEASURE_MS = 3000;

const folder = scratchFolder();
const [maze, trace, file] = ["maze.txt", "run.json", "page.html"].map((name) => join(folder, name));
const rows = Array.from({ length: SIZE }, (_row, row) =>
  Array.from({ length: SIZE }, (_, column) => cell(row, column)),
);
writeFileSync(maze, `${SIZE}\n${rows.map((row) => row.join("")).join("\n")}\n`);
for (const args of [
  ["run", "fixtures/chihiro/correct-js/P6.js", maze, "--trace", trace],
  ["replay", trace, "--out", file],
]) {
  execFileSync(process.execPath, [BIN, ...args], { stdio: "ignore" });
}
console.log(`The page has ${Math.round(statSync(file).size / 1000)} kB`);

const browser = await launchChromium();
for (const isCloseUp of [false, true]) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 } });
  await page.goto(pathToFileURL(file).href);
  await page.getByLabel("Close-up").setChecked(isCloseUp);
  await page.getByRole("slider").fill("200");
  const idle = await framesPerSecond(page);
  await page.getByLabel("Speed").selectOption("4");
  await page.getByRole("button", { name: "Play" }).click();
  console.log(
    `${isCloseUp ? "Close-up" : "Whole maze"}: ${await framesPerSecond(page)} frames a second, ${idle} paused`,
  );
  await page.close();
}
await browser.close();
rmSync(folder, { recursive: true });

/** Yubaba stands on a third of the cells that the route leaves free. */
function cell(row, column) {
  if (row === 0 && column === 1) return "C";
  if (row === SIZE - 2 && column === 1) return "H";
  const isOnRoute =
    Math.min(row, column) === 0 || Math.max(row, column) === SIZE - 1 || Math.abs(row + column - SIZE) < 3;
  return !isOnRoute && (row * 7 + column * 5) % 3 === 0 ? "Y" : "-";
}

function framesPerSecond(page) {
  return page.evaluate(async (ms) => {
    let frames = 0;
    for (const start = performance.now(); performance.now() - start < ms; frames++)
      await new Promise(requestAnimationFrame);
    return Math.round((frames * 1000) / ms);
  }, MEASURE_MS);
}
