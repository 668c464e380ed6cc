import * as z from "zod";
import { type Board, isCleared } from "../../maze-api/apples/board.js";
import { solve } from "../../maze-api/apples/solver/solve.js";
import { describePosition } from "../../maze-api/position.js";
import { counted } from "../../maze-api/words.js";
import type { Cause } from "../findings/order.js";
import type { Test } from "../rubric/rubric.js";
import { drawLevel } from "./apples/drawing.js";
import { firstPassing, type Step, stepsOf } from "./apples/steps.js";
import { badEnding, momentOf, whyUnstored } from "./apples/unstored.js";
import { refuseUnfairLevel, yardstickFor } from "./apples/yardstick.js";
import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "./check.js";

interface Options {
  readonly slackPercent?: number;
}

/** Finding the wasted move is a courtesy that is paid for with every student, so it gets little work. */
const FEEDBACK_LIMITS = { maxSteps: 5_000_000 };

/** The fewest moves, divided by the moves made. A blocked move is none, as in the game. */
export const fewestMoves: Check<Options> = walkCheck<Options>(
  {
    name: "fewest-moves",
    title: "Makes the fewest moves",
    worlds: ["apples"],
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
    const yardstick = yardstickFor(walk.trace.maze);
    if (yardstick.status !== "solved") {
      const message = "Every apple is in store. This level is too hard to tell whether fewer moves would do.";
      return { share: 0, needsReview: true, findings: [{ code: "fewest-unknown", message }] };
    }
    const fewest = yardstick.moves.length;
    const allowed = fewest + Math.floor((fewest * slackPercent) / 100);
    const made = stepsOf(walk).filter(({ kind }) => kind !== "blocked");
    return made.length <= allowed ? PASSED : { share: allowed / made.length, findings: [extraMoves(made, fewest)] };
  },
);

function extraMoves(made: readonly Step[], fewest: number): Cause {
  const cause = {
    code: "extra-moves",
    message: `Your program stored every apple in ${counted(made.length, "move")}, but it can be done in ${fewest}.`,
    hint: "a breadth-first search over single moves finds the fewest. Depth-first search and counting only pushes do not.",
  };
  let isSure = true;
  const isWasted = (index: number): boolean => {
    const rest = made[index] && solve(made[index].board, FEEDBACK_LIMITS);
    isSure &&= rest?.status === "solved";
    return rest?.status === "solved" && index + 1 + rest.moves.length > fewest;
  };
  const step = made[firstPassing(fewest + 1, isWasted)];
  if (!step || !isSure) return cause;
  const { number, direction, from } = step.move;
  return {
    ...cause,
    message: `${cause.message}\nMove ${number}, ${direction} from ${describePosition(from)}, is the first that is on no shortest way.`,
    ...momentOf(step.move),
    drawing: drawLevel(step.board),
  };
}
