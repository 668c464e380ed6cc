import type { RouteMove } from "../../maze-api/chihiro/route.js";
import { describePosition } from "../../maze-api/position.js";
import type { Move } from "../../maze-api/walk.js";
import { callout, drawWalk } from "../findings/drawing.js";
import type { Cause } from "../findings/order.js";
import { describeLeg, movesOnRoute } from "../findings/route-words.js";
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

function wrongMove({ walk, route = [] }: WalkFacts, made: Move, expected: RouteMove): Cause {
  return {
    code: "wrong-route",
    message:
      `Move ${made.number} left the route${describeLeg(expected)}.\n` +
      `From ${describePosition(made.from)} the route goes ${expected.direction}, but your program moved ${made.direction}.`,
    move: made.number,
    showedAt: made.number,
    ...placeOf(made.at),
    drawing: drawWalk(walk, made.number - 1, [
      callout(made.to, "!", "where you went"),
      callout(expected.to, "*", "where the route goes"),
    ]),
    hint: hintFor(made, expected, route),
  };
}

function hintFor(made: Move, expected: RouteMove, route: readonly RouteMove[]): string {
  const { leg } = expected;
  if (!leg) return "compare this step with the route in the assignment.";
  const turns = new Set(route.filter((move) => move.leg === leg).map(({ direction }) => direction));
  const isUnderWay = route[made.number - 2]?.leg === leg;
  if (turns.size > 1 && turns.has(made.direction)) {
    return `this leg goes ${[...turns].join(", then ")}, in that order, again and again.`;
  }
  if (isUnderWay) {
    return "a leg ends only at the edge. Rows and columns run from 0 to getSize() - 1, and the size differs from maze to maze.";
  }
  const pair = [made.direction, expected.direction].sort().join();
  if (pair === "down,up") return "row numbers grow downwards, so the bottom row is getSize() - 1.";
  if (pair === "left,right") return "column numbers grow to the right, so the first column is 0.";
  return `leg ${leg.number} starts here. Check the order of your loops and of their moves, and that none is skipped.`;
}
