import * as z from "zod";
import type { Assignment } from "../../grader/assignment.js";
import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "../../grader/checks/check.js";
import { roundDown } from "../../grader/marks.js";
import type { Rubric, Test } from "../../grader/rubric/rubric.js";
import type { UsualMistake } from "../../grader/usual-mistakes.js";
import { type Board, isCleared, storedCount } from "../../maze-api/apples/board.js";
import { levelBlocks } from "../../maze-api/apples/level-blocks.js";
import { shortestWayIn, solutionOf } from "../../maze-api/maze-tools.js";
import { movesMade } from "../../maze-api/replay.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { openMaze } from "../../maze-api/worlds.js";
import { InputError } from "../../text/errors.js";
import { findsOwnWay } from "../walking/mistakes.js";
import { APPLES_CODES, badEnding, extraMoves, whyUnstored } from "./findings.js";
import { APPLES_MISTAKES } from "./mistakes.js";

function startOf(maze: MazeFile): Board {
  return openMaze(maze).start as Board;
}

/** Throws an `InputError` for a level on which no fair mark can be given. */
function refuseUnfairLevel({ maze, mazePath }: Test, { needsFewestMoves = false } = {}): void {
  if (!maze) return;
  const refuse = (cause: string): never => {
    throw new InputError(cause, { file: mazePath ?? maze.name, line: levelBlocks(maze.text)[0]?.rows[0]?.number });
  };
  const start = startOf(maze);
  if (start.mice.length > 1) refuse("this level is for two players, but a solver steers one mouse");
  if (isCleared(start)) refuse("every apple is already in store, so a program that does nothing would pass");
  const { status } = solutionOf(maze);
  if (status === "unsolvable") refuse("this level cannot be solved: no moves store every apple");
  if (status === "gave-up" && needsFewestMoves) {
    refuse("this level is too hard to find its fewest moves. Use a smaller one, or only the check stores-apples");
  }
}

function needsApples(instead: string): Check["whyNot"] {
  return ({ world }) =>
    world === "apples" ? undefined : `is for the world apples, since no other has any to store. Use ${instead}.`;
}

/** An equal share for each apple that is in store at the end, beyond those that were at the start. */
const storesApples: Check = walkCheck(
  {
    name: "stores-apples",
    title: "Stores every apple",
    whyNot: needsApples("reaches-goal"),
    prepare: (test: Test): void => refuseUnfairLevel(test),
    demands: () => ({ endsDone: true }),
  },
  (facts: WalkFacts): Verdict => {
    const board = facts.walk.lastState as Board;
    if (isCleared(board)) return PASSED;
    const given = storedCount(startOf(facts.walk.trace.maze));
    const gained = storedCount(board) - given;
    return {
      share: gained > 0 ? gained / (board.apples.length - given) : 0,
      findings: whyUnstored(facts, movesAllowed(facts)),
    };
  },
);

interface Options {
  readonly slackPercent?: number;
}

/** The fewest moves, divided by the moves made. A blocked move is none, as in the game. */
const fewestMoves: Check<Options> = walkCheck<Options>(
  {
    name: "fewest-moves",
    title: "Makes the fewest moves",
    wantsShortest: true,
    whyNot: needsApples("few-turns"),
    options: {
      slackPercent: z.number().min(0).max(10_000).optional().describe("So many more moves still earn full marks."),
    },
    prepare: (test: Test): void => refuseUnfairLevel(test, { needsFewestMoves: true }),
    demands({ maze }, options) {
      const fewest = shortestWayIn(maze)?.length;
      return { endsDone: true, endsByItself: true, allowedMoves: fewest && allowedWith(fewest, options) };
    },
  },
  (facts: WalkFacts, options: Options): Verdict => {
    const { walk } = facts;
    if (!isCleared(walk.lastState as Board)) return failed(...whyUnstored(facts, movesAllowed(facts)));
    const ending = badEnding(facts);
    if (ending) return failed(ending);
    const fewest = shortestWayIn(walk.trace.maze)?.length;
    if (fewest === undefined) {
      const message = "Every apple is in store. This level is too hard to tell whether fewer moves would do.";
      return { share: 0, needsReview: true, findings: [{ code: APPLES_CODES["fewest-unknown"], message }] };
    }
    const allowed = allowedWith(fewest, options);
    const made = movesMade(walk).length;
    return made <= allowed ? PASSED : { share: allowed / made, findings: [extraMoves(walk, fewest, allowed)] };
  },
);

function allowedWith(fewest: number, { slackPercent = 0 }: Options): number {
  return fewest + roundDown((fewest * slackPercent) / 100);
}

/** How many moves earn full marks in the test. Both checks blame the same move, so that a student is told of one. */
function movesAllowed({ test, walk }: WalkFacts): number {
  const options = test.parts.flatMap((part) => (part.check === fewestMoves ? (part.options as Options) : []));
  const fewest = shortestWayIn(walk.trace.maze)?.length;
  return fewest === undefined ? Number.POSITIVE_INFINITY : Math.min(...options.map((one) => allowedWith(fewest, one)));
}

/** A solver stores the apples of a level of the game. */
export const applesAssignment: Assignment = {
  checks: [storesApples, fewestMoves],
  usualMistakes: (rubric: Rubric): readonly UsualMistake[] =>
    rubric.world === "apples" && findsOwnWay(rubric) ? APPLES_MISTAKES : [],
};
