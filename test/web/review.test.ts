import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openAddress, openPage } from "../support/browser.js";
import { mazegrade } from "../support/cli.js";
import { download, filesIn } from "../support/course.js";
import { BROKEN, example, gradedCourse, RIGHT, startReview } from "../support/marking.js";
import { describeWith } from "../support/programs.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

/** A marker at the keyboard. */
async function markerAt(address: string) {
  const { page, problems } = await openAddress(address);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const sees = (text: string | RegExp) => page.getByText(text).first().waitFor();
  const isAt = (id: string) => page.locator("h1", { hasText: id }).waitFor();
  const type = (text: string) => press(...[...text].map((key) => ({ "\t": "Tab", "\n": "Enter" })[key] ?? key));
  const start = async (id: string) => {
    await page.locator("a.go:focus").waitFor();
    await press("Enter");
    await isAt(id);
  };
  return { page, problems, press, sees, isAt, type, start };
}

describeWith(["chromium", "jdk"], "the marking app", () => {
  test(
    "two markers mark a class by keyboard, and after a restart every mark is in the gradebook and the feedback",
    SOAK,
    async () => {
      const unfinished = example("misses-a-semicolon", "P6.java");
      const course = await gradedCourse({
        "student01/P6.js": RIGHT,
        "student02/P6.java": unfinished,
        "student03/P6.js": `${RIGHT}// 3\n`,
        "student04/P6.js": `${RIGHT}// 4\n`,
      });
      const first = await startReview(course.out, "--marker", "ta1", "--share", "1/2");
      const ta1 = await markerAt(first.address);
      await ta1.sees("2 of 2 students are waiting");
      await ta1.start("student01");
      await ta1.type("i-2\tno comments\n");
      await ta1.sees("Score: 98/100");
      await ta1.press("c", "Home", "ArrowDown", "Enter");
      await ta1.type("Say what <b>last</b> is.\n");
      await ta1.page.locator(".code li:nth-child(2) .remark").waitFor();
      expect(await ta1.page.locator(".code:focus").count()).toBe(1);
      await ta1.press("n");
      await ta1.isAt("student03");
      await ta1.type("g15\n");
      await ta1.sees("Score: 95/100");
      await ta1.sees("are up to date");

      // The second marker works in a copy, on a machine of their own.
      const copy = scratch();
      cpSync(course.folder, copy, { recursive: true });
      const ta2 = await markerAt(
        (await startReview(join(copy, "results"), "--marker", "ta2", "--section", "Lab 2")).address,
      );
      await ta2.start("student02");
      await ta2.press("e");
      await ta2.page.locator(".cm-focused").waitFor();
      await ta2.type(";");
      await ta2.sees("With this fix: 80/100");
      await ta2.press("Control+Enter");
      await ta2.type("5\ta semicolon\n");
      await ta2.sees("Score: 75/100, not final");
      await ta2.page.locator("dialog").waitFor({ state: "detached" });
      await ta2.press("c", "Home", "1", "Escape");
      await ta2.sees("Score: 93/100");
      await ta2.press("n");
      await ta2.isAt("student04");
      await ta2.press("1", "u");
      await ta2.sees("Undid the marks in style for student04");
      await ta2.press("f", "n");
      await ta2.sees("Score: 100/100");

      await ta1.page.getByRole("button", { name: "Edit the item no comments" }).press("Enter");
      await ta1.type("-3\n");
      await ta1.page.getByRole("checkbox", { name: "-3 no comments" }).waitFor();
      first.child.kill("SIGKILL");
      await ta1.sees("The marking app has stopped");
      cpSync(join(copy, "results/marking/marks-ta2.jsonl"), join(course.out, "marking/marks-ta2.jsonl"));

      const again = await markerAt((await startReview(course.out, "--marker", "ta1")).address);
      await again.sees("0 of 4 students are waiting");
      await again.sees("are up to date");
      expect(course.gradebook()).toEqual({ student01: 97, student02: 92, student03: 95, student04: 100 });
      expect(course.text("grades.csv")).toMatch(
        /student01,graded,97,100,10,40,30,17,.*student02,graded,92,100,10,40,30,17,0,/s,
      );
      const feedback = [1, 2, 3, 4].map((number) => course.text(`feedback/student0${number}.txt`));
      expect(feedback).toEqual([
        expect.stringMatching(/MARKED.* 17\/20\n +-3 no comments.*P6.js:2 .*Say what <b>last<\/b> is.*Score: 97/s),
        expect.stringMatching(
          /a semicolon.*17\/20.*- +maze.moveRight\(\)\n +\+ +maze.moveRight\(\);.*P6.java:1 .*Score: 92/s,
        ),
        expect.stringMatching(/MARKED.* 15\/20.*Score: 95/s),
        expect.stringMatching(/MARKED.* 20\/20.*Score: 100/s),
      ]);
      expect(course.text("sources/student02/P6.java")).toBe(unfinished);
      const commented = (await openPage(join(course.out, "feedback/student01.html"))).page;
      expect(await commented.locator(".code li:nth-child(2) .remark").textContent()).toBe("Say what <b>last</b> is.");
      const fixed = (await openPage(join(course.out, "feedback/student02.html"))).page;
      expect([await fixed.locator("ins").textContent(), await fixed.locator(".total").textContent()]).toEqual([
        expect.stringContaining("moveRight();"),
        "Score: 92/100",
      ]);
      await again.page.getByRole("link", { name: "student02" }).last().click();
      await again.sees(/^ta2, .*\d:\d\d/);
      expect([ta1, ta2, again].flatMap(({ problems }) => problems)).toEqual([]);
    },
  );

  test("decides together for those who were looked at, and for nobody else", SOAK, async () => {
    const works = Object.fromEntries(
      [1, 2, 3, 4].map((number) => [`student0${number}/P6.js`, `${"\n".repeat(number)}${BROKEN}`]),
    );
    const app = await startReview((await gradedCourse(works)).out);
    const { page, press, sees, isAt, type } = await markerAt(app.address);
    await page.getByRole("link", { name: "4 students with the same mistake" }).click();
    for (const id of ["student01", "student02"]) {
      await isAt(id);
      await press("j");
    }
    await isAt("student03");
    expect(await page.getByRole("checkbox", { name: "Include student04" }).isDisabled()).toBe(true);
    await page.getByRole("checkbox", { name: "Include student02" }).uncheck();
    const scores = async () => (await app.get("overview")).dashboard.students.map(({ score }) => score);
    await type("ag7\n");
    await sees("Saved for 2 students");
    await type("g9\n");
    await expect.poll(scores, { timeout: 20_000 }).toEqual([9, 0, 9, 0]);
    await press("u");
    await sees("Undid the marks in style for 2 students");
    expect(await scores()).toEqual([7, 0, 7, 0]);
  });

  test(
    "keeps what was typed and stays with the student when a save is refused, and keeps all text as text",
    SOAK,
    async () => {
      const id = `a&b=#<img src=x>%`;
      const app = await startReview(
        (await gradedCourse({ [`${id}/P6.js`]: `${RIGHT}// <img src=x>`, "student02/P6.js": RIGHT })).out,
      );
      const { page, problems, sees, type, start } = await markerAt(app.address);
      await start(id);
      await type("g21\n");
      await sees("must be from 0 to 20");
      expect(await page.locator("input:focus").inputValue()).toBe("21");
      await page.getByLabel("Remark", { exact: true }).last().fill("<img src=x>");
      page.once("dialog", (dialog) => dialog.dismiss());
      await page.getByRole("button", { name: /Next waiting/ }).click();
      await page.getByRole("button", { name: "Write" }).click();
      await sees("Wrote: <img src=x>");
      expect([await page.locator("h1").textContent(), await page.locator("img").count(), problems]).toEqual([
        expect.stringContaining(id),
        0,
        [],
      ]);
    },
  );

  test("has keys for a remark, the tests, the student before, the list of keys and the overview", SOAK, async () => {
    const app = await startReview((await gradedCourse({ "student01/P6.js": RIGHT, "student02/P6.js": RIGHT })).out);
    const { page, problems, press, sees, isAt, type, start } = await markerAt(app.address);
    await start("student01");

    const tests = page.getByRole("navigation", { name: "Tests" });
    const chosen = () => tests.getByRole("button", { pressed: true }).textContent();
    const labels = await tests.getByRole("button").allTextContents();
    await tests.getByRole("button").first().click();
    for (const [key, label] of [
      ["t", labels[1]],
      ["Shift+T", labels[0]],
      ["Shift+T", labels.at(-1)],
      ["t", labels[0]],
    ]) {
      await press(key);
      await expect.poll(chosen, { timeout: 20_000 }).toBe(label);
    }

    await press("k");
    await sees("This is the first student.");
    await press("j");
    await isAt("student02");
    // In a field, the letters of the other keys are only text.
    await type("rok, not tricky?\n");
    await sees("Wrote: ok, not tricky?");
    await press("k");
    await isAt("student01");
    const screens = await Promise.all(["student01", "student02"].map((id) => app.screen(id)));
    expect(screens.map(({ decisions }) => decisions.length)).toEqual([0, 1]);

    await press("?");
    const list = page.getByRole("dialog", { name: "Keys" });
    await list.getByText("the student before").waitFor();
    await press("f", "Escape");
    await list.waitFor({ state: "detached" });

    await press("o");
    await sees("2 of 2 students are waiting");
    expect(problems).toEqual([]);
  });

  test("does not tick a new item for the student who was still being fetched as it was typed", SOAK, async () => {
    const app = await startReview((await gradedCourse({ "student01/P6.js": RIGHT, "student02/P6.js": RIGHT })).out);
    const { page, press, sees, isAt, type, start } = await markerAt(app.address);
    await start("student01");
    let release = () => {};
    const released = new Promise<void>((resolve) => {
      release = resolve;
    });
    await page.route(/api\/student\?id=student02/, (route) => released.then(() => route.continue()));
    await press("j");
    await page.getByLabel("Worth of the new item").first().focus();
    await type("-2\tno comments\n");
    release();
    await isAt("student02");
    await page.getByRole("checkbox", { name: "-2 no comments" }).waitFor();
    await sees("What you typed for student01 was not saved.");
    expect((await app.screen("student02")).decisions).toEqual([]);
  });

  test("takes what is typed after a click on a line as a comment, and not as shortcuts", SOAK, async () => {
    const app = await startReview((await gradedCourse({ "student01/P6.js": RIGHT })).out);
    const { page, start, type } = await markerAt(app.address);
    await start("student01");
    await page.locator(".code li:nth-child(2)").click();
    await type("Fix this\n");
    expect(await page.locator(".code li:nth-child(2) .remark").textContent()).toBe("Fix this");
    expect((await app.screen("student01")).decisions).toHaveLength(1);
  });

  test("shows what a fix earns after its cost", SOAK, async () => {
    const app = await startReview((await gradedCourse({ "student01/P6.js": BROKEN })).out);
    const { page, press, sees, start, type } = await markerAt(app.address);
    await start("student01");
    await press("e");
    await page.locator(".cm-content").fill(RIGHT);
    await sees("the student gets 80/100");
    await press("Control+Enter");
    await type("2,5");
    await sees("the student gets 77.5/100");
    await type("\n");
    await page.locator("dialog").waitFor({ state: "detached" });
    expect((await app.screen("student01")).report.score).toBe(77.5);
  });

  test("refuses a fix to code that was handed in again while it was being made", SOAK, async () => {
    const course = await gradedCourse({ "student01/P6.js": BROKEN });
    const app = await startReview(course.out);
    const { page, press, sees, start, type } = await markerAt(app.address);
    await start("student01");
    await press("e");
    await page.locator(".cm-content").fill(RIGHT);
    await sees("With this fix: 80/100");
    writeFiles(course.folder, { "class/student01/P6.js": "export function solve() {}" });
    await course.regrade();
    await sees("Now: 10/100");
    await press("Control+Enter");
    await type("1\n");
    await page.locator("dialog").getByText("The work of student01 has changed").waitFor();
    expect((await app.screen("student01")).decisions).toEqual([]);
  });

  test("opens a released results folder, says what it needs, and goes on once that is done", SOAK, async () => {
    const stored = filesIn("test/stored/results-folder-v1");
    const out = scratch(stored);
    const { page, problems, sees, start, type } = await markerAt((await startReview(out)).address);
    await sees(/need one regrade.*mazegrade grade <download> --rubric <rubric> --gradebook <gradebook> --out/s);
    const released = JSON.parse(readFileSync(join(out, "results.json"), "utf8")).submissions;
    await page.locator("tbody tr").first().waitFor();
    expect(await page.locator("td.number").allTextContents()).toEqual(released.map(({ score }) => String(score)));
    await start("4101");
    await sees("export function solve");
    await page.frameLocator("iframe").locator("canvas").first().waitFor();
    expect(filesIn(out)).toEqual(stored);

    const flags = ["--rubric", download("rubric.yaml"), "--gradebook", download("canvas-export.csv"), "--column", "P6"];
    await mazegrade(["grade", download("canvas"), "--out", out, ...flags]);
    await page.locator(".replay-pane canvas").first().waitFor();
    await type("g4\n");
    await sees(`Score: ${released[0].score - 6}/100`);
    expect(problems).toEqual([]);
  });
});
