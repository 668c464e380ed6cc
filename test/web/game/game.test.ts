import { expect, test } from "vitest";
import { SHIPPED, sit } from "../../support/apples.js";
import { openGame } from "../../support/game-page.js";
import { describeWith } from "../../support/programs.js";
import { SOAK } from "../../support/soak.js";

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
