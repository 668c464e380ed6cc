import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { ProgramRunner } from "../../src/grader/program-runner.js";
import { javascript } from "../../src/languages/javascript/language.js";
import { WORLDS } from "../../src/maze-api/worlds.js";
import { DEFAULT_LIMITS } from "../../src/sandbox/limits.js";
import { openPage } from "../support/browser.js";
import { mazegrade } from "../support/cli.js";
import { CORRECT, SAMPLE_MAZE, sandbox } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { type Files, scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";
import { correctAfter, HOSTILE_FILE, HOSTILE_WORK } from "../support/solvers.js";

const PATIENCE = { timeout: 60_000 };
const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 3, isMobile: true, hasTouch: true };

async function reportPage(files: Files, ...flags: string[]) {
  const cwd = scratch(files);
  await mazegrade(["test", "--rubric", "chihiro", "--format", "html", "--out", "page.html", ...flags], { cwd });
  return join(cwd, "page.html");
}

async function runPage(solver: string, maze: string) {
  const cwd = scratch({ "solver.js": solver, "maze.txt": maze });
  await mazegrade(["run", "solver.js", "maze.txt", "--trace", "run.json"], { cwd });
  expect(await mazegrade(["replay", "run.json", "--out", "page.html"], { cwd })).toMatchObject({ exitCode: 0 });
  return join(cwd, "page.html");
}

/** A real run in any world, with one move called the mistake. */
async function pageBlaming(move: number, solver: string, world: string, text: string) {
  const sources = [{ path: "solver.js", text: solver }] as const;
  const runner = new ProgramRunner({ language: "js", required: sources, others: [], world }, javascript, { sandbox });
  const trace = await runner.run({
    maze: { world, name: "maze.txt", text },
    input: "",
    seed: 1,
    limits: DEFAULT_LIMITS,
  });
  const cwd = scratch({
    "run.json": JSON.stringify({ ...trace, sources, findings: [{ code: "wrong", message: "Wrong.", move }] }),
  });
  await mazegrade(["replay", "run.json", "--out", "page.html"], { cwd });
  return join(cwd, "page.html");
}

const caption = (page: Page) => page.getByRole("status").innerText();
const litLine = async (page: Page) => (await page.locator(".code [aria-current]").innerText()).trim();
const picture = (page: Page) =>
  page.locator(".stage > canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

const TALKS_AND_STRAYS = `export function solve(maze) {
  for (const way of ["Left", "Left", "Up", "Up"]) {
    console.log("going", way);
    if (way === "Left") maze.moveLeft();
    else maze.moveUp();
    maze.isDone();
  }
}`;

const WORLD_SAMPLES: Record<string, { maze: string; ways: string[]; second: string; legend: string }> = {
  chihiro: {
    maze: "3\nH-C\n-Y-\n---\n",
    ways: ["Left", "Left", "Down"],
    second: "left, to row 0, column 0",
    legend: "Yubaba",
  },
  grid: {
    maze: "S.#\n#.G\n",
    ways: ["Right", "Right", "Down"],
    second: "right, but the way is blocked",
    legend: "blocked try",
  },
  doors: {
    maze: `${["ULLL", "LULL", "LLLU", "LLUL", "UUUL", "UULU", "ULUL", "ULLU", "ULLL"]
      .map(
        (doors, index) =>
          `Tile (${Math.floor(index / 3)}, ${index % 3}) (N, S, E, W) status: (${[...doors].join(", ")}).`,
      )
      .join("\n")}\nThere are 3 rows and columns in the Maze. Start is at (0, 1), and Goal is at (2, 1).\n`,
    ways: ["Down", "Left", "Down", "Up"],
    second: "left, but the way is blocked",
    legend: "one way only",
  },
  apples: {
    maze: "######\n#@O +#\n#    #\n######\n",
    ways: ["Right", "Right", "Down"],
    second: "right, to row 1, column 3",
    legend: "storage place",
  },
};

describeWith("chromium", "the replay page", () => {
  test.each(WORLDS.map(({ name }) => name))("steps through a failing run in the %s world", SOAK, async (world) => {
    const { maze, ways, second, legend } = WORLD_SAMPLES[world];
    const lines = ways.map((way) => `maze.move${way}();`);
    const file = await pageBlaming(ways.length, `export function solve(maze) {\n${lines.join("\n")}\n}`, world, maze);
    const { page, problems } = await openPage(file, { reducedMotion: "reduce" });
    expect(await caption(page)).toContain(`Move ${ways.length} of ${ways.length}`);
    expect(await page.getByLabel("Legend").innerText()).toContain(legend);
    const atMistake = await picture(page);
    await page.keyboard.press("Home");
    expect(await picture(page)).not.toBe(atMistake);
    for (const [index, line] of lines.entries()) {
      await page.getByRole("button", { name: "Step forward" }).click();
      expect(await litLine(page)).toBe(line);
      if (index === 1) expect(await caption(page)).toContain(second);
    }
    expect(await picture(page)).toBe(atMistake);
    expect(problems).toEqual([]);
  });

  test("opens at the first mistake, and keeps board, code and prints in step by keyboard", async () => {
    const { page, problems } = await openPage(await runPage(TALKS_AND_STRAYS, SAMPLE_MAZE), {
      reducedMotion: "reduce",
    });
    const output = () => page.getByLabel("Output").textContent();
    expect(await caption(page)).toBe("Move 3 of 4: up, to row 1, column 2");
    expect(await litLine(page)).toBe("else maze.moveUp();");
    expect(await output()).toBe("going Left\ngoing Left\ngoing Up\n");
    const atMistake = await picture(page);

    await page.keyboard.press("ArrowLeft");
    expect(await litLine(page)).toContain("maze.moveLeft();");
    expect(await output()).toBe("going Left\ngoing Left\n");
    expect(await picture(page)).not.toBe(atMistake);
    await page.keyboard.press("End");
    expect(await caption(page)).toBe("End: Chihiro moved up and met Yubaba at row 0, column 2.");
    await page.keyboard.press("Home");
    expect(await output()).toBe("");
    await page.keyboard.press("m");
    expect(await picture(page)).toBe(atMistake);

    await page.getByLabel("Required route").uncheck();
    expect(await picture(page)).not.toBe(atMistake);
    await page.getByLabel("Stop at every call").check();
    await page.keyboard.press("ArrowRight");
    expect([await caption(page), await litLine(page)]).toEqual(["isDone() gives false", "maze.isDone();"]);
    expect(problems).toEqual([]);
  });

  test("plays up to the mistake and stops there, pauses, and follows the scrubber", SOAK, async () => {
    const { page } = await openPage(await runPage(TALKS_AND_STRAYS, SAMPLE_MAZE));
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.keyboard.press("Space");
    await page.clock.runFor(300);
    await page.getByRole("button", { name: "Pause" }).click();
    await page.clock.runFor(5000);
    expect(await caption(page)).toContain("Move 1 of 4");
    await page.getByRole("button", { name: "Play" }).click();
    await page.clock.runFor(5000);
    expect(await caption(page)).toContain("Move 3 of 4");
    await page.getByRole("slider").fill("2");
    expect(await caption(page)).toContain("Move 2 of 4");
  });

  test("holds a whole report in under 200 kB, and a link opens one test", SOAK, async () => {
    const file = await reportPage({ "P6.ts": readFileSync("fixtures/chihiro/swaps-diagonal-moves/P6.ts") }, "--final");
    expect(statSync(file).size).toBeLessThan(200_000);
    const { page, problems } = await openPage(file);
    expect(await page.locator("header").innerText()).toContain("Score: 50/100");
    expect(await page.locator("h2").innerText()).toContain("Maze1.txt Failed, 0/10");
    expect(await page.getByRole("navigation").getByRole("img", { name: "Failed" }).count()).toBe(5);
    await page.goto(`${page.url()}#test9`);
    await page.reload();
    expect(await caption(page)).toContain("Move 145 of");
    await page.getByRole("link", { name: /test2/ }).click();
    await expect.poll(() => caption(page), PATIENCE).toContain("Start, at");
    expect(problems).toEqual([]);
  });

  test("for a student, opens on the smallest failing maze and has no replay of a hidden one", SOAK, async () => {
    const work = { "P6.ts": correctAfter("if (last > 11) return;") };
    const file = await reportPage(work, "--final", "--as-student");
    expect(readFileSync(file, "utf8")).not.toMatch(/Maze[6-9]/);
    const { page, problems } = await openPage(file);
    expect(await page.locator("h2").innerText()).toBe("The smallest failing maze");
    expect(await page.locator(".stage > canvas").getAttribute("aria-label")).toContain("13 rows");
    await page.getByRole("link", { name: /test9/ }).click();
    await expect.poll(() => page.locator("main").innerText(), PATIENCE).toContain("This test is hidden");
    expect(await page.locator("canvas").count()).toBe(0);
    expect(problems).toEqual([]);
  });

  test("shows a student's markup as text, and no file that the program did not use", SOAK, async () => {
    const file = await reportPage({ ...HOSTILE_WORK, "diary.js": "// dear diary" });
    expect(readFileSync(file, "utf8")).not.toContain("dear diary");
    const { page, problems } = await openPage(file);
    expect(await page.getByLabel("Output").textContent()).toMatch(/^\\x1b\[2J.*<\/script><img src=x/s);
    expect(await page.locator(".source h3").innerText()).toBe(`${HOSTILE_FILE}, line 2`);
    expect(await page.locator("img, i, owned").count()).toBe(0);
    expect(problems).toEqual([]);
  });

  test("lights the line of a compile error", SOAK, async () => {
    const { page, problems } = await openPage(await reportPage({ "P6.js": "const a = 1;\nconst = 2;\n" }));
    expect([await litLine(page), problems]).toEqual(["const = 2;", []]);
  });

  test("fits a phone at 100 by 100, sharp and by touch, and follows the dark scheme", SOAK, async () => {
    const rows = Array.from({ length: 100 }, (_, row) => `${row === 50 ? "-C" : "--"}${"-".repeat(98)}`);
    const maze = `100\n${rows.with(0, `${"-".repeat(99)}H`).join("\n")}\n`;
    const solver = CORRECT.js.replace("moveUp", "moveLeft");
    const { page, problems } = await openPage(await runPage(solver, maze), { ...PHONE, reducedMotion: "reduce" });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const board = page.locator(".stage > canvas");
    expect(await board.evaluate((canvas: HTMLCanvasElement) => canvas.width / canvas.clientWidth)).toBe(3);
    await page.getByRole("button", { name: "Step back" }).tap();
    expect(await caption(page)).toContain("right, to row 99, column 99");
    const closeUp = await picture(page);
    await page.getByLabel("Close-up").tap();
    const light = await picture(page);
    expect(light).not.toBe(closeUp);
    await page.emulateMedia({ colorScheme: "dark" });
    await expect.poll(async () => (await picture(page)) === light, PATIENCE).toBe(false);
    expect(problems).toEqual([]);
  });

  test("steps through the prints of a run that has no maze", SOAK, async () => {
    const kept = JSON.parse(readFileSync(resolve("test/stored/trace-v1.json"), "utf8"));
    const events = kept.events.filter(({ kind }) => kind === "print");
    const findings = [{ code: "wrong-tile", message: "A tile is missing.", drawing: ["+---+", "| S |"] }];
    const cwd = scratch({ "t.json": JSON.stringify({ ...kept, maze: undefined, route: undefined, events, findings }) });
    await mazegrade(["replay", "t.json", "--out", "page.html"], { cwd });
    const { page, problems } = await openPage(join(cwd, "page.html"));
    expect(await page.locator(".finding pre").innerText()).toBe("+---+\n| S |");
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowRight");
    expect(await page.getByLabel("Output").textContent()).toBe("Maze name: Maze1.txt\n");
    expect(problems).toEqual([]);
  });
});

describeWith(["chromium", "jdk"], "the page of a failing example", () => {
  test.each([
    ["apples", "pushes-two-apples"],
    ["door-agent", "ignores-one-way-doors"],
    ["door-maze", "hard-codes-start"],
  ])("for %s is under 200 kB, and each of its tests opens", SOAK, async (rubric, fixture) => {
    const file = join(scratch(), "page.html");
    const flags = ["--rubric", rubric, "--final", "--format", "html", "--out", file];
    expect(await mazegrade(["test", join("fixtures", rubric, fixture), ...flags])).toMatchObject({ exitCode: 1 });
    expect(statSync(file).size).toBeLessThan(200_000);
    const { page, problems } = await openPage(file);
    expect(await page.locator("h2").innerText()).toContain("Failed");
    const opening = await caption(page);
    await page.keyboard.press("ArrowLeft");
    expect(await caption(page)).not.toBe(opening);
    for (const link of await page.getByRole("navigation").getByRole("link").all()) {
      await link.click();
      await expect.poll(() => link.getAttribute("aria-current"), PATIENCE).toBe("true");
    }
    expect(problems).toEqual([]);
  });
});
