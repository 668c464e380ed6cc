import type { RouteMove } from "../../maze-api/chihiro/route.js";
import { describePosition } from "../../maze-api/position.js";
import type { Move } from "../../maze-api/walk.js";
import { callout, drawWalk } from "../findings/drawing.js";
import type { Cause } from "../findings/order.js";
import { describeLeg, movesOnRoute, wrongTurnHint } from "../findings/route-words.js";
import { placeOf, whyUnfinished } from "../findings/unfinished.js";
import { type Check, PASSED, type Verdict, type WalkFacts, walkCheck } from "./check.js";

/** The moves equal the route, up to Haku. */
export const followsRoute: Check = walkCheck(
  { name: "follows-route", title: "Follows the route", worlds: ["chihiro"], needsRoute: true },
  (facts: WalkFacts): Verdict => {
    const { walk, route = [] } = facts;
    const right = movesOnRoute(facts);
    const [expected, made] = [route[right], walk.moves[right]];
    if (!expected) return PASSED;
    const cause = made && !made.halt ? wrongMove(facts, made, expected) : whyUnfinished(facts);
    return { share: 0, progress: right / route.length, findings: [cause] };
  },
);

function wrongMove(facts: WalkFacts, made: Move, expected: RouteMove): Cause {
  return {
    code: "wrong-route",
    message:
      `Move ${made.number} left the route${describeLeg(expected)}.\n` +
      `From ${describePosition(made.from)} the route goes ${expected.direction}, but your program moved ${made.direction}.`,
    move: made.number,
    showedAt: made.number,
    ...placeOf(made.at),
    drawing: drawWalk(facts.walk, made.number - 1, [
      callout(made.to, "!", "where you went"),
      callout(expected.to, "*", "where the route goes"),
    ]),
    hint: wrongTurnHint(facts, made, expected),
  };
}
