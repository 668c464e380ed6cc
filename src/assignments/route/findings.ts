import type { WalkFacts } from "../../grader/checks/check.js";
import { callout } from "../../grader/findings/drawing.js";
import type { Cause } from "../../grader/findings/finding.js";
import { abnormalEnding, fatalMove, stoppedEarly } from "../../grader/findings/unfinished.js";
import { type Move, movesMade, type Walk } from "../../maze-api/replay.js";
import type { RouteMove } from "../../maze-api/route.js";
import { sizeOf } from "../../maze-api/worlds.js";

/** How many of the walk's first moves are the route's. */
export function movesOnRoute({ walk, test: { route = [] } }: WalkFacts): number {
  const made = movesMade(walk);
  const departure = route.findIndex(({ direction }, index) => made[index]?.direction !== direction);
  return departure === -1 ? route.length : departure;
}

/** The route's move after so many, as long as the walk kept to the route until then. */
function routeMoveAfter(facts: WalkFacts, count: number): RouteMove | undefined {
  return movesOnRoute(facts) >= count ? facts.test.route?.[count] : undefined;
}

export function describeLeg({ leg }: RouteMove): string {
  return leg ? `, in leg ${leg.number}: ${leg.name}` : "";
}

/** How a program works out the last row and column. `getSize()` is only the width of a maze that is not square. */
function lastIndexes({ trace }: Walk): { row: string; column: string } {
  const { width, height } = sizeOf(trace.maze);
  const last = (method: string): string => `${width === height ? "getSize" : method}() - 1`;
  return { row: last("getHeight"), column: last("getWidth") };
}

/** The likely reason for a move that left the route, wherever that move then led. */
export function wrongTurnHint({ walk, test: { route = [] } }: WalkFacts, made: Move, expected: RouteMove): string {
  const { leg } = expected;
  const blocked = walk.moves[made.number - 2];
  if (blocked?.outcome === "blocked") {
    return `just before this, your move ${blocked.direction} was blocked. Read what the assignment says to do then.`;
  }
  if (!leg || walk.trace.maze.world !== "chihiro") return "compare this step with the route in the assignment.";
  const turns = new Set(route.filter((move) => move.leg === leg).map(({ direction }) => direction));
  if (turns.size > 1 && turns.has(made.direction)) {
    return `this leg goes ${[...turns].join(", then ")}, in that order, again and again.`;
  }
  const { row, column } = lastIndexes(walk);
  if (route[made.number - 2]?.leg === leg) {
    const range =
      row === column ? `Rows and columns run from 0 to ${row}` : `Rows run from 0 to ${row} and columns to ${column}`;
    return `a leg ends only at the edge. ${range}, and the size differs from maze to maze.`;
  }
  const pair = [made.direction, expected.direction].sort().join();
  if (pair === "down,up") return `row numbers grow downwards, so the bottom row is ${row}.`;
  if (pair === "left,right") return "column numbers grow to the right, so the first column is 0.";
  const end = expected.direction === "down" ? row : expected.direction === "right" ? column : undefined;
  const size = end ? ` This one runs to ${end}, and the size differs from maze to maze.` : "";
  return `leg ${leg.number} starts here. Check the order of your loops and of their moves, and that none is skipped.${size}`;
}

/** Why a walk never arrived: a fatal move, an ending that was not the program's own, or stopping too soon. */
export function whyUnfinished(facts: WalkFacts): Cause {
  const last = facts.walk.moves.at(-1);
  return last?.halt ? fatalMoveOnRoute(facts, last) : (abnormalEnding(facts) ?? stoppedOnRoute(facts));
}

function stoppedOnRoute(facts: WalkFacts): Cause {
  const next = routeMoveAfter(facts, movesMade(facts.walk).length);
  const hint =
    facts.walk.trace.maze.world !== "chihiro"
      ? "go on along the route until you reach the goal. Check that each loop runs to the end of any maze."
      : "end only when isDone() is true. Check that no leg is missing, and that each loop runs to the edge of any maze.";
  return stoppedEarly(facts, {
    more: next && `The route goes ${next.direction} next${describeLeg(next)}.`,
    callouts: next && [callout(next.to, "*", "where the route goes")],
    hint: facts.test.route && hint,
  });
}

function fatalMoveOnRoute(facts: WalkFacts, move: Move): Cause {
  const expected = routeMoveAfter(facts, movesMade(facts.walk).length - 1);
  return fatalMove(facts, move, {
    more: expected && `From there the route goes ${expected.direction}${describeLeg(expected)}.`,
    callouts: expected && [callout(expected.to, "*", "where the route goes")],
    hint: facts.walk.trace.maze.world === "chihiro" ? chihiroHint(facts, move, expected) : undefined,
  });
}

function chihiroHint(facts: WalkFacts, move: Move, expected: RouteMove | undefined): string | undefined {
  const last = lastIndexes(facts.walk);
  const edge = {
    left: "getColumn() is 0",
    up: "getRow() is 0",
    right: `getColumn() is ${last.column}`,
    down: `getRow() is ${last.row}`,
  };
  if (move.outcome === "off-the-edge") {
    return `do not move ${move.direction} when ${edge[move.direction]}. Test that before each move, the first one too.`;
  }
  if (!facts.test.route) return undefined;
  return expected?.leg
    ? wrongTurnHint(facts, move, expected)
    : "Yubaba is never on the route, so following it exactly keeps Chihiro safe.";
}
