import { type Board, storedCount } from "../../../maze-api/apples/board.js";
import { positionOf } from "../../../maze-api/apples/level.js";
import { stuckApples } from "../../../maze-api/apples/solver/deadlocks.js";
import { describePosition, neighbour } from "../../../maze-api/position.js";
import type { LimitName } from "../../../maze-api/trace.js";
import { counted } from "../../../maze-api/words.js";
import { callout } from "../../findings/drawing.js";
import { endingFinding } from "../../findings/ending.js";
import type { Cause } from "../../findings/order.js";
import { placeOf } from "../../findings/unfinished.js";
import type { WalkFacts } from "../check.js";
import { drawLevel } from "./drawing.js";
import { firstPassing, type Step, stepsOf } from "./steps.js";
import { yardstickFor } from "./yardstick.js";

const REMEMBER =
  "a search must skip each position that it has seen, by the mouse's cell and all the apples' cells. " +
  "Keep those as a text or a number: a set takes two equal arrays for different ones.";

const SEARCH_HINTS: Partial<Record<LimitName, string>> = {
  fuel: REMEMBER,
  memory: REMEMBER,
  time: REMEMBER,
  depth: "a recursive search goes too deep here. Search breadth-first, with a queue and a loop.",
  calls: "read the board into arrays once, before the search, and look there instead of asking the maze again.",
  moves: "search on your own copy of the board, and move the real mouse only along the solution. A push is final.",
};

/** Why apples are out of store at the end. */
export function whyUnstored(facts: WalkFacts): Cause[] {
  const { walk } = facts;
  if (yardstickFor(walk.trace.maze).status === "unsolvable") {
    return [{ code: "unsolvable", message: "No program can solve this level, and no test uses one like it." }];
  }
  const steps = stepsOf(walk);
  const done = steps[(walk.arrival ?? 0) - 1];
  const onTheWay = done ? [movedOn(steps, done)] : [firstBlocked(steps), firstStuck(steps)];
  const causes = [...onTheWay, badEnding(facts)].filter((cause) => cause !== undefined);
  return causes.length > 0 ? causes : [stoppedEarly(facts)];
}

export function badEnding({ walk, limits, language }: WalkFacts): Cause | undefined {
  const { ending } = walk.trace;
  const finding = endingFinding(walk.trace, limits, language);
  if (!finding) return undefined;
  if (walk.arrival === undefined) {
    return { ...finding, hint: (ending.kind === "limit" && SEARCH_HINTS[ending.limit]) || finding.hint };
  }
  return {
    ...finding,
    message: `After storing every apple, a program must end by itself.\n${finding.message}`,
    hint: ending.kind === "limit" ? "once isDone() is true, leave every loop." : finding.hint,
  };
}

function movedOn(steps: readonly Step[], done: Step): Cause {
  const { move, board } = steps.slice(done.move.number).find(({ kind }) => kind === "push") ?? done;
  return {
    code: "moved-after-done",
    message: `Every apple was in store after move ${done.move.number}, but move ${move.number} pushed one again.`,
    ...momentOf(move),
    drawing: drawLevel(board),
    hint: "make no more moves once isDone() is true.",
  };
}

function firstBlocked(steps: readonly Step[]): Cause | undefined {
  const step = steps.find(({ kind }) => kind === "blocked");
  if (!step) return undefined;
  const { move, board } = step;
  const ahead = neighbour(move.from, move.direction);
  const isApple = board.apples.includes(ahead.row * board.level.width + ahead.column);
  const obstacle = isApple ? "an apple that has a wall or another apple behind it" : "a wall";
  return {
    code: "blocked-move",
    message: `Move ${move.number}, ${move.direction} from ${describePosition(move.from)}, was blocked by ${obstacle}.`,
    ...momentOf(move),
    drawing: drawLevel(board, callout(ahead, "!", isApple ? "the apple that cannot move" : "the wall in the way")),
    hint: isApple
      ? "the mouse pushes one apple, never two, and only onto a free cell. Give your search the same rule."
      : "the row comes first and grows downwards. If you trace a solution back from its end, reverse it before you move.",
  };
}

function firstStuck(steps: readonly Step[]): Cause | undefined {
  const pushes = steps.filter(({ kind }) => kind === "push");
  const stuckAfter = (index: number): number[] => (pushes[index] ? stuckApples(pushes[index].board) : []);
  const index = firstPassing(pushes.length, (candidate) => stuckAfter(candidate).length > 0);
  const [step, [cell]] = [pushes[index], stuckAfter(index)];
  if (!step || cell === undefined) return undefined;
  const apple = positionOf(cell, step.board.level);
  return {
    code: "apple-stuck",
    message: `After move ${step.move.number}, the apple at ${describePosition(apple)} can never be stored.`,
    ...momentOf(step.move),
    drawing: drawLevel(step.board, callout(apple, "!", "the stuck apple")),
    hint: "the mouse cannot pull. Find a whole solution on your own copy of the board before you make the first move.",
  };
}

function stoppedEarly({ walk }: WalkFacts): Cause {
  const board = walk.lastState as Board;
  const last = walk.moves.at(-1);
  const when = last ? `after ${counted(walk.moves.length, "move")}` : "without making a move";
  return {
    code: "stopped-early",
    message: `Your program ended ${when}, with ${storedCount(board)} of ${counted(board.apples.length, "apple")} in store.`,
    ...placeOf(walk.trace.ending.at ?? last?.at),
    drawing: drawLevel(board),
    hint: last
      ? "a position is solved only when every apple is on a storage place. Check that your last move is made too."
      : "every test has a solution. If your search finds none, check that a position holds the apples as well as the mouse.",
  };
}

export function momentOf({ number, at }: Step["move"]): Pick<Cause, "move" | "showedAt" | "file" | "line"> {
  return { move: number, showedAt: number, ...placeOf(at) };
}
