import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openAddress } from "../../support/browser.js";
import { CORRECT } from "../../support/grading.js";
import { handoutOf } from "../../support/handouts.js";
import { openPlayground } from "../../support/playground.js";
import { describeWith } from "../../support/programs.js";
import { rubricWith } from "../../support/rubrics.js";
import { SOAK } from "../../support/soak.js";
import { HOSTILE } from "../../support/solvers.js";

const PYTHON = readFileSync("fixtures/chihiro/correct-python/P6.py", "utf8");
const PATIENCE = { timeout: 60_000 };
const KEY = "mazegrade/playground/Chihiro's maze/P6/js";
const before = (code: string) => CORRECT.js.replace("  while (", () => `  ${code}\n  while (`);

describeWith("chromium", "the playground", () => {
  test(
    "is used by keyboard alone: complete a call, run, step through the replay, draw and try a maze",
    SOAK,
    async () => {
      const { page, problems, headline, code } = await openPlayground("chihiro", "python");
      const { keyboard } = page;
      const tabTo = async (selector: string) => {
        for (let left = 40; (await page.locator(`${selector}:focus`).count()) === 0; left--) {
          expect(left, selector).toBeGreaterThan(0);
          await keyboard.press("Escape");
          await keyboard.press("Tab");
        }
      };
      await tabTo(".cm-content");
      await keyboard.press("Control+End");
      await keyboard.press("Tab");
      await keyboard.type("maze.move_r");
      await page.getByRole("option", { name: "move_right()" }).waitFor();
      // The editor takes no key for a list that has only just appeared.
      await page.waitForTimeout(300);
      await keyboard.press("Enter");
      expect(await code()).toMatch(/\n {4}maze\.move_right\(\)$/);
      await keyboard.press("Control+Enter");
      expect(await headline()).toBe("Score: 10/60");
      expect(await page.locator(".cm-line.wrong-line").textContent()).toBe("    maze.move_right()");

      await keyboard.press("Control+Home");
      await keyboard.press("Enter");
      expect(await page.locator(".cm-line.wrong-line").textContent()).toBe("    maze.move_right()");
      await page.getByText("Your code has changed since.").waitFor();
      await tabTo("main .files button:last-child");
      await keyboard.press("Home");
      expect(await page.locator(".caption").textContent()).toMatch(/^Start/);

      await keyboard.press("Enter");
      await tabTo(".paper");
      for (const key of ["ArrowDown", "ArrowDown", "Space"]) await keyboard.press(key);
      await page.getByText("Row 2, column 0: Yubaba").waitFor();
      await tabTo(".maze-pane .primary");
      await keyboard.press("Enter");
      await page.getByText("Yubaba stands on the route").waitFor();
      expect(await page.locator("main .files :focus").textContent()).toBe("Results");
      expect(problems).toEqual([]);
    },
  );

  test("keeps work over a reload and between tabs, and downloads it under the name to hand in", SOAK, async () => {
    const { page, open, press, code, button } = await openPlayground("chihiro", "js");
    const other = await page.context().newPage();
    await other.goto(page.url());
    await open({ "my solution (2).JS.txt": Buffer.from(`\ufeff${CORRECT.js.replaceAll("\n", "\r\n")}`, "utf16le") });
    await page.getByText("Opened my solution (2).JS.txt as P6.js.").waitFor();
    await other.locator(".cm-line", { hasText: "while" }).first().waitFor();
    await page.reload();
    expect(await press()).toBe("Score: 60/60");
    const [download] = await Promise.all([page.waitForEvent("download"), button("Download P6.js").click()]);
    expect([download.suggestedFilename(), readFileSync(await download.path(), "utf8")]).toEqual(["P6.js", CORRECT.js]);

    await button("Start again").click();
    expect(await code()).not.toContain("while");
    for (const name of ["helper.js", "util.js"]) {
      await open({ [name]: `// ${name}` });
      await page.getByText(`Opened ${name} as P6.js.`).waitFor();
    }
    await page.reload();
    await button("Bring back earlier code").click();
    expect(await code()).toBe("// helper.js");
    await button("Bring back earlier code").click();
    expect(await press()).toBe("Score: 60/60");
  });

  test("opens work that was stored in version 1, and sets aside what it cannot read", SOAK, async () => {
    const { page, button, code, press } = await openPlayground("chihiro", "js");
    const store = async (text: string) => {
      await page.evaluate(([key, value]) => localStorage.setItem(key, value), [KEY, text]);
      await page.reload();
    };
    await store(readFileSync("test/stored/playground-v1.json", "utf8"));
    await button("Your maze").click();
    expect(await page.getByLabel("The maze as text").inputValue()).toBe("2\nHC\n--\n");
    await press("Try this maze");
    expect(await page.locator(".finding").textContent()).toContain("legs.js:2");
    expect(await code()).toContain("maze.moveLeft()");
    await button("Bring back earlier code").click();
    expect(await code()).toBe("// earlier\n");
    await store('{"version":2}');
    expect(await page.evaluate((key) => localStorage.getItem(`${key}/unreadable`), KEY)).toBe('{"version":2}');
  });

  test("says why a file was not opened, and keeps the work", SOAK, async () => {
    const { page, open, code } = await openPlayground("chihiro", "js");
    const starter = await code();
    for (const [name, content, words] of [
      ["P6.java", CORRECT.java, "This page takes programs that end in"],
      ["P6.js", "{\\rtf1 text}", "it is not plain text"],
      ["P6.js", " \n", "it is empty"],
      ["P6.js", "x".repeat(600_000), "larger than the limit"],
      ["fail.txt", "2\nHC\n--\n", "is now your maze"],
    ]) {
      await open({ [name]: content });
      await page.locator(".message", { hasText: words }).waitFor();
      expect(await code()).toBe(starter);
    }
  });

  test("stops a run, and runs again", SOAK, async () => {
    const { open, press, button, headline } = await openPlayground("apples", "js");
    await open({ "Solver.js": "export default () => { for (let s = ''; ; s = (s + 'x').slice(-9)); };" });
    await button("Run tests").click();
    await button("Stop").click();
    expect(await headline()).toBe("Stopped.");
    await open({ "Solver.js": readFileSync("fixtures/apples/correct-js/Solver.js") });
    expect(await press()).toBe("Score: 60/60");
  });

  test("sweeps, and lets the student go on with the maze that failed", SOAK, async () => {
    const { page, open, press, button } = await openPlayground("chihiro", "js");
    await open({ "P6.js": before("if (maze.getSize() === 4) return;") });
    expect(await press()).toBe("Score: 60/60");
    expect(await press("Sweep many mazes")).toMatch(/^The smallest maze that fails has size 4 /);
    await button("Make this your maze").click();
    expect(await press("Try this maze")).toBe("Your program fails on your maze.");
    await open({ "P6.js": CORRECT.js });
    await button("Your maze").click();
    expect(await press("Try this maze")).toBe("Your program passes on your maze.");
    await button("Your maze").click();
    await page.getByLabel("The maze as text").fill("2\nC-\n--\n");
    await page.getByText("Not a maze yet: the maze has no Haku (H) (line 2).").waitFor();
    expect(await press("Try this maze")).toBe("Nothing was run.");
  });

  test.each([
    ["wall-follower", "Robot", "#####\n#S.#G\n#####\n", "No program can solve your maze."],
    ["wall-follower", "Robot", ".....\n.....\nS.G..\n.....\n.....\n", "Your program does not solve your maze."],
    ["snake", "Snake", "3 3\nSoG\n...\n...\n", "Your program does not solve your maze."],
  ])(
    "does not blame a right program of %s for a maze that the task rules out %#",
    SOAK,
    async (rubric, name, maze, headline) => {
      const { page, open, press } = await openPlayground(rubric, "js");
      await open({ [`${name}.js`]: readFileSync(`fixtures/${rubric}/correct-js/${name}.js`), "own.txt": maze });
      expect(await press("Try this maze")).toBe(headline);
      expect(await page.locator(".verdict").count()).toBe(0);
    },
  );

  test("draws with the pointer, changes the size, and takes each step back", SOAK, async () => {
    const { page, button } = await openPlayground("apples", "js");
    await button("Your maze").click();
    const text = page.getByLabel("The maze as text");
    const first = await text.inputValue();
    await page.locator(".paper canvas").click();
    await expect.poll(() => text.inputValue(), PATIENCE).toBe(first.replace("O", "#"));
    await page.getByText("Not a maze yet: this level has no apple").waitFor();
    await page.getByLabel("Rows").press("ArrowUp");
    await expect
      .poll(async () => (await text.inputValue()).split("\n").length, PATIENCE)
      .toBe(first.split("\n").length + 1);
    await button("Undo").click();
    await button("Undo").click();
    await expect.poll(() => text.inputValue(), PATIENCE).toBe(first);
  });

  // Whichever call meets the end of the stack, and whatever the program catches, it is the browser's limit.
  test.each([
    ["js", before("(function down(n) { if (n) down(n - 1); })(12000);")],
    ["js", before("(function down(n) { console.log(n); if (n) down(n - 1); })(12000);")],
    [
      "js",
      before(
        "(function down(n) { try { console.log(n, maze.getRow()); } catch { maze.moveUp(); } if (n) down(n - 1); })(12000);",
      ),
    ],
    ["python", `import functools\n@functools.cache\ndef down(n):\n    return n and down(n - 1)\ndown(5000)\n${PYTHON}`],
  ])("fails nothing where the browser's stack is too small: %s %#", SOAK, async (language, program) => {
    const { page, open, press } = await openPlayground("chihiro", language);
    await open({ [language === "js" ? "P6.js" : "P6.py"]: program });
    expect(await press()).toBe("Score: 10/60 so far. This page cannot tell about 5 tests.");
    expect(await page.getByRole("img", { name: "Failed" }).count()).toBe(0);
    expect(await page.locator(".finding").textContent()).toMatch(
      /deeper than this browser has room for.*not counted as your mistake/s,
    );
    await open(language === "js" ? { "P6.js": CORRECT.js } : { "P6.py": PYTHON });
    expect(await press()).toBe("Score: 60/60");
  });

  test("has Node's libraries, and TypeScript's own compiler where the handout is for TypeScript", SOAK, async () => {
    const program = `namespace Own { export const size = (1000).toLocaleString("en") + require("util").format("%d", 1); }\n${CORRECT.ts}`;
    const typed = await openPlayground("chihiro", "ts");
    await typed.open({ "P6.ts": program });
    expect(await typed.press()).toBe("Score: 60/60");
    const plain = await openPlayground("chihiro", "js");
    await plain.open({ "P6.ts": program });
    expect(await plain.press()).toMatch(/cannot tell/);
    expect(await plain.page.getByRole("img", { name: "Failed" }).count()).toBe(0);
  });

  test("keeps an instructor's and a student's text as text, and shows the course's files", SOAK, async () => {
    const files = {
      "Solver.js": "export function walk(maze) {}\n",
      "Driver.js": 'import { walk } from "./Solver.js";\nexport default walk;\n',
    };
    const tests = [{ id: "one", title: "<b>a</b> | *b*", points: 10, maze: "maze.txt" }];
    const keys = {
      title: "</title><i>",
      task: `${HOSTILE}\n\n[x](javascript:alert(1))`,
      tests,
      starters: ["Solver.js"],
      provided: ["Driver.js"],
      main: "Driver",
    };
    const { page, problems, open, press, button, code } = await openPlayground(rubricWith(keys, files), "js");
    expect(await page.locator(".task :is(img, script, b, em, [href^=javascript])").count()).toBe(0);
    await open({ "Solver.js": `export function walk() { throw new Error(${JSON.stringify(HOSTILE)}); }` });
    expect(await press()).toBe("Score: 0/10");
    expect(await page.locator(".finding").textContent()).toContain("<owned/>");
    await button("Driver.js (the course's, to read)").click();
    await page.locator(".cm-content").press("x");
    expect([await code(), await page.title(), problems]).toEqual([files["Driver.js"], "</title><i>", []]);
  });

  test(
    "works from a site, inside a frame that may store nothing, and says that it cannot keep the work",
    SOAK,
    async () => {
      const html = readFileSync(join(await handoutOf("chihiro", "js"), "playground.html"));
      const frame = '<iframe src="page" sandbox="allow-scripts allow-downloads" width="1300" height="700"></iframe>';
      const server = createServer(({ url }, response) =>
        response.setHeader("content-type", "text/html").end(url === "/page" ? html : frame),
      );
      await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
      onTestFinished(() => void server.close());
      const { page } = await openAddress(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
      const inner = page.frameLocator("iframe");
      await inner.getByText("This browser cannot keep your work").waitFor();
      await inner.getByLabel("Open a file").setInputFiles("fixtures/chihiro/correct-js/P6.js");
      await inner.getByRole("button", { name: "Run tests" }).click();
      expect(await inner.getByText(/^Score/).textContent({ timeout: 200_000 })).toBe("Score: 60/60");
    },
  );
});
