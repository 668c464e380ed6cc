import type { WalkFacts } from "../../grader/checks/check.js";
import { callout, drawWalk } from "../../grader/findings/drawing.js";
import { type Cause, momentOf } from "../../grader/findings/finding.js";
import { abnormalEnding, stoppedEarly } from "../../grader/findings/unfinished.js";
import { neighbour } from "../../maze-api/position.js";
import type { Move, Walk } from "../../maze-api/replay.js";
import type { RouteMove } from "../../maze-api/route.js";
import { sizeOf } from "../../maze-api/worlds.js";

/** How many of the walk's first moves are the route's. */
export function movesOnRoute({ walk, test: { route = [] } }: WalkFacts): number {
  const departure = route.findIndex(({ direction }, index) => walk.moves[index]?.direction !== direction);
  return departure === -1 ? route.length : departure;
}

/** The route's move of that number, as long as the walk kept to the route until then. */
function routeMoveFor(facts: WalkFacts, number: number): RouteMove | undefined {
  return movesOnRoute(facts) >= number - 1 ? facts.test.route?.[number - 1] : undefined;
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
  if (!leg) return "compare this step with the route in the assignment.";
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
  return last?.halt ? fatalMove(facts, last) : (abnormalEnding(facts) ?? stoppedOnRoute(facts));
}

function stoppedOnRoute(facts: WalkFacts): Cause {
  const next = routeMoveFor(facts, facts.walk.moves.length + 1);
  const hint =
    "end only when isDone() is true. Check that no leg is missing, and that each loop runs to the edge of any maze.";
  return stoppedEarly(facts, {
    more: next && `The route goes ${next.direction} next${describeLeg(next)}.`,
    callouts: next && [callout(next.to, "*", "where the route goes")],
    hint: facts.test.route && hint,
  });
}

function fatalMove(facts: WalkFacts, move: Move): Cause {
  const { number, direction, from } = move;
  const expected = routeMoveFor(facts, number);
  const isOffTheEdge = move.outcome === "off-the-edge";
  const callouts = [
    isOffTheEdge
      ? callout(from, "!", "where you left the maze")
      : callout(neighbour(from, direction), "!", "where you met Yubaba"),
    ...(expected ? [callout(expected.to, "*", "where the route goes")] : []),
  ];
  const route = expected ? `\nFrom there the route goes ${expected.direction}${describeLeg(expected)}.` : "";
  const last = lastIndexes(facts.walk);
  const edge = {
    left: "getColumn() is 0",
    up: "getRow() is 0",
    right: `getColumn() is ${last.column}`,
    down: `getRow() is ${last.row}`,
  };
  return {
    code: move.halt?.code ?? "left-maze",
    message: `Move ${number}: ${move.halt?.message}${route}`,
    ...momentOf(move),
    drawing: drawWalk(facts.walk, number - 1, callouts),
    hint: isOffTheEdge
      ? `do not move ${direction} when ${edge[direction]}. Test that before each move, the first one too.`
      : expected?.leg
        ? wrongTurnHint(facts, move, expected)
        : "Yubaba is never on the route, so following it exactly keeps Chihiro safe.",
  };
}
