import { expect, test } from "vitest";
import { apples } from "../../../src/maze-api/apples/world.js";
import { drawBoard } from "../../../src/maze-api/text-board.js";

const start = apples.parse(" ######\n##    #\n#@O+%*#\n#######\n");
const ask = (state, method: string, ...args: number[]) => apples.step(state, { method, args }).answer;

test("a solver can read the whole board, and all that is outside it is wall", () => {
  const cells = [
    [2, 2],
    [2, 3],
    [2, 4],
    [2, 0],
    [0, 0],
    [-1, 3],
    [1, 9],
  ];
  const read = (method: string) => cells.map((cell) => Number(ask(start, method, ...cell))).join("");
  expect([read("isApple"), read("isStore"), read("isWall")]).toEqual(["1010000", "0110000", "0001111"]);
  expect([ask(start, "getAppleCount"), ask(start, "getStoredCount"), ask(start, "isDone")]).toEqual([2, 1, false]);
});

test("a move says whether it was made, and the level is done without its cheese", () => {
  expect(apples.step(start, { method: "moveLeft" })).toEqual({
    state: start,
    answer: false,
    move: { direction: "left", outcome: "blocked" },
  });
  const { state, answer } = apples.step(start, { method: "moveRight" });
  expect([answer, ask(state, "getColumn"), ask(state, "isDone")]).toEqual([true, 2, true]);
});

test("the text board tells a stored apple from a loose one", () => {
  expect(drawBoard(apples.scene(start))[3]).toBe("2 # @ O + % - #");
});
