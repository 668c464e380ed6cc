import * as z from "zod";
import type { Assignment } from "../../grader/assignment.js";
import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "../../grader/checks/check.js";
import { callout, drawWalk } from "../../grader/findings/drawing.js";
import { endingFinding } from "../../grader/findings/failure.js";
import { type Cause, CODES, declareCodes, momentOf, placeOf } from "../../grader/findings/finding.js";
import { abnormalEnding, stoppedEarly } from "../../grader/findings/unfinished.js";
import type { Test } from "../../grader/rubric/rubric.js";
import { DOOR_TOWARDS, passagesIn } from "../../maze-api/doors/maze.js";
import { parseDoorMaze } from "../../maze-api/doors/maze-file.js";
import { readSummary, tileName } from "../../maze-api/doors/summary.js";
import { solutionOf } from "../../maze-api/maze-tools.js";
import { isInside, neighbour, type Position, samePosition } from "../../maze-api/position.js";
import type { Move, Walk } from "../../maze-api/replay.js";
import { followDirections } from "../../maze-api/route.js";
import { findTrap } from "../../maze-api/search.js";
import { openMaze, sizeOf } from "../../maze-api/worlds.js";
import { InputError } from "../../text/errors.js";
import { counted } from "../../text/words.js";

const WALKING_CODES = declareCodes({ "out-of-turns": {}, "too-many-turns": {} });

interface TurnOptions {
  readonly turnLimit: number;
}

const TURN_OPTIONS = {
  turnLimit: z.int().min(1).default(50).describe("An agent that is not on Goal after this many turns has lost."),
};

/** The agent gets to Goal within the turn limit. */
const reachesGoal: Check<TurnOptions> = walkCheck(
  { name: "reaches-goal", title: "Reaches Goal", worlds: ["doors"], options: TURN_OPTIONS, prepare: refuseUnfairMaze },
  (facts: WalkFacts, options: TurnOptions): Verdict => {
    const losses = whyLost(facts, options);
    if (losses.length > 0) return failed(...losses);
    // A crash on Goal costs nothing, but the student should hear of it.
    const ending = endingFinding(facts.walk.trace, facts.limits, facts.language);
    return { share: 1, findings: ending ? [ending] : [] };
  },
);

/** Empty for an agent that reached Goal in time. */
function whyLost(facts: WalkFacts, { turnLimit }: TurnOptions): Cause[] {
  const { walk } = facts;
  if (walk.arrival !== undefined && walk.arrival <= turnLimit) return [];
  const last = walk.moves[turnLimit - 1];
  if (last) return [outOfTurns(walk, last)];
  const ending = abnormalEnding(facts) ?? stoppedEarly(facts);
  // After a crash or a limit, a blocked try on the way is beside the point.
  const blocked = ending.code === "stopped-early" ? walk.moves.find(isBlocked) : undefined;
  return blocked ? [blockedMove(walk, blocked), ending] : [ending];
}

function refuseUnfairMaze({ maze: file, mazePath }: Test, { turnLimit }: TurnOptions): void {
  if (!file) return;
  const maze = parseDoorMaze(file.text);
  const refuse = (cause: string, tile: Position): never => {
    const line = readSummary(file.text).tiles.find((printed) => samePosition(printed, tile))?.excerpt.number;
    throw new InputError(cause, { file: mazePath ?? file.name, line });
  };
  const solution = solutionOf(file);
  const turns =
    solution.status === "solved" ? solution.moves.length : refuse("there is no way from Start to Goal", maze.goal);
  if (turns > turnLimit) refuse(`the shortest way takes ${turns} turns, and the limit is ${turnLimit}`, maze.goal);
  const trap = file.fullView ? undefined : findTrap(passagesIn(maze));
  if (trap)
    refuse(`tile ${tileName(trap)} is a one-way trap, which an agent cannot avoid without "fullView: true"`, trap);
}

function isBlocked({ outcome }: Move): boolean {
  return outcome === "blocked";
}

function blockedMove(walk: Walk, move: Move): Cause {
  const { number, direction, from } = move;
  const isAtBorder = !isInside(neighbour(from, direction), sizeOf(walk.trace.maze));
  const obstacle = isAtBorder ? "the border of the maze" : `its locked door ${DOOR_TOWARDS[direction]}`;
  return {
    code: CODES["blocked-move"],
    message: `Move ${number}, ${direction} from tile ${tileName(from)}, was blocked by ${obstacle}.`,
    ...momentOf(move),
    drawing: drawWalk(walk, number, [callout(from, "!", "where you were blocked")]),
    hint: isAtBorder
      ? "the border blocks even an unlocked door. A blocked move returns false, and leaves you where you were."
      : "only the door of the tile that you leave counts. A blocked move returns false, and leaves you where you were.",
  };
}

function outOfTurns(walk: Walk, last: Move): Cause {
  const turnLimit = last.number;
  const blocked = walk.moves.slice(0, turnLimit).filter(isBlocked).length;
  return {
    code: WALKING_CODES["out-of-turns"],
    message: `Your agent had not reached Goal after ${counted(turnLimit, "turn")}${blocked > 0 ? `, ${blocked} of them blocked` : ""}.`,
    move: turnLimit,
    ...placeOf(last.at),
    drawing: drawWalk(walk, turnLimit, [callout(last.to, "!", "where your turns ran out")]),
    hint:
      blocked > 0
        ? "a blocked try costs a turn, and isLocked() costs none. The border blocks even an unlocked door."
        : "remember the tiles that you have visited, so as not to walk in circles.",
  };
}

interface Options extends TurnOptions {
  readonly allowance: number;
}

/** The share is the turns allowed over the turns taken, so twice as many as allowed earn half. */
const fewTurns: Check<Options> = walkCheck<Options>(
  {
    name: "few-turns",
    title: "Takes few turns",
    worlds: ["doors"],
    options: {
      ...TURN_OPTIONS,
      allowance: z.number().min(1).default(1).describe("Full marks go to this many times the shortest way."),
    },
    prepare: refuseUnfairMaze,
  },
  (facts: WalkFacts, options: Options): Verdict => {
    const losses = whyLost(facts, options);
    if (losses.length > 0) return failed(...losses);
    const { walk } = facts;
    const turns = walk.arrival ?? 0;
    const solution = solutionOf(walk.trace.maze);
    const { world, start } = openMaze(walk.trace.maze);
    const way = followDirections(solution.status === "solved" ? solution.moves : [], world.position(start));
    const allowed = Math.floor(way.length * options.allowance);
    if (turns <= allowed) return PASSED;
    const shortest = way.slice(0, -1).map(({ to }) => callout(to, "*", "the shortest way"));
    const finding = {
      code: WALKING_CODES["too-many-turns"],
      message: `Your agent took ${counted(turns, "turn")}. The shortest way takes ${way.length}${allowed > way.length ? `, and ${allowed} earn full marks` : ""}.`,
      drawing: drawWalk(walk, turns, shortest),
      hint: walk.trace.maze.fullView
        ? "plan before you move: isLocked(row, column, door) costs no turn, and a breadth-first search finds the shortest way."
        : "try the doors that lead towards Goal first, and never try a locked one.",
    };
    return { share: allowed / turns, findings: [finding] };
  },
);

/** An agent finds its own way to the goal. */
export const walkingAssignment: Assignment = {
  checks: [reachesGoal, fewTurns],
  keys: { fullView: z.boolean().describe("Lets an agent in a door maze ask about any tile, not only its own.") },
};
