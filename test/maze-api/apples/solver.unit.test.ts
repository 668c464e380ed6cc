import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { isCleared, moved, toLurd } from "../../../src/maze-api/apples/board.js";
import { Budget } from "../../../src/maze-api/apples/solver/budget.js";
import { stuckApples } from "../../../src/maze-api/apples/solver/deadlocks.js";
import { solve } from "../../../src/maze-api/apples/solver/solve.js";
import { ThreeAppleTable } from "../../../src/maze-api/apples/solver/three-apple-table.js";
import { directionsFrom } from "../../../src/maze-api/position.js";
import { boardOf, fewestByBreadthFirst, SHIPPED, smallLevel, TWO_PUSHES } from "../../support/apples.js";
import { SOAK } from "../../support/soak.js";

const wins = (start, moves) => isCleared(moves.reduce((board, way) => moved(board, way), start));
const HARD = boardOf(SHIPPED[7].text);

test("the solver agrees with plain breadth-first search on small random levels", SOAK, () => {
  let solvable = 0;
  const property = fc.property(smallLevel, (text) => {
    const board = boardOf(text);
    const [fewest, found, any] = [fewestByBreadthFirst(board), solve(board), solve(board, {}, "any")];
    const status = fewest === undefined ? "unsolvable" : "solved";
    expect([found.status, any.status]).toEqual([status, status]);
    if (fewest === undefined) return;
    solvable++;
    expect([found.moves.length, wins(board, found.moves), wins(board, any.moves)]).toEqual([fewest, true, true]);
  });
  fc.assert(property, { numRuns: 400 });
  expect(solvable).toBeGreaterThan(100);
});

test.each([
  ["in a corner", "#####\n#O  #\n# @+#\n#####", 1],
  ["along a wall with no store", "######\n# O  #\n#    #\n#@ + #\n######", 1],
  ["beside another along a wall", "########\n#+ OO +#\n#  @   #\n########", 2],
  ["in a square with stored ones", "########\n#      #\n# %%   #\n# %O + #\n#  @   #\n########", 1],
  ["nowhere, if the frozen ones are stored", "#######\n#%%   #\n# @O+ #\n#######", 0],
])("an apple is seen to be stuck %s", (_, text, count) => {
  expect(stuckApples(boardOf(text))).toHaveLength(count);
});

test("a stored apple behind a wall, and a store that nothing can reach, do not confuse it", () => {
  expect(solve(boardOf("#########\n#@O+#%#+#\n#########"))).toEqual({ status: "solved", moves: ["right"] });
  expect(solve(boardOf("#######\n#@O #+#\n#######"))).toEqual({ status: "unsolvable" });
  expect(solve(boardOf("####\n#@%#\n####"))).toEqual({ status: "solved", moves: [] });
});

test("it gives up at each of its limits, and says which", () => {
  expect(solve(HARD, { maxSteps: 10_000 })).toEqual({ status: "gave-up", limit: "steps" });
  expect(solve(HARD, { maxBytes: 200_000 })).toEqual({ status: "gave-up", limit: "memory" });
  let readings = 0;
  expect(solve(HARD, { isOutOfTime: () => ++readings > 2 })).toEqual({ status: "gave-up", limit: "time" });
});

test("pushes are written in capitals", () => {
  expect(toLurd(boardOf(TWO_PUSHES), directionsFrom("ud rr"))).toBe("udRR");
});

test("it also agrees with its tables of trios, which only a long search fills", SOAK, () => {
  const inner = [16, 17, 18, 23, 24, 25];
  const four = fc.shuffledSubarray([...inner, 10, 19, 22, 31], { minLength: 4, maxLength: 4 });
  const room = [..."########@    ##     ##     ###    ########"];
  const longSearch = vi.spyOn(Budget.prototype, "check").mockImplementation(function () {
    this.steps += 1e9;
  });
  onTestFinished(() => longSearch.mockRestore());
  const filled = vi.spyOn(ThreeAppleTable.prototype, "fill");
  const property = fc.property(fc.shuffledSubarray(inner, { minLength: 4, maxLength: 4 }), four, (apples, stores) => {
    const cells = room.map(
      (blank, cell) => (apples.includes(cell) ? "$*" : `${blank}.`)[Number(stores.includes(cell))],
    );
    const board = boardOf(cells.join("").replace(/.{7}/g, "$&\n"));
    expect(solve(board).moves?.length).toBe(fewestByBreadthFirst(board));
  });
  fc.assert(property, { numRuns: 25 });
  expect(filled.mock.calls.length).toBeGreaterThan(10);
});
