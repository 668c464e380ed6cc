import { expect, test } from "vitest";
import { SHIPPED, TWO_PUSHES } from "../../support/apples.js";
import { openGame } from "../../support/game-page.js";
import { describeWith } from "../../support/programs.js";
import { SOAK } from "../../support/soak.js";

const LONG_NAME = "student01_with_a_tag";

/** With a level, the game starts on that. Without, it has the shipped ones. */
async function onPhone(level?: string, [width, height] = [375, 553], name = "Ann") {
  const args = ["--name", name, ...(level ? ["small.maz", "--no-cheese"] : ["--seed", "1"])];
  const game = await openGame(args, { viewport: { width, height }, hasTouch: true, isMobile: true }, level);
  const { page } = game;
  const screen = await page.context().newCDPSession(page);
  const rows = level?.split("\n\n")[0].trim().split("\n") ?? [];
  return {
    ...game,
    tap: async (...names: string[]) => {
      for (const name of names) await page.getByRole("button", { name }).first().tap();
    },
    touch: (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: { x: number; y: number }[]) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints }),
    async tapCell(row: number, column: number) {
      const box = await page.locator(".board canvas").boundingBox();
      const cell = Math.min((box.width - 8) / rows[0].length, (box.height - 8) / rows.length);
      const x = box.x + box.width / 2 + (column - (rows[0].length - 1) / 2) * cell;
      await page.touchscreen.tap(x, box.y + box.height / 2 + (row - (rows.length - 1) / 2) * cell);
    },
    async answer(text: string) {
      await page.getByRole("textbox").fill(text);
      await page.getByRole("button", { name: "Go on" }).tap();
    },
    moves: async () => (await page.locator("#status").textContent()).match(/(?<=Moves: )\d+/g).map(Number),
  };
}

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Runs in the page. It gives each text that is off the page's side, cut short or on top of another, and any talk of keys. */
function faultsOfLayout() {
  const texts = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, range] = [walker.currentNode, document.createRange()];
    const holder = node.parentElement;
    if (!holder.checkVisibility({ checkOpacity: true })) continue;
    range.selectNode(node);
    // A name that is too long ends in dots.
    const isName = holder.matches("h3 span");
    const isCut = !isName && holder.scrollWidth > holder.clientWidth + 1;
    for (const box of isName ? [holder.getBoundingClientRect()] : range.getClientRects())
      texts.push({ text: node.textContent, box, isCut });
  }
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 3;
  return texts
    .filter(
      ({ text, box, isCut }) =>
        isCut ||
        box.right > screen.width ||
        /\b(keys?|Press|Esc|[B-HJ-Z])\b/.test(text) ||
        texts.some((other) => other.box !== box && overlap(box, other.box)),
    )
    .map(({ text }) => text);
}

describeWith("chromium", "the game on a phone", () => {
  test("a tap walks, and the pad and a swipe push", SOAK, async () => {
    const { page, problems, shows, tap, tapCell, touch } = await onPhone(TWO_PUSHES);
    await tapCell(1, 5);
    await shows("Moves: 5");
    await tap("Restart", "Move right");
    await shows("Moves: 1");
    const { x, y } = await centreOf(page.locator(".board canvas"));
    await touch("touchStart", { x, y });
    await touch("touchMove", { x: x + 80, y });
    await touch("touchEnd");
    await shows("GAME IS OVER!", "#result");
    expect([await page.evaluate("document.documentElement.scrollWidth"), problems]).toEqual([375, []]);
  });

  test("neither the winning tap nor the next presses the button that appears under them", SOAK, async () => {
    const level = "#######\n#     #\n#     #\n# @O+ #\n#######\n";
    const { page, shows, tap, tapCell } = await onPhone(`${level}\n${TWO_PUSHES}`);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await tapCell(3, 3);
    const { x, y } = await centreOf(page.locator("#result button"));
    await page.touchscreen.tap(x, y);
    await page.clock.runFor(1000);
    await shows("Level 1 completed", "#result");
    await tap("play level 2");
    await shows("Level 2", ".play > h2");
  });

  test("a tap on the hint's ring follows the hint round the apple, and so does a double tap", SOAK, async () => {
    const { page, shows, tap, tapCell, moves } = await onPhone("#######\n#  @  #\n#  O +#\n#     #\n#######");
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await tap("Hint");
    await tapCell(2, 3);
    await tapCell(2, 3);
    await page.clock.runFor(1000);
    expect(await moves()).toEqual([3]);
    await tapCell(2, 4);
    await shows("it cannot be done in fewer", "#result");
  });

  test.each([
    ["repeats for one player", "##########\n#@       #\n#  O+    #\n##########", [7]],
    ["plays one turn of a duel", "##########\n#@       #\n#&       #\n# O+  O= #\n##########", [1, 0]],
  ])("holding the pad %s", SOAK, async (_, level, expected) => {
    const { page, touch, answer, moves } = await onPhone(level);
    if (expected.length > 1) await answer("Bo");
    await page.clock.install();
    await touch("touchStart", await centreOf(page.getByRole("button", { name: "Move right" })));
    await page.clock.runFor(3000);
    await touch("touchEnd");
    expect(await moves()).toEqual(expected);
  });

  test("no menu loses a game, a save says what it replaces, and the second player can change", SOAK, async () => {
    const { problems, shows, tap, answer, moves } = await onPhone();
    await tap("One player", "Level 1", "Move up", "Save", "Quit");
    await shows("PLAYER WANTS TO QUIT.");
    await tap("Back to the game", "Menu", "Level 1", "Menu", "Change the number of players", "Back", "Back");
    expect(await moves()).toEqual([1]);
    await tap("Menu", "Change the number of players", "Two players", "Level 1", "Back", "Level 1");
    await answer("Bo");
    await tap("Move up", "Save");
    await shows("It replaces level 1 at 1 move.");
    await tap("Menu", "Change the second player");
    await answer("Cy");
    await tap("Level 1");
    await shows("Cy", "#status");
    await tap("Menu", "against Bo");
    expect(await moves()).toEqual([1, 0]);
    await tap("Menu", "Change the number of players", "One player", "Level 1");
    expect([await moves(), problems]).toEqual([[1], []]);
  });

  test.each([
    [375, 553],
    [320, 454],
    [568, 270],
    [667, 331],
  ])("at %i by %i, each shipped level is whole and stands still, and the texts fit", SOAK, async (...size) => {
    const { page, tap, answer } = await onPhone(undefined, size, LONG_NAME);
    const board = () => page.locator(".board canvas").boundingBox();
    for (const { key, number, text } of SHIPPED) {
      await page.evaluate(() => localStorage.clear());
      await page.reload();
      const isDuel = key.startsWith("duel");
      await tap(isDuel ? "Two players" : "One player", `Level ${number}`);
      if (isDuel) await answer("student02_with_a_tag");
      const rows = text.split("\n").filter((row) => row.includes("#"));
      const box = await board();
      // No cell gets smaller than 12 pixels, and the canvas has a margin of 4.
      expect((box.width - 8) / Math.max(...rows.map((row) => row.length))).toBeGreaterThanOrEqual(12);
      expect((box.height - 8) / rows.length).toBeGreaterThanOrEqual(12);
      for (const name of ["Hint", "Move up", "Save", "Restart"]) {
        await tap(name);
        expect([key, await board(), await page.evaluate(faultsOfLayout)]).toEqual([key, box, []]);
      }
    }
  });
});
