import * as z from "zod";
import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "../../grader/checks/check.js";
import { callout, drawWalk } from "../../grader/findings/drawing.js";
import { endingFinding } from "../../grader/findings/failure.js";
import { type Cause, CODES, declareCodes, momentOf, placeOf } from "../../grader/findings/finding.js";
import { abnormalEnding, fatalMove, stoppedEarly } from "../../grader/findings/unfinished.js";
import type { Test } from "../../grader/rubric/rubric.js";
import { DOOR_TOWARDS } from "../../maze-api/doors/maze.js";
import { tileName } from "../../maze-api/doors/summary.js";
import { solutionOf } from "../../maze-api/maze-tools.js";
import { describePosition, isInside, neighbour } from "../../maze-api/position.js";
import type { Move, Walk } from "../../maze-api/replay.js";
import { followDirections } from "../../maze-api/route.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { openMaze, sizeOf, worldOf } from "../../maze-api/worlds.js";
import { counted } from "../../text/words.js";
import { refuseUnfairMaze } from "./unfair-mazes.js";

const WALKING_CODES = declareCodes({ "out-of-turns": {}, "too-many-turns": {}, "fewest-turns-unknown": {} });

const TURNS_THROUGH_DOORS = 50;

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

function limitOn(maze: MazeFile | undefined, { turnLimit }: TurnOptions): number {
  return turnLimit ?? (maze?.world === "doors" ? TURNS_THROUGH_DOORS : Number.POSITIVE_INFINITY);
}

/** The program gets to the goal within the turn limit. */
export const reachesGoal: Check<TurnOptions> = walkCheck<TurnOptions>(
  {
    name: "reaches-goal",
    title: "Reaches the goal",
    options: TURN_OPTIONS,
    prepare: (test: Test, options: TurnOptions): void =>
      refuseUnfairMaze(test, { turnLimit: limitOn(test.maze, options) }),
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
  // After a crash or a limit, a blocked try on the way is beside the point. In a grid, so is one that the program went on from.
  const tries = isDoors(walk) ? walk.moves : walk.moves.slice(-1);
  const blocked = ending.code === "stopped-early" ? tries.find(isBlocked) : undefined;
  if (!blocked) return [ending];
  return [blockedMove(walk, blocked), ending];
}

function isDoors({ trace }: Walk): boolean {
  return trace.maze.world === "doors";
}

function isBlocked({ outcome }: Move): boolean {
  return outcome === "blocked";
}

function blockedMove(walk: Walk, move: Move): Cause {
  const { number, direction, from } = move;
  const isAtBorder = !isInside(neighbour(from, direction), sizeOf(walk.trace.maze));
  const doors = {
    place: `tile ${tileName(from)}`,
    obstacle: `its locked door ${DOOR_TOWARDS[direction]}`,
    rule: isAtBorder ? "the border blocks even an unlocked door" : "only the door of the tile that you leave counts",
  };
  const { place, obstacle, rule } = isDoors(walk)
    ? doors
    : {
        place: describePosition(from),
        obstacle: worldOf(walk.trace.maze).words.obstacle,
        rule: "your program ended there. Try another way instead",
      };
  return {
    code: CODES["blocked-move"],
    message: `Move ${number}, ${direction} from ${place}, was blocked by ${isAtBorder ? "the border of the maze" : obstacle}.`,
    ...momentOf(move),
    drawing: drawWalk(walk, number, [callout(from, "!", "where you were blocked")]),
    hint: `${rule}. A blocked move returns false, and leaves you where you were.`,
  };
}

function outOfTurns(walk: Walk, last: Move): Cause {
  const { walker, arrived, move } = worldOf(walk.trace.maze).words;
  const turnLimit = last.number;
  const blocked = walk.moves.slice(0, turnLimit).filter(isBlocked).length;
  const advice = isDoors(walk)
    ? [
        "a blocked try costs a turn, and isLocked() costs none. The border blocks even an unlocked door.",
        "remember the tiles that you have visited, so as not to walk in circles.",
      ]
    : [
        "a blocked try counts as a move, and a question to the maze does not.",
        "look in the replay for the place where your program starts to repeat itself.",
      ];
  return {
    code: WALKING_CODES["out-of-turns"],
    message: `${walker} had not ${arrived} after ${counted(turnLimit, move)}${blocked > 0 ? `, ${blocked} of them blocked` : ""}.`,
    move: turnLimit,
    ...placeOf(last.at),
    drawing: drawWalk(walk, turnLimit, [callout(last.to, "!", `where your ${move}s ran out`)]),
    hint: advice[blocked > 0 ? 0 : 1],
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
      refuseUnfairMaze(test, { turnLimit: limitOn(test.maze, options), needsShortest: true }),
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
      hint: shorterWayHint(facts),
    };
    return { share: allowed / turns, findings: [finding] };
  },
);

function shorterWayHint({ walk, printed }: WalkFacts): string {
  const { maze } = walk.trace;
  if (printed)
    return "a breadth-first search, with a queue, finds the shortest way. A depth-first search stops at the first way that it meets.";
  const question = isDoors(walk) ? "isLocked(row, column, door) costs no turn" : "isWall(row, column) costs no move";
  if (maze.fullView || maze.world === "apples")
    return `plan before you move: ${question}, and a breadth-first search finds the shortest way.`;
  return isDoors(walk)
    ? "try the doors that lead towards Goal first, and never try a locked one."
    : "a blocked try counts as a move, and a question to the maze does not. Keep out of dead ends that you have seen.";
}
