import { describe, expect, test } from "vitest";
import { statusOf } from "../../../src/games/apples/status.js";
import { storedCount } from "../../../src/maze-api/apples/board.js";
import { memoryStore, picture, SHIPPED, sit, TWO_PUSHES } from "../../support/apples.js";
import { SOAK } from "../../support/soak.js";

const row = (seat, index: number) => picture(seat.play.game.board)[index];
const facts = (seat, player = 0) => Object.fromEntries(statusOf(seat.play).players[player].facts);
const labels = (seat) => seat.session.screen.choices.map(({ label }) => label);
const table = (seat) => seat.session.screen.scores.map(({ name, moves }) => `${name} ${moves}`);

function win(saves, name: string, lurd: string) {
  const seat = sit([TWO_PUSHES], { name }, saves);
  seat.walk(lurd);
  return seat;
}

describe("1a: moving and pushing", () => {
  test("arrows move the mouse and push one apple, and the counts follow, also out of a store", () => {
    const seat = sit(["########\n#@O+   #\n#  O + #\n########"]);
    expect(seat.press("right")).toEqual(["store"]);
    expect([row(seat, 1), facts(seat)]).toMatchObject(["# @%   #", { Moves: "1", "Apples in store": "1 of 2" }]);
    seat.press("right");
    expect([row(seat, 1), facts(seat)]).toMatchObject(["#  @O  #", { Moves: "2", "Apples in store": "0 of 2" }]);
  });

  test.each(["up", "right", "down"])(
    "a move %s, at a wall, two apples or a stuck one, changes nothing and beeps",
    (key) => {
      const seat = sit(["#######\n#@OO +#\n#O  ++#\n#######"]);
      const { game } = seat.play;
      expect([seat.press(key), seat.said]).toEqual([["beep"], "CANNOT GO THERE!"]);
      expect(seat.play.game).toBe(game);
    },
  );

  test.each(["x", "i", "enter", "f5"])("%s is an invalid key", (key) => {
    const seat = sit([TWO_PUSHES]);
    seat.press(key);
    expect([seat.said, seat.play.game.moves]).toEqual(["INVALID KEY!", [0]]);
  });

  test.each(["q", "Q"])("%s quits, and sets no record", (key) => {
    const saves = memoryStore();
    const seat = sit([TWO_PUSHES], {}, saves);
    seat.press("right", key);
    expect([seat.session.screen, saves.files.size]).toEqual([
      { kind: "ended", lines: ["PLAYER WANTS TO QUIT."], canGoBack: true },
      0,
    ]);
  });

  test("storing every apple ends the game at once", () => {
    expect(win(memoryStore(), "Ann", "RR").play.result).toMatchObject({
      headline: "Level 1 completed. GAME IS OVER!",
      lines: ["Your score is 2 moves: it cannot be done in fewer! A new best!", "Game Over"],
    });
  });
});

describe("1b: the player's name and best score", () => {
  test("it asks until the name is one word, and shows it with 500", () => {
    const seat = sit([TWO_PUSHES], { name: undefined });
    seat.type("");
    expect(seat.said).toContain("at least one letter");
    seat.type("Quinn B");
    expect(seat.said).toContain("one word");
    seat.press("backspace", "backspace", "enter");
    expect([seat.play.game.players, facts(seat)["Best score"]]).toEqual([["Quinn"], "500"]);
  });

  test("the lowest score is kept in <name>.txt, by level", () => {
    const saves = memoryStore();
    expect(["udRR", "RR", "ududRR"].map((lurd) => win(saves, "Ann", lurd).play.bests[0])).toEqual([4, 2, 2]);
    expect(saves.files.get("Ann.txt")).toContain("test1 2 Ann");
    expect(sit([TWO_PUSHES, TWO_PUSHES], { startAt: 1 }, saves).play.bests).toEqual([500]);
  });
});

test("1c: the cheat beeps three times, leaves one push, counts on from 1000 and beats no record", () => {
  const seat = sit(SHIPPED, { hasCheese: true });
  expect([seat.press("C"), seat.said]).toEqual([["beep", "beep", "beep"], "PLAYER CHEATED!"]);
  expect(facts(seat)).toMatchObject({ Moves: "1000", "Apples in store": "5 of 6" });
  expect(seat.followHints()).toHaveLength(1);
  expect(facts(seat)).toMatchObject({ Moves: "1001", "Best score": "500" });
  seat.press("b");
  expect(table(seat).join()).not.toContain("Ann");
});

describe("2a: cheese", () => {
  test("six bits are visible at the start, and the seed decides where", () => {
    const start = (seed: number) => picture(sit(SHIPPED, { seed, hasCheese: true }).play.game.board).join("\n");
    expect(start(1).match(/\*/g)).toHaveLength(6);
    expect(start(1)).toBe(start(1));
    expect(start(1)).not.toBe(start(2));
  });

  test("an apple hides it, the mouse eats it, and all must be eaten to win", () => {
    const seat = sit(["#######\n#@O*+ #\n#  *  #\n#######"], { hasCheese: true });
    seat.walk("R");
    expect([row(seat, 1), seat.play.game.board.cheese.length]).toEqual(["# @O+ #", 2]);
    seat.walk("R");
    expect([seat.play.result, seat.said]).toEqual([undefined, "Every apple is in store. Now eat the cheese!"]);
    expect(seat.walk("d")).toEqual(["win"]);
  });

  test("it lies only where a winning mouse gets to, even if the start is a cell of one", () => {
    const text = "##############\n#@O       +  #\n##############";
    for (let seed = 0; seed < 20; seed++) {
      const seat = sit([text], { seed, hasCheese: true });
      expect(seat.play.game.board.cheese).toHaveLength(6);
      expect(seat.followHints()).toHaveLength(8);
    }
  });
});

describe("2b: levels", () => {
  test("they are listed at the start, and any can be chosen", () => {
    const seat = sit(SHIPPED, { startAt: undefined });
    seat.press("1");
    expect(labels(seat).slice(0, 2)).toEqual(["Level 1: The pantry", "Level 2: Two cupboards"]);
    seat.press("down", "down", "enter");
    expect(seat.play.game.entry.key).toBe("level3");
    seat.press("m", "escape");
    expect(seat.play.game.entry.key).toBe("level3");
    seat.press("m", "5");
    expect(seat.play.game.entry.key).toBe("level5");
  });

  test("a number of two digits chooses from a long list", () => {
    const seat = sit(Array(30).fill(TWO_PUSHES), { startAt: undefined });
    seat.press("2", "7");
    expect(seat.play.game.entry.number).toBe(27);
  });

  test("a key leads on from a completed level, though not the one still held, and the last says Game Over", () => {
    const seat = sit([TWO_PUSHES, TWO_PUSHES, TWO_PUSHES], { startAt: 1 });
    seat.walk("RRr");
    expect(seat.play.result?.headline).toBe("Level 2 completed");
    seat.press(" ");
    expect([seat.play.game.entry.number, facts(seat).Moves]).toEqual([3, "0"]);
    seat.walk("RR");
    seat.press("enter");
    expect(seat.session.screen).toMatchObject({ kind: "ended", lines: expect.arrayContaining(["Game Over"]) });
  });
});

test("2c: B shows the six best players of the level, each once, from bestScores.txt", () => {
  const saves = memoryStore();
  const seat = sit([TWO_PUSHES], {}, saves);
  seat.press("B");
  expect(table(seat)).toEqual([1, 2, 3, 4, 5, 6].map((number) => `anonymous${number} 500`));
  for (const [name, detours] of [
    ["Bo", 3],
    ["Cy", 1],
    ["Bo", 0],
    ["Di", 1],
    ["Cy", 4],
  ] as const) {
    win(saves, name, `${"ud".repeat(detours)}RR`);
  }
  seat.press("x", "b");
  expect(table(seat)).toEqual(["Bo 2", "Cy 4", "Di 4", "anonymous1 500", "anonymous2 500", "anonymous3 500"]);
  expect(saves.files.get("bestScores.txt")).toContain("test1 2 Bo");
});

test("2d: S saves to <name>.sav in place of the old save, which is offered beside a new game", SOAK, () => {
  const saves = memoryStore();
  const first = sit(SHIPPED, { startAt: 1, hasCheese: true }, saves);
  first.press("left", "s", "down", "S");
  expect([first.said, [...saves.files.keys()]]).toEqual(["Game saved for Ann.", ["Ann.sav"]]);

  const second = sit(SHIPPED, { startAt: undefined, seed: 9 }, saves);
  expect(labels(second)).toEqual(["Continue the saved game", "New game"]);
  second.press("1");
  expect(second.play.game.board).toEqual(first.play.game.board);
  second.followHints();
  expect(second.play.result?.next).toBe("play level 3");

  const third = sit(SHIPPED, { startAt: undefined }, saves);
  third.press("2", "1", "1");
  expect(facts(third).Moves).toBe("0");
  expect(sit([TWO_PUSHES], {}, saves).play.game.entry.key).toBe("test1");
});

describe("2e: two players", () => {
  const DUEL = "#########\n#+ O@   #\n#+  &O =#\n#      =#\n#########";
  function duel(text = DUEL, saves = memoryStore()) {
    const seat = sit([text], {}, saves);
    seat.type("Bo");
    return seat;
  }

  test("it is offered at the start, and needs a second name", () => {
    const seat = sit(SHIPPED, { startAt: undefined });
    expect(labels(seat)).toEqual(["One player", "Two players"]);
    seat.press("2", "1");
    seat.type("Ann");
    expect(seat.said).toContain("different names");
    seat.type("a");
    expect([seat.play.game.entry.key, seat.play.game.players]).toEqual(["duel1", ["Ann", "Anna"]]);
  });

  test("they take turns with their own keys, one valid move each, and block each other", () => {
    const seat = duel();
    seat.press("l");
    expect(seat.said).toBe("It is Ann's turn (arrow keys).");
    seat.press("down");
    expect([seat.said, seat.play.game.turn]).toEqual(["CANNOT GO THERE!", 0]);
    seat.press("left", "left", "L");
    expect([row(seat, 1), row(seat, 2), seat.play.game.moves]).toEqual(["#+O@    #", "#+   &O=#", [1, 1]]);
    seat.press("left", "l");
    expect(seat.play.result?.lines[0]).toBe("A draw, with 1 apple each.");
  });

  test("an apple counts for the owner of its area, whoever pushed it", () => {
    const seat = duel("#######\n#+ @O=#\n# &   #\n#######");
    seat.press("right");
    expect([storedCount(seat.play.game.board, 1), seat.play.result?.lines[0]]).toEqual([
      1,
      expect.stringMatching(/^Bo wins, by 1 apple to 0/),
    ]);
  });

  test("a player with no legal move passes", () => {
    const seat = duel("#########\n#+ O @ ##\n#=#####&#\n#########");
    seat.press("left");
    expect([seat.said, seat.play.game.turn]).toEqual(["Bo cannot move, and passes.", 0]);
  });

  test("spoiling the last apple does not put off a defeat", () => {
    const seat = duel("#########\n#+O@    #\n#=  &O  #\n#########");
    seat.walk("LRr");
    expect(seat.play.result).toBeUndefined();
    seat.walk("R");
    expect(seat.play.result?.lines[0]).toMatch(/^Ann wins, by 1 apple to 0/);
  });

  test("undo, saves and the cheat work for two", () => {
    const saves = memoryStore();
    const seat = duel(DUEL, saves);
    seat.press("left", "l", "u", "s");
    const resumed = sit([DUEL], {}, saves);
    resumed.press("1");
    expect(resumed.play.game).toMatchObject({ players: ["Ann", "Bo"], turn: 1, moves: [1, 0] });
    resumed.press("c", "h");
    resumed.walk(resumed.play.hint?.moves[0]?.[0] ?? "");
    expect([resumed.play.result?.lines[0], resumed.play.bests]).toEqual(["Bo wins, by 2 apples to 0.", [500, 500]]);
  });
});

test("2f: U undoes moves with their cheese and counts, says so, and uses no file", () => {
  const saves = memoryStore();
  const seat = sit(["#######\n#@*O+*#\n#######"], { hasCheese: true }, saves);
  seat.walk("rR");
  seat.press("U");
  expect([seat.said, row(seat, 1), facts(seat)]).toMatchObject([
    "Undo: the last move is undone.",
    "# @O+*#",
    { Moves: "1", "Apples in store": "0 of 1" },
  ]);
  seat.press("u", "u");
  expect([seat.said, row(seat, 1), saves.files.size]).toEqual(["There is no move to undo.", "#@*O+*#", 0]);
});

describe("the solver's help", () => {
  test("a warning marks a lost apple until the push is undone", () => {
    const seat = sit([TWO_PUSHES]);
    seat.walk("drU");
    expect(seat.play.warning).toEqual({ text: "An apple can no longer be stored. Undo the push.", apples: [9] });
    seat.press("h");
    expect(seat.said).toContain("undo");
    seat.press("u");
    expect(seat.play.warning).toBeUndefined();
  });

  test("it also warns where no one apple is to blame", () => {
    const seat = sit(["########\n#@O O++#\n########"]);
    expect(seat.play.warning?.text).toContain("can no longer all be stored");
  });

  test("an outside level gets its par, and hints from anywhere", () => {
    const seat = sit([TWO_PUSHES]);
    seat.walk("ur");
    expect([seat.play.par, seat.followHints()]).toEqual([2, ["left", "down", "right", "right"]]);
  });

  test("restart can be undone", () => {
    const seat = sit([TWO_PUSHES]);
    seat.press("right", "r");
    expect([row(seat, 2), facts(seat).Moves]).toEqual(["#@O + #", "0"]);
    seat.press("u");
    expect([row(seat, 2), facts(seat).Moves]).toEqual(["# @O+ #", "1"]);
  });
});
