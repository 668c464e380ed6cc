import fc from "fast-check";
import { expect, test } from "vitest";
import { acted, isOver, newGame, winnerOf } from "../../../src/games/apples/game.js";
import { openLevel } from "../../../src/games/apples/game-level.js";
import { keyFor } from "../../../src/games/apples/keys.js";
import { parseSave, printSave } from "../../../src/games/apples/save-file.js";
import { isCleared, storedCount } from "../../../src/maze-api/apples/board.js";
import { solve } from "../../../src/maze-api/apples/solver/solve.js";
import { DIRECTIONS } from "../../../src/maze-api/position.js";
import { boardOf, SHIPPED, sit, smallLevel } from "../../support/apples.js";
import { SOAK } from "../../support/soak.js";

const actions = fc.array(fc.constantFrom(...DIRECTIONS, ...DIRECTIONS, ...DIRECTIONS, ...DIRECTIONS, "c", "r"), {
  maxLength: 50,
  size: "max",
});
const seats = fc.record({ startAt: fc.nat(SHIPPED.length - 1), seed: fc.nat(1000) }).map((setup) => () => {
  const seat = sit(SHIPPED, { ...setup, hasCheese: true });
  if (seat.session.screen.kind === "name") seat.type("Bo");
  return seat;
});

/** Presses keys until they run out or one would end the level, and gives each game that was left behind. */
function playOn(seat, keys) {
  const past = [];
  for (const key of keys) {
    const { game } = seat.play;
    const next = key.length > 1 && acted(game, key);
    if (next && isOver(next)) break;
    seat.press(key.length > 1 ? keyFor(key, game.turn) : key);
    if (seat.play.game !== game) past.push(structuredClone({ ...game, last: undefined, entry: undefined }));
  }
  return past;
}

test("undo restores the state exactly, all the way back", SOAK, () => {
  const property = fc.property(seats, actions, (open, keys) => {
    const seat = open();
    for (const before of playOn(seat, keys).reverse()) {
      seat.press("u");
      const { board, moves, turn, hasCheated } = seat.play.game;
      expect([board.mice, board.apples, board.cheese, moves, turn, hasCheated]).toEqual([
        before.board.mice,
        before.board.apples,
        before.board.cheese,
        before.moves,
        before.turn,
        before.hasCheated,
      ]);
    }
    expect(seat.play.game.last).toBeUndefined();
  });
  fc.assert(property, { numRuns: 40 });
});

test("save then load is the same game, with all that can be undone", SOAK, () => {
  const history = (game) =>
    game
      ? [
          [game.board.mice, game.board.apples, game.board.cheese, game.moves, game.turn, game.hasCheated],
          ...history(game.last?.before),
        ]
      : [];
  const property = fc.property(seats, actions, (open, keys) => {
    const seat = open();
    playOn(seat, keys);
    const { game } = seat.play;
    const loaded = parseSave(printSave(game));
    expect([loaded.players, loaded.board, history(loaded)]).toEqual([game.players, game.board, history(game)]);
  });
  fc.assert(property, { numRuns: 40 });
});

function expectWinInOnePush(before) {
  const game = acted(before, "cheat");
  const { apples, mice } = game.board;
  expect(new Set([...apples, ...mice]).size).toBe(before.board.apples.length + mice.length);
  expect(storedCount(game.board)).toBe(apples.length - 1);
  const won = DIRECTIONS.map((way) => acted(game, way)).find((after) => after && isCleared(after.board));
  expect([won?.moves[before.turn], won && winnerOf(won)]).toEqual([1001, before.turn]);
}

test("the cheat leaves a win in one push on every level of the game, at any moment and for either player", () => {
  for (const entry of SHIPPED.map(openLevel)) {
    const start = newGame(entry, ["Ann", "Bo"].slice(0, entry.level.mice.length), []);
    const moves = fc.array(fc.constantFrom(...DIRECTIONS), { maxLength: 30 });
    const after = (ways) => ways.reduce((game, way) => acted(game, way) ?? game, start);
    fc.assert(
      fc.property(moves, (ways) => expectWinInOnePush(after(ways))),
      { numRuns: 15 },
    );
  }
});

test("the cheat leaves a win in one push on any random level that can be won", () => {
  const property = fc.property(smallLevel, (text) => {
    fc.pre(solve(boardOf(text)).status === "solved");
    expectWinInOnePush(newGame(openLevel({ key: "test", number: 1, text }), ["Ann"], []));
  });
  fc.assert(property);
});

test("hints win any random level that can be won, cheese and all", () => {
  const property = fc.property(smallLevel, fc.nat(), (text, seed) => {
    fc.pre(solve(boardOf(text)).status === "solved");
    const seat = sit([text], { seed, hasCheese: true });
    seat.followHints();
    expect(isCleared(seat.play.game.board)).toBe(true);
  });
  fc.assert(property);
});
