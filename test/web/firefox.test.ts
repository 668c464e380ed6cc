import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, launch } from "puppeteer-core";
import { afterAll, expect, test } from "vitest";
import { TWO_PUSHES } from "../support/apples.js";
import { mazegrade } from "../support/cli.js";
import { CORRECT } from "../support/grading.js";
import { handoutOf } from "../support/handouts.js";
import { describeWith, PROGRAMS } from "../support/programs.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

// Playwright needs a Firefox of its own, or a newer one than Debian's. Puppeteer drives the one that users have.
let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

async function open(file: string) {
  browser ??= launch({ browser: "firefox", executablePath: PROGRAMS.firefox ?? undefined, timeout: 200_000 });
  const page = await (await (await browser).createBrowserContext()).newPage();
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(`${error}`));
  await page.goto(pathToFileURL(file).href);
  const shows = (selector: string, text: string) =>
    expect.poll(() => page.$eval(selector, (found) => found.textContent), { timeout: 200_000 }).toContain(text);
  const hasDrawn = () =>
    expect
      .poll(
        () =>
          page.$$eval("canvas[role=img]", ([board]) =>
            board.getContext("2d").getImageData(0, 0, board.width, board.height).data.some(Boolean),
          ),
        { timeout: 60_000 },
      )
      .toBe(true);
  return { page, problems, shows, hasDrawn };
}

describeWith("firefox", "in Firefox", () => {
  const deep = () =>
    join(
      scratch({ "P6.js": `(function down(n) { console.log(n); if (n) down(n - 1); })(19000);\n${CORRECT.js}` }),
      "P6.js",
    );

  test.each([
    ["ts", () => "fixtures/chihiro/correct-ts/P6.ts", "Score: 60/60"],
    ["python", () => "fixtures/chihiro/python-checks-outside-the-loop/P6.py", "Score: 30/60"],
    ["js", deep, "This page cannot tell about 5 tests"],
  ])("the playground grades %s, replays it, and keeps it over a reload", SOAK, async (language, file, score) => {
    const { page, problems, shows, hasDrawn } = await open(
      join(await handoutOf("chihiro", language), "playground.html"),
    );
    await (await page.$("input[type=file]"))?.uploadFile(resolve(file()));
    await shows(".message", "Opened");
    await page.reload();
    await page.click("header .primary");
    await shows(".total", score);
    await hasDrawn();
    expect(problems).toEqual([]);
  });

  test("the replay opens at the mistake, and steps", SOAK, async () => {
    const out = join(scratch(), "report.html");
    await mazegrade(["test", "fixtures/chihiro/python-checks-outside-the-loop", "--rubric", "chihiro", "--out", out]);
    const { page, problems, shows, hasDrawn } = await open(out);
    await shows(".caption", "Move 7 of");
    await page.keyboard.press("ArrowRight");
    await shows(".caption", "Move 8 of");
    await hasDrawn();
    expect(problems).toEqual([]);
  });

  test("the game is played", SOAK, async () => {
    const cwd = scratch({ "small.maz": TWO_PUSHES });
    const { stdout } = await mazegrade(["play", "small.maz", "--web", "--data-dir", "data", "--name", "student01"], {
      cwd,
    });
    const { page, problems, shows, hasDrawn } = await open(stdout.trim());
    await shows("main", "Moves: 0");
    await page.keyboard.press("ArrowRight");
    await shows("main", "Moves: 1");
    await hasDrawn();
    expect(problems).toEqual([]);
  });
});
