import type { WalkFacts } from "../../grader/checks/check.js";
import { beside, type Callout, callout } from "../../grader/findings/drawing.js";
import { endingFinding } from "../../grader/findings/failure.js";
import { type Cause, CODES, declareCodes, momentOf, placeOf } from "../../grader/findings/finding.js";
import {
  firstPassing,
  type LostAt,
  pointOfNoReturn,
  shortestWayField,
  statesOf,
  withEarlierMistake,
} from "../../grader/findings/first-mistake.js";
import { type Board, sceneOf, storedCount } from "../../maze-api/apples/board.js";
import { stuckApples } from "../../maze-api/apples/solver/deadlocks.js";
import { shortestWayIn, solutionOf } from "../../maze-api/maze-tools.js";
import { describePosition, lettersOf, neighbour, positionOf } from "../../maze-api/position.js";
import { type Move, movesMade, type Walk } from "../../maze-api/replay.js";
import { PIECES, symbolOf } from "../../maze-api/scene.js";
import { drawBoard } from "../../maze-api/text-board.js";
import type { LimitName } from "../../maze-api/trace.js";
import { counted, shortened } from "../../text/words.js";

export const APPLES_CODES = declareCodes({
  unsolvable: {},
  "apple-stuck": {},
  "extra-moves": {},
  "fewest-unknown": {},
});

const REMEMBER =
  "a search must skip each position that it has seen, by the mouse's cell and all the apples' cells. " +
  "Keep those as a text or a number: a set takes two equal arrays for different ones.";

const PLAN_FIRST =
  "the mouse cannot pull. Find a whole solution on your own copy of the board before you make the first move.";
const MAX_LETTERS = 60;

const SEARCH_HINTS: Partial<Record<LimitName, string>> = {
  fuel: REMEMBER,
  memory: REMEMBER,
  time: REMEMBER,
  depth: "a recursive search goes too deep here. Search breadth-first, with a queue and a loop.",
  calls: "read the board into arrays once, before the search, and look there instead of asking the maze again.",
  moves: "search on your own copy of the board, and move the real mouse only along the solution. A push is final.",
};

/** Why apples are out of store at the end, the earliest mistake first. `allowed` moves would have earned full marks. */
export function whyUnstored(facts: WalkFacts, allowed: number): Cause[] {
  const { walk } = facts;
  if (solutionOf(walk.trace.maze).status === "unsolvable") {
    return [
      { code: APPLES_CODES.unsolvable, message: "No program can solve this level, and no test uses one like it." },
    ];
  }
  const made = movesMadeIn(walk);
  const done = made[(walk.arrival ?? 0) - 1];
  const onTheWay = done ? [movedOn(made, done)] : [firstBlocked(made), deadEnd(walk, made)];
  const found = [...onTheWay, badEnding(facts)].filter((cause) => cause !== undefined);
  const causes = found.length > 0 ? found : [stoppedUnstored(facts)];
  if (facts.printed) return causes;
  return withEarlierMistake(causes, walk, { allowed, counted: movesMade(walk) }, (lost) =>
    blaming(lost, walk, allowed),
  );
}

export function extraMoves(walk: Walk, fewest: number, allowed: number): Cause {
  const made = movesMade(walk);
  const headline = `Your program stored every apple in ${counted(made.length, "move")}, but it can be done in ${fewest}.`;
  const lost = pointOfNoReturn(walk, allowed, made);
  const first = lost ? blaming(lost, walk, allowed) : movedOnInVain(walk);
  return {
    code: APPLES_CODES["extra-moves"],
    ...first,
    message: first ? `${headline}\n${first.message}` : headline,
    hint:
      first && !lost
        ? "make no more moves once isDone() is true."
        : "a breadth-first search over single moves finds the fewest. Depth-first search and counting only pushes do not.",
  };
}

function movedOnInVain(walk: Walk): Omit<Cause, "code"> | undefined {
  const move = movesMade(walk).find(({ number }) => number > (walk.arrival ?? number));
  return (
    move && {
      message: `Move ${move.number} came after every apple was in store.`,
      ...momentOf(move),
      drawing: drawLevel(statesOf(walk)[move.number] as Board),
    }
  );
}

/** Names the move, and draws the board before it. The way on crosses itself too often to be drawn in text. */
function blaming({ move, way }: LostAt, walk: Walk, allowed: number): Omit<Cause, "code"> {
  const { number, direction, from, to } = move;
  const which = `${number}, ${direction} from ${describePosition(from)},`;
  const message =
    shortestWayIn(walk.trace.maze)?.length === allowed
      ? `Move ${which} is the first that takes you off every shortest way.`
      : `After move ${which} the apples could no longer be stored in ${counted(allowed, "move")}.`;
  const better = way.slice(0, 1).map((first) => callout(neighbour(from, first), "*", "where a shortest way goes"));
  return {
    message: `${message}\nFrom there, a shortest way goes ${shortened(lettersOf(way), MAX_LETTERS)}.`,
    ...momentOf(move),
    drawing: drawLevel(statesOf(walk)[number - 1] as Board, callout(to, "!", "where you went"), ...better),
    ...shortestWayField(way),
  };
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

/** The push after which the level had no solution. Where the solver cannot tell, only an apple that is plainly stuck shows it. */
function deadEnd(walk: Walk, made: readonly MadeMove[]): Cause | undefined {
  const stuck = firstStuck(made);
  const pushes = walk.moves.filter(({ outcome }) => outcome === "push");
  const move = pointOfNoReturn(walk, Number.POSITIVE_INFINITY, pushes)?.move;
  if (!move || move.number === stuck?.move) return stuck;
  return {
    code: APPLES_CODES["apple-stuck"],
    message: `After move ${move.number}, ${move.direction} from ${describePosition(move.from)}, no moves can store every apple.`,
    ...momentOf(move),
    drawing: drawLevel(
      statesOf(walk)[move.number] as Board,
      callout(neighbour(move.to, move.direction), "!", "the apple that you pushed"),
    ),
    hint: PLAN_FIRST,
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
    hint: PLAN_FIRST,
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
function drawLevel(board: Board, ...callouts: Callout[]): string[] {
  const scene = sceneOf(board);
  const lines = drawBoard(scene, { marks: callouts, focus: callouts[0] ?? scene.pieces.at(-1) });
  const meanings = new Map<string, string>();
  for (const piece of [...scene.pieces.toReversed(), ...scene.scenery]) {
    meanings.set(symbolOf(piece), piece.isStored ? "apple in store" : PIECES[piece.kind].name);
  }
  for (const { symbol, meaning } of callouts) meanings.set(symbol, meaning);
  const shown = [...meanings].filter(([symbol]) => lines.some((line) => line.includes(symbol)));
  return beside(lines, ["", ...shown.map(([symbol, meaning]) => `${symbol}  ${meaning}`)]);
}

interface MadeMove {
  readonly move: Move;
  /** The board after the move. */
  readonly board: Board;
}

function movesMadeIn(walk: Walk): MadeMove[] {
  const boards = statesOf(walk);
  return walk.moves.map((move) => ({ move, board: boards[move.number] as Board }));
}
