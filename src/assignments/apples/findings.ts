import type { WalkFacts } from "../../grader/checks/check.js";
import { beside, type Callout, callout } from "../../grader/findings/drawing.js";
import { endingFinding } from "../../grader/findings/failure.js";
import { type Cause, CODES, declareCodes, momentOf, placeOf } from "../../grader/findings/finding.js";
import { type Board, sceneOf, storedCount } from "../../maze-api/apples/board.js";
import { stuckApples } from "../../maze-api/apples/solver/deadlocks.js";
import { solutionOf } from "../../maze-api/maze-tools.js";
import { describePosition, neighbour, positionOf } from "../../maze-api/position.js";
import { type Move, replay, type Walk } from "../../maze-api/replay.js";
import { PIECES, symbolOf } from "../../maze-api/scene.js";
import { drawBoard } from "../../maze-api/text-board.js";
import type { LimitName } from "../../maze-api/trace.js";
import { counted } from "../../text/words.js";

export const APPLES_CODES = declareCodes({
  unsolvable: {},
  "apple-stuck": {},
  "extra-moves": {},
  "fewest-unknown": {},
});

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
  if (solutionOf(walk.trace.maze).status === "unsolvable") {
    return [
      { code: APPLES_CODES.unsolvable, message: "No program can solve this level, and no test uses one like it." },
    ];
  }
  const made = movesMadeIn(walk);
  const done = made[(walk.arrival ?? 0) - 1];
  const onTheWay = done ? [movedOn(made, done)] : [firstBlocked(made), firstStuck(made)];
  const causes = [...onTheWay, badEnding(facts)].filter((cause) => cause !== undefined);
  return causes.length > 0 ? causes : [stoppedUnstored(facts)];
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

function movedOn(made: readonly MadeMove[], done: MadeMove): Cause {
  const { move, board } = made.slice(done.move.number).find(({ move }) => move.outcome === "push") ?? done;
  return {
    code: CODES["moved-after-done"],
    message: `Every apple was in store after move ${done.move.number}, but move ${move.number} pushed one again.`,
    ...momentOf(move),
    drawing: drawLevel(board),
    hint: "make no more moves once isDone() is true.",
  };
}

function firstBlocked(made: readonly MadeMove[]): Cause | undefined {
  const one = made.find(({ move }) => move.outcome === "blocked");
  if (!one) return undefined;
  const { move, board } = one;
  const ahead = neighbour(move.from, move.direction);
  const isApple = board.apples.includes(ahead.row * board.level.width + ahead.column);
  const obstacle = isApple ? "an apple that has a wall or another apple behind it" : "a wall";
  return {
    code: CODES["blocked-move"],
    message: `Move ${move.number}, ${move.direction} from ${describePosition(move.from)}, was blocked by ${obstacle}.`,
    ...momentOf(move),
    drawing: drawLevel(board, callout(ahead, "!", isApple ? "the apple that cannot move" : "the wall in the way")),
    hint: isApple
      ? "the mouse pushes one apple, never two, and only onto a free cell. Give your search the same rule."
      : "the row comes first and grows downwards. If you trace a solution back from its end, reverse it before you move.",
  };
}

function firstStuck(made: readonly MadeMove[]): Cause | undefined {
  const pushes = made.filter(({ move }) => move.outcome === "push");
  const stuckAfter = (index: number): number[] => (pushes[index] ? stuckApples(pushes[index].board) : []);
  const index = firstPassing(pushes.length, (candidate) => stuckAfter(candidate).length > 0);
  const [one, [cell]] = [pushes[index], stuckAfter(index)];
  if (!one || cell === undefined) return undefined;
  const apple = positionOf(cell, one.board.level);
  return {
    code: APPLES_CODES["apple-stuck"],
    message: `After move ${one.move.number}, the apple at ${describePosition(apple)} can never be stored.`,
    ...momentOf(one.move),
    drawing: drawLevel(one.board, callout(apple, "!", "the stuck apple")),
    hint: "the mouse cannot pull. Find a whole solution on your own copy of the board before you make the first move.",
  };
}

function stoppedUnstored({ walk }: WalkFacts): Cause {
  const board = walk.lastState as Board;
  const last = walk.moves.at(-1);
  const when = last ? `after ${counted(walk.moves.length, "move")}` : "without making a move";
  return {
    code: CODES["stopped-early"],
    message: `Your program ended ${when}, with ${storedCount(board)} of ${counted(board.apples.length, "apple")} in store.`,
    ...placeOf(walk.trace.ending.at ?? last?.at),
    drawing: drawLevel(board),
    hint: last
      ? "a position is solved only when every apple is on a storage place. Check that your last move is made too."
      : "every test has a solution. If your search finds none, check that a position holds the apples as well as the mouse.",
  };
}

/** The board at one moment, with a legend. A trail of moves would hide the apples, which matter more here. */
export function drawLevel(board: Board, callout?: Callout): string[] {
  const scene = sceneOf(board);
  const lines = drawBoard(scene, { marks: callout && [callout], focus: callout ?? scene.pieces.at(-1) });
  const meanings = new Map<string, string>();
  for (const piece of [...scene.pieces.toReversed(), ...scene.scenery]) {
    meanings.set(symbolOf(piece), piece.isStored ? "apple in store" : PIECES[piece.kind].name);
  }
  if (callout) meanings.set(callout.symbol, callout.meaning);
  const shown = [...meanings].filter(([symbol]) => lines.some((line) => line.includes(symbol)));
  return beside(lines, ["", ...shown.map(([symbol, meaning]) => `${symbol}  ${meaning}`)]);
}

export interface MadeMove {
  readonly move: Move;
  /** The board after the move. */
  readonly board: Board;
}

export function movesMadeIn({ trace, moves }: Walk): MadeMove[] {
  const boards: Board[] = [];
  for (const { move, state } of replay(trace)) if (move) boards.push(state as Board);
  return moves.map((move, index) => ({ move, board: boards[index] as Board }));
}

/** The first index that passes a test which, once passed, passes for every later one. The last must pass. */
export function firstPassing(length: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
