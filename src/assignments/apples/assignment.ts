import * as z from "zod";
import type { Assignment } from "../../grader/assignment.js";
import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "../../grader/checks/check.js";
import { type Cause, momentOf } from "../../grader/findings/finding.js";
import type { Test } from "../../grader/rubric/rubric.js";
import { type Board, isCleared, storedCount } from "../../maze-api/apples/board.js";
import { levelBlocks } from "../../maze-api/apples/level-blocks.js";
import { solve } from "../../maze-api/apples/solver/solve.js";
import { solutionOf } from "../../maze-api/maze-tools.js";
import { describePosition } from "../../maze-api/position.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { openMaze } from "../../maze-api/worlds.js";
import { InputError } from "../../text/errors.js";
import { counted } from "../../text/words.js";
import {
  APPLES_CODES,
  badEnding,
  drawLevel,
  firstPassing,
  type MadeMove,
  movesMadeIn,
  whyUnstored,
} from "./findings.js";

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
  },
  (facts: WalkFacts): Verdict => {
    const board = facts.walk.lastState as Board;
    if (isCleared(board)) return PASSED;
    const given = storedCount(startOf(facts.walk.trace.maze));
    const gained = storedCount(board) - given;
    return { share: gained > 0 ? gained / (board.apples.length - given) : 0, findings: whyUnstored(facts) };
  },
);

interface Options {
  readonly slackPercent?: number;
}

/** Finding the wasted move is a courtesy that is paid for with every student, so it gets little work. */
const FEEDBACK_LIMITS = { maxSteps: 5_000_000 };

/** The fewest moves, divided by the moves made. A blocked move is none, as in the game. */
const fewestMoves: Check<Options> = walkCheck<Options>(
  {
    name: "fewest-moves",
    title: "Makes the fewest moves",
    whyNot: needsApples("few-turns"),
    options: {
      slackPercent: z.number().min(0).max(10_000).optional().describe("So many more moves still earn full marks."),
    },
    prepare: (test: Test): void => refuseUnfairLevel(test, { needsFewestMoves: true }),
  },
  (facts: WalkFacts, { slackPercent = 0 }: Options): Verdict => {
    const { walk } = facts;
    if (!isCleared(walk.lastState as Board)) return failed(...whyUnstored(facts));
    const ending = badEnding(facts);
    if (ending) return failed(ending);
    const solution = solutionOf(walk.trace.maze);
    if (solution.status !== "solved") {
      const message = "Every apple is in store. This level is too hard to tell whether fewer moves would do.";
      return { share: 0, needsReview: true, findings: [{ code: APPLES_CODES["fewest-unknown"], message }] };
    }
    const fewest = solution.moves.length;
    const allowed = fewest + Math.floor((fewest * slackPercent) / 100);
    const made = movesMadeIn(walk).filter(({ move }) => move.outcome !== "blocked");
    return made.length <= allowed ? PASSED : { share: allowed / made.length, findings: [extraMoves(made, fewest)] };
  },
);

function extraMoves(made: readonly MadeMove[], fewest: number): Cause {
  const cause = {
    code: APPLES_CODES["extra-moves"],
    message: `Your program stored every apple in ${counted(made.length, "move")}, but it can be done in ${fewest}.`,
    hint: "a breadth-first search over single moves finds the fewest. Depth-first search and counting only pushes do not.",
  };
  let isSure = true;
  const isWasted = (index: number): boolean => {
    const rest = made[index] && solve(made[index].board, FEEDBACK_LIMITS);
    isSure &&= rest?.status === "solved";
    return rest?.status === "solved" && index + 1 + rest.moves.length > fewest;
  };
  const one = made[firstPassing(fewest + 1, isWasted)];
  if (!one || !isSure) return cause;
  const { number, direction, from } = one.move;
  return {
    ...cause,
    message: `${cause.message}\nMove ${number}, ${direction} from ${describePosition(from)}, is the first that is on no shortest way.`,
    ...momentOf(one.move),
    drawing: drawLevel(one.board),
  };
}

/** A solver stores the apples of a level of the game. */
export const applesAssignment: Assignment = { checks: [storesApples, fewestMoves] };
