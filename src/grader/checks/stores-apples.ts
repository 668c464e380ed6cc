import { type Board, isCleared, storedCount } from "../../maze-api/apples/board.js";
import type { Test } from "../rubric/rubric.js";
import { whyUnstored } from "./apples/unstored.js";
import { refuseUnfairLevel, startOf } from "./apples/yardstick.js";
import { type Check, PASSED, type Verdict, type WalkFacts, walkCheck } from "./check.js";

/** An equal share for each apple that is in store at the end, beyond those that were at the start. */
export const storesApples: Check = walkCheck(
  {
    name: "stores-apples",
    title: "Stores every apple",
    worlds: ["apples"],
    prepare: (test: Test): void => refuseUnfairLevel(test),
  },
  (facts: WalkFacts): Verdict => {
    const board = facts.walk.lastState as Board;
    if (isCleared(board)) return PASSED;
    const given = storedCount(startOf(facts.walk.trace.maze));
    const gained = storedCount(board) - given;
    return { share: gained > 0 ? gained / (board.apples.length - given) : 0, findings: whyUnstored(facts) };
  },
);
