import * as z from "zod";
import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "../../grader/checks/check.js";
import { callout, drawWalk } from "../../grader/findings/drawing.js";
import { endingFinding } from "../../grader/findings/failure.js";
import { type Cause, CODES, declareCodes, momentOf, placeOf } from "../../grader/findings/finding.js";
import { abnormalEnding, fatalMove, stoppedEarly } from "../../grader/findings/unfinished.js";
import type { Test } from "../../grader/rubric/rubric.js";
import { solutionOf } from "../../maze-api/maze-tools.js";
import { isInside, neighbour } from "../../maze-api/position.js";
import type { Move, Walk } from "../../maze-api/replay.js";
import { followDirections } from "../../maze-api/route.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { openMaze, sizeOf, worldOf } from "../../maze-api/worlds.js";
import { counted } from "../../text/words.js";
import { refuseUnfairMaze } from "./unfair-mazes.js";
import { adviceOn, TURNS_THROUGH_DOORS } from "./world-advice.js";

const WALKING_CODES = declareCodes({ "out-of-turns": {}, "too-many-turns": {}, "fewest-turns-unknown": {} });

interface TurnOptions {
  readonly turnLimit?: number;
}

const TURN_OPTIONS = {
  turnLimit: z
    .int()
    .min(1)
    .optional()
    .describe(
      `A program that is not at the goal after this many tries at a move has lost. ${TURNS_THROUGH_DOORS} in a door maze, and no limit elsewhere.`,
    ),
};

function limitOn(maze: MazeFile, { turnLimit }: TurnOptions): number {
  return turnLimit ?? adviceOn(maze).usualTurnLimit;
}

/** The program gets to the goal within the turn limit. */
export const reachesGoal: Check<TurnOptions> = walkCheck<TurnOptions>(
  {
    name: "reaches-goal",
    title: "Reaches the goal",
    options: TURN_OPTIONS,
    prepare: (test: Test, options: TurnOptions): void =>
      refuseUnfairMaze(test, { turnLimit: test.maze && limitOn(test.maze, options) }),
  },
  (facts: WalkFacts, options: TurnOptions): Verdict => {
    const losses = whyLost(facts, options);
    if (losses.length > 0) return failed(...losses);
    // A crash at the goal costs nothing, but the student should hear of it.
    const ending = endingFinding(facts.walk.trace, facts.limits, facts.language);
    return { share: 1, findings: ending ? [ending] : [] };
  },
);

/** Empty for a program that reached the goal in time. */
function whyLost(facts: WalkFacts, options: TurnOptions): Cause[] {
  const { walk } = facts;
  const turnLimit = limitOn(walk.trace.maze, options);
  if (walk.arrival !== undefined && walk.arrival <= turnLimit) return [];
  const last = walk.moves[turnLimit - 1] ?? walk.moves.at(-1);
  if (last?.halt) return [fatalMove(facts, last)];
  if (last?.number === turnLimit) return [outOfTurns(walk, last)];
  const ending = abnormalEnding(facts) ?? stoppedEarly(facts);
  // After a crash or a limit, a blocked try on the way is beside the point.
  const tries = adviceOn(walk.trace.maze).blockedIsMistake ? walk.moves : walk.moves.slice(-1);
  const blocked = ending.code === "stopped-early" ? tries.find(isBlocked) : undefined;
  return blocked ? [blockedMove(walk, blocked), ending] : [ending];
}

function isBlocked({ outcome }: Move): boolean {
  return outcome === "blocked";
}

function blockedMove(walk: Walk, move: Move): Cause {
  const { number, direction, from } = move;
  const isAtBorder = !isInside(neighbour(from, direction), sizeOf(walk.trace.maze));
  const advice = adviceOn(walk.trace.maze);
  const obstacle = isAtBorder ? "the border of the maze" : advice.obstacle(direction);
  return {
    code: CODES["blocked-move"],
    message: `Move ${number}, ${direction} from ${advice.nameOf(from)}, was blocked by ${obstacle}.`,
    ...momentOf(move),
    drawing: drawWalk(walk, number, [callout(from, "!", "where you were blocked")]),
    hint: `${isAtBorder ? advice.border : advice.blocked}. A blocked move returns false, and leaves you where you were.`,
  };
}

function outOfTurns(walk: Walk, last: Move): Cause {
  const { walker, arrived, move } = worldOf(walk.trace.maze).words;
  const turnLimit = last.number;
  const blocked = walk.moves.slice(0, turnLimit).filter(isBlocked).length;
  const advice = adviceOn(walk.trace.maze);
  return {
    code: WALKING_CODES["out-of-turns"],
    message: `${walker} had not ${arrived} after ${counted(turnLimit, move)}${blocked > 0 ? `, ${blocked} of them blocked` : ""}.`,
    move: turnLimit,
    ...placeOf(last.at),
    drawing: drawWalk(walk, turnLimit, [callout(last.to, "!", `where your ${move}s ran out`)]),
    hint: blocked > 0 ? advice.oftenBlocked : advice.inCircles,
  };
}

interface Options extends TurnOptions {
  readonly allowance: number;
}

/** The share is the turns allowed over the turns taken, so twice as many as allowed earn half. */
export const fewTurns: Check<Options> = walkCheck<Options>(
  {
    name: "few-turns",
    title: "Takes few turns",
    options: {
      ...TURN_OPTIONS,
      allowance: z.number().min(1).default(1).describe("Full marks go to this many times the shortest way."),
    },
    prepare: (test: Test, options: Options): void =>
      refuseUnfairMaze(test, { turnLimit: test.maze && limitOn(test.maze, options), needsShortest: true }),
  },
  (facts: WalkFacts, options: Options): Verdict => {
    const losses = whyLost(facts, options);
    if (losses.length > 0) return failed(...losses);
    const { walk, printed } = facts;
    const turns = walk.arrival ?? 0;
    const solution = solutionOf(walk.trace.maze);
    if (solution.status !== "solved") {
      const message = "This maze is too hard to tell whether fewer moves would do.";
      return { share: 0, needsReview: true, findings: [{ code: WALKING_CODES["fewest-turns-unknown"], message }] };
    }
    const { world, start } = openMaze(walk.trace.maze);
    const way = followDirections(solution.moves, world.position(start));
    const allowed = Math.floor(way.length * options.allowance);
    if (turns <= allowed) return PASSED;
    const shortest = way.slice(0, -1).map(({ to }) => callout(to, "*", "the shortest way"));
    const took = printed
      ? `The way that you printed takes ${counted(turns, "step")}`
      : `${world.words.walker} took ${counted(turns, world.words.move)}`;
    const finding = {
      code: WALKING_CODES["too-many-turns"],
      message: `${took}. The shortest way takes ${way.length}${allowed > way.length ? `, and ${allowed} earn full marks` : ""}.`,
      drawing: drawWalk(walk, turns, shortest),
      hint: printed
        ? "a breadth-first search, with a queue, finds the shortest way. A depth-first search stops at the first way that it meets."
        : adviceOn(walk.trace.maze).shorter,
    };
    return { share: allowed / turns, findings: [finding] };
  },
);
