import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "../../grader/checks/check.js";
import { callout, drawWalk } from "../../grader/findings/drawing.js";
import { type Cause, CODES, declareCodes, momentOf, placeOf } from "../../grader/findings/finding.js";
import { abnormalEnding, aimOf } from "../../grader/findings/unfinished.js";
import { describePosition } from "../../maze-api/position.js";
import type { Move } from "../../maze-api/replay.js";
import type { RouteMove } from "../../maze-api/route.js";
import { describeLeg, movesOnRoute, whyUnfinished, wrongTurnHint } from "./findings.js";

const ROUTE_CODES = declareCodes({
  "missed-is-done": { rank: 1 },
  "left-maze": { rank: 3 },
  "hit-yubaba": { rank: 3 },
  "wrong-route": { rank: 4 },
});

/** The moves equal the route, up to Haku. */
export const followsRoute: Check = walkCheck(
  { name: "follows-route", title: "Follows the route", worlds: ["chihiro"], needsRoute: true },
  (facts: WalkFacts): Verdict => {
    const {
      walk,
      test: { route = [] },
    } = facts;
    const right = movesOnRoute(facts);
    const [expected, made] = [route[right], walk.moves[right]];
    if (!expected) return PASSED;
    const cause = made && !made.halt ? wrongMove(facts, made, expected) : whyUnfinished(facts);
    return { share: 0, progress: right / route.length, findings: [cause] };
  },
);

function wrongMove(facts: WalkFacts, made: Move, expected: RouteMove): Cause {
  return {
    code: ROUTE_CODES["wrong-route"],
    message:
      `Move ${made.number} left the route${describeLeg(expected)}.\n` +
      `From ${describePosition(made.from)} the route goes ${expected.direction}, but your program moved ${made.direction}.`,
    ...momentOf(made),
    drawing: drawWalk(facts.walk, made.number - 1, [
      callout(made.to, "!", "where you went"),
      callout(expected.to, "*", "where the route goes"),
    ]),
    hint: wrongTurnHint(facts, made, expected),
  };
}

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
      code: ROUTE_CODES["missed-is-done"],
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

/** The program arrives, makes no further move, and ends by itself. */
export const stopsWhenDone: Check = walkCheck(
  { name: "stops-when-done", title: "Stops at Haku", worlds: ["chihiro"] },
  (facts: WalkFacts): Verdict => {
    const { walk } = facts;
    if (walk.arrival === undefined) return failed(whyUnfinished(facts));
    const extra = walk.moves[walk.arrival];
    if (!extra) {
      const cause = abnormalEnding(facts);
      return cause ? failed(cause) : PASSED;
    }
    return failed({
      code: CODES["moved-after-done"],
      message: `Chihiro reached Haku with move ${walk.arrival}, but your program then moved ${extra.direction}.`,
      ...momentOf(extra),
      drawing: drawWalk(walk, walk.arrival, [
        callout(extra.to, "!", extra.halt ? "Haku, where you should stop" : "where you went"),
      ]),
      hint: "once isDone() is true, no loop may move again. break leaves only one loop; return leaves them all.",
    });
  },
);
