import { describe, expect, test } from "vitest";
import { memoryStore, SHIPPED, sit, TWO_PUSHES } from "../../support/apples.js";

const DUEL = "#######\n#+ @O=#\n# &   #\n#######";
const menu = (seat) => seat.session.screen.choices.map(({ label, note }) => `${label}: ${note}`);

describe("a result", () => {
  test.each(["U", "r", "h", "s", "c", "up", "left"])("stays after %s", (key) => {
    const seat = sit([TWO_PUSHES, TWO_PUSHES]);
    seat.press("right", "right", key);
    expect(seat.play.result?.headline).toBe("Level 1 completed");
  });

  test("of the last level is the last word after Q", () => {
    const seat = sit([TWO_PUSHES]);
    seat.press("right", "right", "Q");
    expect(seat.session.screen).toMatchObject({ kind: "ended", lines: expect.arrayContaining(["Game Over"]) });
  });

  test("of a duel stays when the other player takes the next turn, and Enter leads on", () => {
    const seat = sit([DUEL, DUEL]);
    seat.type("Bo");
    seat.press("right", "L", "i");
    expect(seat.play.result?.lines[0]).toMatch(/^Bo wins/);
    seat.press("enter");
    expect(seat.play.game.entry.number).toBe(2);
  });
});

describe("an unfinished game", () => {
  test("goes on when its level is chosen or reached again, and a finished one starts afresh", () => {
    const seat = sit([TWO_PUSHES, TWO_PUSHES], { startAt: 1 });
    seat.press("up", "m");
    expect(menu(seat)[1]).toBe("Level 2: go on from 1 move");
    seat.press("1", "right", "right", "enter");
    expect([seat.play.game.entry.number, seat.play.game.moves]).toEqual([2, [1]]);
    seat.press("m", "1");
    expect([seat.play.result, seat.play.game.moves]).toEqual([undefined, [0]]);
  });

  test("is in the menu, although its level came from a save alone", () => {
    const saves = memoryStore();
    sit([TWO_PUSHES], {}, saves).press("up", "s");
    const seat = sit(SHIPPED, { startAt: undefined }, saves);
    seat.press("1", "right", "m", "2", "m");
    expect(menu(seat).at(-1)).toBe("Level 1: go on from 2 moves");
  });
});

test("a save names the other game that it replaces, which can be taken up and saved again", () => {
  const saves = memoryStore();
  sit([TWO_PUSHES], {}, saves).press("up", "right", "s");
  const first = saves.files.get("Ann.sav");
  const seat = sit([TWO_PUSHES], {}, saves);
  seat.press("2", "down", "s");
  expect(seat.said).toBe(
    "Game saved for Ann.\nIt replaces level 1 at 2 moves. That game is in the menu until you quit.",
  );
  seat.press("right", "right", "s");
  expect(seat.said).toBe("Game saved for Ann.");
  seat.press("m");
  expect(menu(seat)).toEqual(["Level 1: go on from 3 moves", "Level 1: go on from 2 moves"]);
  seat.press("2", "s");
  expect([seat.said, saves.files.get("Ann.sav")]).toEqual([expect.stringContaining("level 1 at 3 moves"), first]);
});
