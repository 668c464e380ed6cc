import { join } from "node:path";
import { expect, test } from "vitest";
import { SHIPPED, sit, TWO_PUSHES } from "../../support/apples.js";
import { openPage } from "../../support/browser.js";
import { mazegrade } from "../../support/cli.js";
import { describeWith } from "../../support/programs.js";
import { scratch } from "../../support/scratch.js";
import { SOAK } from "../../support/soak.js";

async function openGame(args: string[], options = {}) {
  const cwd = scratch({ "small.maz": `; </script><b>Small\n${TWO_PUSHES}` });
  const { stdout } = await mazegrade(["play", "--web", "--data-dir", "data", ...args], { cwd });
  expect(stdout).toBe(`${join(cwd, "data", "mouse-and-apples.html")}\n`);
  const { page, problems } = await openPage(stdout.trim(), options);
  const shows = (text: string, selector = "main") =>
    expect.poll(() => page.locator(selector).textContent(), { timeout: 30_000 }).toContain(text);
  const keys = async (...names: string[]) => {
    for (const name of names)
      await page.keyboard.press(name.replace(/^(?=left|right|up|down)./, (first) => `Arrow${first.toUpperCase()}`));
  };
  return { page, problems, shows, keys };
}

describeWith("chromium", "2g: the graphical game in a real browser", () => {
  test("a player wins level 1 with its cheese, and the record and a save outlive the page", SOAK, async () => {
    const { page, problems, shows, keys } = await openGame(["--seed", "1"]);
    await page.keyboard.type("<i>Vic");
    await keys("Enter", "Enter", "1");
    await shows("Apples in store: 0 of 6");
    const moves = sit(SHIPPED, { hasCheese: true }).followHints();
    await keys(...moves);
    await shows("Level 1 completed", "#result");
    await keys("Enter", "left", "s");
    await shows("Game saved for <i>Vic.");

    await page.reload();
    await page.keyboard.type("<i>Vic\n");
    await page.getByRole("button", { name: "Continue the saved game" }).click();
    await shows("Moves: 1");
    await keys("u", "m", "1", "b");
    await shows(`1.<i>Vic${moves.length}`, "table");
    await keys("Escape", "Q");
    await shows("PLAYER WANTS TO QUIT.");
    expect(problems).toEqual([]);
  });

  test("it draws in colour, slides its pieces, and sounds until it is muted", async () => {
    const { page, problems, shows, keys } = await openGame(["small.maz", "--name", "Ann", "--no-cheese"]);
    await shows("Level 1: </script><b>Small");
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await page.evaluate(`notes = 0; { const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); }; } 0`);
    const appleX = () =>
      page.locator(".board canvas").evaluate((canvas: HTMLCanvasElement) => {
        const { data } = canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 1);
        return data.findIndex((red, index) => index % 4 === 0 && red === 0xe0 && data[index + 1] === 0x3b) / 4;
      });
    const before = await appleX();
    await keys("right");
    await page.clock.runFor(40);
    const during = await appleX();
    await page.clock.runFor(400);
    expect([before > 0, during > before, (await appleX()) > during]).toEqual([true, true, true]);

    await page.evaluate("notes = 0");
    await keys("c");
    await shows("PLAYER CHEATED!");
    await keys("v", "x");
    await shows("INVALID KEY!");
    expect(await page.evaluate("notes")).toBe(3);
    await page.reload();
    await shows("Sound off", "#sound");
    expect(problems).toEqual([]);
  });

  test("on a phone, a tap walks, and the pad and a swipe push", SOAK, async () => {
    const phone = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
    const { page, problems, shows } = await openGame(["small.maz", "--name", "Ann", "--no-cheese"], phone);
    const box = await page.locator(".board canvas").boundingBox();
    const [x, y, cell] = [box.x + box.width / 2, box.y + box.height / 2, Math.min(box.width / 7.2, box.height / 5.2)];
    await page.touchscreen.tap(x + 2 * cell, y - cell);
    await shows("Moves: 5");
    await page.getByRole("button", { name: "Restart" }).tap();
    await page.getByRole("button", { name: "Move right" }).tap();
    await shows("Moves: 1");
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 80, y }] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await shows("GAME IS OVER!", "#result");
    expect([await page.evaluate("document.documentElement.scrollWidth"), problems]).toEqual([360, []]);
  });

  test("two play in turn, with hints, and damaged records are set aside", SOAK, async () => {
    const { page, problems, shows, keys } = await openGame(["--name", "Ann"]);
    await page.evaluate(() => localStorage.setItem("mazegrade/apples/players/Ann.txt", "nonsense"));
    await keys("2");
    await shows("was set aside");
    expect(await page.evaluate(() => localStorage.getItem("mazegrade/apples/players/Ann.txt.damaged"))).toBe(
      "nonsense",
    );
    await keys("1");
    await page.keyboard.type("Bo\n");
    await keys("up", "h");
    await shows("Boto moveI J K L", '.player[aria-current="true"]');
    await shows("Hint: go");
    await keys("K");
    await shows("Annto move", '.player[aria-current="true"]');
    expect(problems).toEqual([]);
  });
});
