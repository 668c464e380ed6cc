import { expect, test } from "vitest";
import { nearest } from "../../src/text/nearest.js";

test.each([
  ["pionts", ["points", "maze"], ["points"]],
  ["max_moves", ["maxMoves"], ["maxMoves"]],
  ["JS", ["js", "ts"], ["js"]],
  ["memory", ["memoryMb", "moves"], ["memoryMb"]],
  ["studnet02", ["student01", "student02"], ["student02"]],
  ["door", ["door-agent", "door-maze", "snake"], ["door-agent", "door-maze"]],
])("%s is taken for a slip", (word, known, meant) => expect(nearest(word, known)).toEqual(meant));

test.each([
  ["forbid", "world"],
  ["marks", "args"],
  ["name", "misnamedPenaltyPercent"],
  ["javascript", "java"],
  ["xml", "html"],
  ["py", "ts"],
  ["Boston", "Creston"],
  ["moveNorth", "moveLeft"],
  ["student05", "student04"],
  ["test10", "test1"],
])("%s is another word than %s", (word, other) => expect(nearest(word, [other])).toEqual([]));
