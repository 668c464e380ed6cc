import { callout, drawWalk } from "../findings/drawing.js";
import { aimOf, placeOf, whyUnfinished } from "../findings/unfinished.js";
import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "./check.js";

/** `isDone()` follows every move. A program that never moves has not earned that. */
export const asksIsDone: Check = walkCheck(
  { name: "asks-is-done", title: "Calls isDone() after every move" },
  (facts: WalkFacts): Verdict => {
    const { walk } = facts;
    // A fatal move ends the program, so it leaves no chance to ask.
    const survived = walk.moves.filter((move) => !move.halt);
    if (survived.length === 0) return failed(whyUnfinished(facts));
    const unchecked = survived.find((move) => !move.asked);
    if (!unchecked) return PASSED;
    const next = walk.moves[unchecked.number];
    return failed({
      code: "missed-is-done",
      message: `After move ${unchecked.number} your program ${next ? "moved again" : "ended"} without calling isDone().`,
      move: unchecked.number,
      showedAt: next?.number,
      ...placeOf(unchecked.at),
      drawing: drawWalk(walk, unchecked.number, [callout(unchecked.to, "!", "where you did not ask")]),
      hint:
        next || walk.moves.length === 1
          ? `call isDone() after every single move, since any one of them can end in ${aimOf(facts)}.`
          : "the last move needs isDone() too. In a test such as a && !maze.isDone(), the call is skipped when a is false.",
    });
  },
);
