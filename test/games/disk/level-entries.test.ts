import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { levelsInFile } from "../../../src/games/disk/level-entries.js";
import { isCleared } from "../../../src/maze-api/apples/board.js";
import { solve } from "../../../src/maze-api/apples/solver/solve.js";
import { boardOf, SHIPPED, sit, TWO_PUSHES } from "../../support/apples.js";
import { scratch } from "../../support/scratch.js";
import { SOAK } from "../../support/soak.js";

const ALONE = SHIPPED.filter(({ key }) => key.startsWith("level"));

test("every level file is in the game: eight or more that rise from 6 apples, and two for two players", () => {
  const files = readdirSync("mazes/apples").filter((name) => /^(level|duel)/.test(name));
  expect(SHIPPED.map(({ key }) => `${key}.maz`).sort()).toEqual(files.sort());
  const [apples, pars] = [
    ALONE.map(({ text }) => boardOf(text).apples.length),
    ALONE.map(({ solution }) => solution.length),
  ];
  expect([apples[0], ALONE.length >= 8, SHIPPED.length - ALONE.length]).toEqual([6, true, 2]);
  for (const figures of [apples, pars]) expect(figures).toEqual(figures.toSorted((a, b) => a - b));
});

test.each(SHIPPED)("the stored solution of $key wins it, with no move refused", (entry) => {
  const seat = sit([entry]);
  if (seat.session.screen.kind === "name") seat.type("Bo");
  seat.walk(entry.solution);
  const { board, moves } = seat.play.game;
  expect([isCleared(board), moves.reduce((sum, count) => sum + count)]).toEqual([true, entry.solution.length]);
});

test.each(ALONE)("the par of $key is its fewest moves", SOAK, ({ text, solution }) => {
  expect(solve(boardOf(text), { maxBytes: 2 ** 30 }).moves).toHaveLength(solution.length);
});

test.each(ALONE)("hints win $key with its cheese, under the first record", SOAK, (entry) => {
  expect(sit([entry], { hasCheese: true }).followHints().length).toBeLessThan(500);
});

test("records follow a level's layout, not its file or title", () => {
  const folder = scratch({
    "a.maz": TWO_PUSHES,
    "b.xsb": `; Other\n${TWO_PUSHES.replace("O +", "$ .")}`,
    "level1.maz": TWO_PUSHES.replace("+ ", " +"),
  });
  const [a, b, changed] = ["a.maz", "b.xsb", "level1.maz"].map((name) => levelsInFile(join(folder, name))[0].key);
  expect([a === b, a === changed, changed === "level1"]).toEqual([true, false, false]);
  expect(levelsInFile("mazes/apples/level3.maz")).toEqual([SHIPPED[2]]);
});
