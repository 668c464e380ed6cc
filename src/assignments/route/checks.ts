import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "../../grader/checks/check.js";
import { callout, drawWalk } from "../../grader/findings/drawing.js";
import { type Cause, CODES, declareCodes, momentOf, placeOf } from "../../grader/findings/finding.js";
import { abnormalEnding, aimOf } from "../../grader/findings/unfinished.js";
import type { Test } from "../../grader/rubric/rubric.js";
import { namesOf } from "../../maze-api/course-names.js";
import { describePosition } from "../../maze-api/position.js";
import { type Move, movesMade } from "../../maze-api/replay.js";
import type { RouteMove } from "../../maze-api/route.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { worldOf } from "../../maze-api/worlds.js";
import { refuseUnfairMaze } from "../walking/unfair-mazes.js";
import { describeLeg, movesOnRoute, whyUnfinished, wrongTurnHint } from "./findings.js";

const ROUTE_CODES = declareCodes({
  "missed-is-done": { rank: 1 },
  "left-maze": { rank: 3 },
  "hit-yubaba": { rank: 3 },
  "wrong-route": { rank: 4 },
});

/** The moves that succeed equal the route, up to the goal. */
export const followsRoute: Check = walkCheck(
  { name: "follows-route", title: "Follows the route", needsRoute: true, demands: () => ({ followsRoute: true }) },
  (facts: WalkFacts): Verdict => {
    const {
      walk,
      test: { route = [] },
    } = facts;
    const right = movesOnRoute(facts);
    const [expected, made] = [route[right], movesMade(walk)[right]];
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
  {
    name: "asks-is-done",
    title: "Calls isDone() after every move",
    whyNot: whyNotAsked,
    demands: ({ maze }) => ({ asksAfterEachMove: true, asksWhenBlocked: !looksByTrying(maze) }),
  },
  (facts: WalkFacts): Verdict => {
    const { walk } = facts;
    // A fatal move ends the program, as arriving may, so it leaves no chance to ask.
    const last = walk.trace.ending.kind === "arrived" ? walk.moves.at(-1) : undefined;
    const isLook = ({ outcome }: Move): boolean => outcome === "blocked" && looksByTrying(walk.trace.maze);
    const survived = walk.moves.filter((move) => !move.halt && !isLook(move) && move !== last);
    if (survived.length === 0 && !last) return failed(whyUnfinished(facts));
    const unchecked = survived.find((move) => !move.asked);
    if (!unchecked) return PASSED;
    const next = walk.moves[unchecked.number];
    return failed({
      code: ROUTE_CODES["missed-is-done"],
      message: `After move ${unchecked.number} your program ${next ? "moved again" : "ended"} without calling isDone().`,
      move: unchecked.number,
      showedAt: next?.number,
      ...placeOf(unchecked.at),
      drawing: drawWalk(walk, unchecked.number, [callout(unchecked.to, "!", "where isDone() was not called")]),
      hint:
        next || walk.moves.length === 1
          ? `call isDone() after every single move, since any one of them can end in ${aimOf(facts)}.`
          : "the last move needs isDone() too. In a test such as a && !maze.isDone(), the call is skipped when a is false.",
    });
  },
);

/** In a grid, a blocked move is how a program looks for a wall. */
function looksByTrying({ world }: MazeFile): boolean {
  return world === "grid";
}

function whyNotAsked(rubric: Parameters<NonNullable<Check["whyNot"]>>[0]): string | undefined {
  if ((rubric.access ?? "api") !== "api")
    return `has no meaning with "access: ${rubric.access}": the program gets no Maze to ask`;
  const world = worldOf(rubric);
  return world && namesOf(world, "isDone").length === 0 ? 'needs isDone among the "methods"' : undefined;
}

/** The program arrives, makes no further move, and ends by itself. */
export const stopsWhenDone: Check = walkCheck(
  {
    name: "stops-when-done",
    title: "Stops at the goal",
    prepare: (test: Test): void => refuseUnfairMaze(test),
    demands: () => ({ arrives: true, stopsAtGoal: true, endsByItself: true }),
  },
  (facts: WalkFacts): Verdict => {
    const { walk } = facts;
    if (walk.arrival === undefined) return failed(whyUnfinished(facts));
    const extra = walk.moves[walk.arrival];
    if (!extra) {
      const cause = abnormalEnding(facts);
      return cause ? failed(cause) : PASSED;
    }
    const { walker, arrived } = worldOf(walk.trace.maze).words;
    return failed({
      code: CODES["moved-after-done"],
      message: facts.printed
        ? `The way that you printed is at the goal after step ${walk.arrival}, but then goes on ${extra.direction}.`
        : `${walker} ${arrived} with move ${walk.arrival}, but ${walker.startsWith("Your") ? "" : "your program "}then moved ${extra.direction}.`,
      ...momentOf(extra),
      drawing: drawWalk(walk, walk.arrival, [
        callout(
          extra.to,
          "!",
          extra.outcome === "walk" || extra.outcome === "push" ? "where you went" : "where you should stop",
        ),
      ]),
      hint: facts.printed
        ? "end the way as soon as it reaches the goal."
        : `once isDone() is true, no loop may move again. break leaves only one loop; return leaves them all.${facts.test.route ? "" : " In a recursive search, each caller must return too."}`,
    });
  },
);
