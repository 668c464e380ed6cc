import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { ProgramRunner } from "../../src/grader/program-runner.js";
import type { Finding } from "../../src/grader/report.js";
import { javascript } from "../../src/languages/javascript/language.js";
import { WORLDS } from "../../src/maze-api/worlds.js";
import { DEFAULT_LIMITS } from "../../src/sandbox/limits.js";
import { openPage } from "../support/browser.js";
import { mazegrade } from "../support/cli.js";
import { CORRECT, SAMPLE_MAZE, sandbox } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { javaMain } from "../support/running.js";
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

/** A real run in any world, with findings that are made up. */
async function pageBlaming(blamed: Partial<Finding>[], solver: string, world: string, text: string) {
  const sources = [{ path: "solver.js", text: solver }] as const;
  const runner = new ProgramRunner({ language: "js", required: sources, others: [], world }, javascript, { sandbox });
  const trace = await runner.run({
    maze: { world, name: "maze.txt", text },
    input: "",
    seed: 1,
    limits: DEFAULT_LIMITS,
  });
  const cwd = scratch({
    "run.json": JSON.stringify({
      ...trace,
      sources,
      findings: blamed.map((own) => ({ code: "wrong", message: "Wrong.", ...own })),
    }),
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
    const file = await pageBlaming(
      [{ move: ways.length }],
      `export function solve(maze) {\n${lines.join("\n")}\n}`,
      world,
      maze,
    );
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

const codeOf = (page: Page) => page.getByLabel("Your code");
const callerLines = async (page: Page) =>
  (await page.locator(".code .caller").allInnerTexts()).map((text) => text.trim());
const fileTabs = (page: Page) => page.getByLabel("Your files").getByRole("button");

const SEVERAL_FILES = {
  "P6.ts": `import { left, up } from "./legs.js";
import { TURNS } from "./settings.mjs";
import type { Count } from "./types.js";
export function solve(maze: Maze): void {
  const turns = <Count>TURNS; // <b>twice</b>
  for (let turn = 0; turn < turns; turn++) left(maze);
  up(maze);
}`,
  "legs.ts":
    "export const left = (maze: Maze) => [maze.moveLeft(), maze.isDone()];\nexport const up = (maze: Maze) => maze.moveUp();",
  "settings.mjs": "export const TURNS = 2;",
  "types.ts": "export type Count = number;",
  "neighbour.ts": "// dear diary",
};

describeWith("chromium", "the code in the replay page", () => {
  test("has each file of the program to choose, and marks a move's caller in another file", SOAK, async () => {
    const file = await reportPage(SEVERAL_FILES, "P6.ts");
    expect(readFileSync(file, "utf8")).not.toContain("dear diary");
    const { page, problems } = await openPage(file);
    expect(await fileTabs(page).allInnerTexts()).toEqual(["P6.ts", "legs.ts", "settings.mjs", "types.ts"]);
    expect(await litLine(page)).toContain("maze.moveUp()");
    expect(await page.locator(".finding").innerText()).toContain("called from P6.ts:7");
    await page.getByRole("button", { name: "called from P6.ts, line 7" }).click();
    expect(await callerLines(page)).toEqual(["up(maze);"]);
    await page.keyboard.press("ArrowLeft");
    expect(await callerLines(page)).toEqual([expect.stringContaining("left(maze);")]);
    await fileTabs(page).getByText("settings.mjs").click();
    expect(await codeOf(page).locator(".keyword").allInnerTexts()).toEqual(["export", "const"]);
    await page.keyboard.press("ArrowLeft");
    expect(await litLine(page)).toContain("maze.moveLeft()");
    expect(problems).toEqual([]);
  });

  test.each(["light", "dark"] as const)(
    "keeps its text, in colours that can be read in %s",
    SOAK,
    async (colorScheme) => {
      const text = 'export function solve(maze) {\r\n  /* \u001b <b>a\r\n  b</b> */ maze.moveUp("😀", 12); // c\r\n}';
      const { page } = await openPage(await runPage(text, SAMPLE_MAZE), { colorScheme });
      expect(await codeOf(page).locator("li").allTextContents()).toEqual(text.replace("\u001b", "\\x1b").split("\r\n"));
      const words = async (kind: string) => (await codeOf(page).locator(`.${kind}`).allTextContents()).join("");
      expect(await Promise.all(["keyword", "string", "class", "property", "comment"].map(words))).toEqual([
        "exportfunction",
        '"😀"',
        "12",
        "moveUp",
        "/* \\x1b <b>a  b</b> */// c",
      ]);
      const colours = () =>
        codeOf(page)
          .locator("span")
          .evaluateAll((spans) =>
            spans.map((span) =>
              [span, span.closest("[aria-current]") ?? span.closest(".panel") ?? span].map((one, index) =>
                index === 0 ? getComputedStyle(one).color : getComputedStyle(one).backgroundColor,
              ),
            ),
          );
      const atMistake = await colours();
      await page.keyboard.press("End");
      await page.keyboard.press("Home");
      await page.keyboard.press("ArrowRight");
      expect(new Set(atMistake.map(([ink]) => ink)).size).toBe(5);
      for (const [ink, paper] of [...atMistake, ...(await colours())])
        expect(contrast(ink, paper)).toBeGreaterThan(4.5);
    },
  );
});

/** As WCAG defines it. */
function contrast(...colours: string[]) {
  const [darker, lighter] = colours
    .map((colour) => {
      const [red, green, blue] = (colour.match(/\d+/g) ?? []).map(
        (part) => ((Number(part) / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    })
    .sort((a, b) => a - b);
  return lighter / darker;
}

describeWith(["chromium", "jdk"], "the Java code in the replay page", () => {
  test("is coloured, has a class that never calls the maze but no neighbour, and marks the caller", SOAK, async () => {
    const files = {
      ...javaMain(
        "for (int turn = 0; turn < Rules.TURNS; turn++)\nstep(new Maze(args[0]));",
        "static void step(Maze maze) { maze.moveUp(); }",
      ),
      "Rules.java": "class Rules { static final int TURNS = 1; }",
      "Other.java": "class Other {} // dear diary",
    };
    const file = await reportPage(files, "P6.java");
    expect(readFileSync(file, "utf8")).not.toContain("dear diary");
    const { page } = await openPage(file);
    expect(await fileTabs(page).allInnerTexts()).toEqual(["P6.java", "Rules.java"]);
    expect(await page.locator(".code [aria-current] .keyword").innerText()).toBe("static");
    expect(await page.locator(".source .heading").innerText()).toMatch(/^P6.java, line 6\s+called from line 4$/);
    expect(await callerLines(page)).toEqual(["step(new Maze(args[0]));"]);
  });
});

describeWith("chromium", "the keys of the replay page", () => {
  const controls = (page: Page) => [
    page.getByRole("button", { name: "To the end" }),
    page.getByLabel("Speed"),
    page.getByLabel("Required route"),
    page.getByText("Required route", { exact: true }),
    page.getByRole("slider"),
    codeOf(page),
    page.getByLabel("Output"),
    page.locator("summary"),
  ];

  test.each(["click", "tap"] as const)("all work after a %s on any control", SOAK, async (touch) => {
    const { page } = await openPage(await runPage(TALKS_AND_STRAYS, SAMPLE_MAZE), { hasTouch: true });
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const captions = { Home: "Start", ArrowRight: "Move 1", End: "End", ArrowLeft: "Move 4", m: "Move 3" };
    for (const control of controls(page)) {
      for (const [key, expected] of [...Object.entries(captions), ["Space", ""]]) {
        const before = await page.getByRole("slider").inputValue();
        await control[touch]();
        // This closes the menu, and puts back a replay that the control has moved.
        if (await page.locator("select:open").count()) await page.keyboard.press("Escape");
        await page.getByRole("slider").evaluate((slider: HTMLInputElement, value) => {
          Object.assign(slider, { value }).dispatchEvent(new Event("input"));
        }, before);
        await page.keyboard.press(key);
        expect(await caption(page)).toContain(expected);
      }
      await page.getByRole("button", { name: "Pause" }).click({ timeout: 10_000 });
    }
  });

  test("are left to a control that was reached by keyboard, even one that was clicked before", SOAK, async () => {
    const { page } = await openPage(await runPage(TALKS_AND_STRAYS, SAMPLE_MAZE));
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.getByRole("button", { name: "To the end" }).click();
    await press("Home", "Tab", "End");
    expect([await page.getByLabel("Speed").inputValue(), await caption(page)]).toEqual([
      "64",
      expect.stringContaining("Start"),
    ]);
    await press("Shift+Tab", "Space");
    expect(await caption(page)).toContain("End");
    await press("Tab", "Tab", "Tab", "Space");
    expect(await page.getByLabel("Stop at every call").isChecked()).toBe(true);
  });
});

describeWith("chromium", "the layout of the replay page", () => {
  const isInView = (page: Page, selector: string) =>
    page.locator(selector).evaluate((shown) => {
      const { top, bottom, right, height } = shown.getBoundingClientRect();
      return height > 0 && top > -1 && bottom <= innerHeight && right <= innerWidth;
    });

  test("on a laptop opens with the board and the buttons in view, whatever the finding's length", SOAK, async () => {
    const file = join(scratch(), "page.html");
    const flags = ["--rubric", "path-finder", "--format", "html", "--out", file];
    await mazegrade(["test", "fixtures/path-finder/correct-js", ...flags]);
    const long = JSON.stringify([{ code: "wrong", message: "A line.\n".repeat(14), hint: "try again." }]);
    writeFileSync(file, readFileSync(file, "utf8").replaceAll('"findings":[],"run"', `"findings":${long},"run"`));
    const { page } = await openPage(file, { viewport: { width: 1366, height: 650 } });
    expect(await page.locator(".parts li").count()).toBe(3);
    for (const part of [".finding", ".stage > canvas", ".buttons"]) expect(await isInView(page, part), part).toBe(true);
    expect((await page.locator(".stage > canvas").boundingBox())?.height).toBeGreaterThan(250);
  });

  test.each([
    [390, 664],
    [360, 640],
  ])("on a phone of %i by %i has the marks, and the newest print with the board", SOAK, async (width, height) => {
    const { page } = await openPage(await reportPage({ "P6.js": TALKS_AND_STRAYS }), {
      ...PHONE,
      viewport: { width, height },
    });
    expect(await page.getByRole("link", { name: /test1/ }).innerText()).toContain("0/10");
    await page.locator(".stage > canvas").evaluate((board) => board.scrollIntoView());
    for (const part of [".stage > canvas", ".buttons", ".output"]) expect(await isInView(page, part), part).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
});

describeWith("chromium", "a shortest way in the replay page", () => {
  const MAZE = "S..\n...\n..G\n";
  const SOLVER = `export function solve(maze) {\n${["Right", "Left", "Down", "Up", "Down"].map((way) => `maze.move${way}();`).join("\n")}\n}`;
  const open = async (...findings: Partial<Finding>[]) =>
    (await openPage(await pageBlaming(findings, SOLVER, "grid", MAZE), { reducedMotion: "reduce" })).page;

  /** The cells that have the way's colour at their middle, where the dots run, and those that have it where only a ring does. */
  const drawn = (page: Page) =>
    page.locator(".stage > canvas").evaluate((canvas: HTMLCanvasElement) => {
      const { width, height } = canvas;
      const cell = Math.floor(Math.min((width - 28) / 3, (height - 28) / 3, 96));
      const [left, top] = [width, height].map((side) => 24 + Math.floor((side - 28 - 3 * cell) / 2));
      const greenAt = (share: number) =>
        ["00", "01", "02", "10", "11", "12", "20", "21", "22"]
          .filter(([row, column]) => {
            const [x, y] = [left + (Number(column) + share) * cell, top + (Number(row) + share) * cell];
            return canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.join() === "29,122,70,255";
          })
          .join(" ");
      return { dots: greenAt(0.5), ring: greenAt(0.245) };
    });

  test("starts before the blamed move, has the ring on its first step, and can be hidden", SOAK, async () => {
    const page = await open({ move: 2, shortestWay: "RDD" });
    expect(await page.getByLabel("Legend").innerText()).toContain("shortest way");
    expect(await drawn(page)).toEqual({ dots: "01 02 12", ring: "02" });
    await page.getByLabel("Shortest way").uncheck();
    expect((await drawn(page)).dots).toBe("");
  });

  test("starts at the start for a finding with no move", SOAK, async () => {
    expect(await drawn(await open({ shortestWay: "RRDD" }))).toEqual({ dots: "00 01 02 12", ring: "" });
  });

  test("of two findings opens at the first, and M or a button goes to the second with its own way", SOAK, async () => {
    const page = await open({ move: 2, shortestWay: "RDD" }, { move: 4, shortestWay: "DRR" });
    expect([await caption(page), (await drawn(page)).ring]).toEqual([expect.stringContaining("Move 2"), "02"]);
    await page.keyboard.press("m");
    expect(await drawn(page)).toEqual({ dots: "10 20 21", ring: "20" });
    await page.keyboard.press("m");
    expect(await caption(page)).toContain("Move 2");
    await page.getByRole("button", { name: "Show on the board" }).click();
    expect(await caption(page)).toContain("Move 4");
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

describeWith("chromium", "the page of a student", () => {
  test("opens a wall follower's run at its first wasted move, with its line lit", {
    ...SOAK,
    ...PATIENCE,
  }, async () => {
    const cwd = scratch();
    const work = resolve("fixtures/door-agent/follows-the-wall");
    await mazegrade(["test", work, "--rubric", "door-agent", "--format", "html", "--out", "page.html"], { cwd });
    const { page, problems } = await openPage(join(cwd, "page.html"));
    expect(await caption(page)).toMatch(/^Move 8 of 12: left/);
    expect(await litLine(page)).toContain("maze[MOVES[side]]()");
    expect([await page.locator(".legend").innerText(), problems]).toEqual([
      expect.stringContaining("shortest way"),
      [],
    ]);
  });

  test("does not call a hidden test failed whose mark a person lowered", { ...SOAK, ...PATIENCE }, async () => {
    const cwd = scratch({
      "class/student01/P6.js": CORRECT.js,
      "marks.csv": "id,test,marks,note\nstudent01,test6,4,copied in part\n",
    });
    await mazegrade(["grade", "class", "--rubric", "chihiro", "--adjustments", "marks.csv", "--out", "out"], { cwd });
    const [file] = readdirSync(join(cwd, "out/feedback"), { recursive: true }).filter((name) =>
      `${name}`.endsWith(".html"),
    );
    const { page } = await openPage(join(cwd, "out/feedback", `${file}`));
    const text = await page.locator("body").innerText();
    expect(text).toMatch(/Passed, and lowered by your instructor, 4\/10[\s\S]*Your program passed this test/);
    expect([/failed|is hidden/i.test(text), await page.getByRole("img", { name: "Failed" }).count()]).toEqual([
      false,
      0,
    ]);
  });
});
