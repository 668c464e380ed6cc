import { solutionOf, toolsOf } from "../../maze-api/maze-tools.js";
import { type Direction, lettersOf, samePosition } from "../../maze-api/position.js";
import { type Move, replay, type Walk } from "../../maze-api/replay.js";
import type { Solution } from "../../maze-api/world.js";
import { solvedMoves } from "../../maze-api/world.js";
import { openMaze } from "../../maze-api/worlds.js";
import { cached } from "../../text/maps.js";
import { type Cause, CODES, traitsOf } from "./finding.js";

/** A report has no room for a longer one. */
const LONGEST_WAY_SHOWN = 10_000;
/** A walker that is not lost may well make the same few moves twice. */
const LEAST_ROUNDS = 3;

/** The move after which the goal was out of reach. */
export interface LostAt {
  readonly move: Move;
  /** A shortest way on from where the walker stood before it. */
  readonly way: readonly Direction[];
  /** No way was left at all. */
  readonly isFinal: boolean;
}

const knownStates = new WeakMap<Walk, unknown[]>();

/** The state at the start, and after each move. */
export function statesOf(walk: Walk): readonly unknown[] {
  return cached(knownStates, walk, () => {
    const states = [openMaze(walk.trace.maze).start];
    for (const { move, state } of replay(walk.trace)) if (move) states.push(state);
    return states;
  });
}

/** Each check of a test asks about the same moves, and an answer may take a search. */
const knownWays = new WeakMap<Walk, Map<number, Solution>>();

function wayAfter(walk: Walk, moveCount: number): Solution {
  const { maze } = walk.trace;
  if (moveCount === 0) return solutionOf(maze);
  const ways = cached(knownWays, walk, () => new Map<number, Solution>());
  return cached(ways, moveCount, () => toolsOf(maze).wayOn(statesOf(walk)[moveCount]));
}

/**
 * The first move after which the goal could not be reached with `allowed` moves in all. `counted` has the moves that
 * count towards those. There is none where the goal was in reach to the end, or where the maze is too hard to tell.
 */
export function pointOfNoReturn(
  walk: Walk,
  allowed: number,
  counted: readonly Move[] = walk.moves,
): LostAt | undefined {
  const moves = counted.filter(({ number, halt }) => !halt && number <= (walk.arrival ?? number));
  let isSure = true;
  // A move brings the goal nearer by one at most, so what is out of reach stays so.
  const index = firstPassing(moves.length, (candidate) => {
    const rest = wayAfter(walk, (moves[candidate] as Move).number);
    isSure &&= rest.status !== "gave-up";
    return rest.status !== "solved" || candidate + 1 + rest.moves.length > allowed;
  });
  const move = moves[index];
  const before = move && isSure ? wayAfter(walk, move.number - 1) : undefined;
  if (!move || before?.status !== "solved") return undefined;
  return { move, way: before.moves, isFinal: wayAfter(walk, move.number).status === "unsolvable" };
}

/** Gives each cause its shortest way, and puts the move that first lost marks before them, if that came earlier. */
export function withEarlierMistake(
  causes: readonly Cause[],
  walk: Walk,
  { allowed, counted }: { readonly allowed: number; readonly counted?: readonly Move[] },
  blame: (lost: LostAt) => Omit<Cause, "code">,
): Cause[] {
  const shown = causes.map((cause) => ({ ...wayInPlaceOf(walk, cause.move), ...cause }));
  // A crash or a limit has to be mended first, whenever it came.
  const lost = traitsOf(causes[0]).stopsAll ? undefined : pointOfNoReturn(walk, allowed, counted);
  const isEarlier = lost && causes.every(({ showedAt = Number.POSITIVE_INFINITY }) => lost.move.number < showedAt);
  return isEarlier ? [{ code: CODES["wasted-move"], ...blame(lost) }, ...shown] : shown;
}

/** The first index that passes a test which, once passed, passes for every later one. It is `length` if none does. */
export function firstPassing(length: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Where a walk ends by going round and round: the move that starts the second round, and the length of a round. */
export function firstRepeat(moves: readonly Move[]): { move: Move; length: number } | undefined {
  const isSame = (first: number, second: number): boolean => {
    const [own, other] = [moves.at(-1 - first), moves.at(-1 - second)];
    return !!own && own.direction === other?.direction && samePosition(own.from, other.from);
  };
  // For each length, how many of the last moves equal the move that came so many before them. This is the Z algorithm,
  // since a walk can have a million moves.
  const repeated = new Int32Array(moves.length);
  let best = { length: 0, count: 0 };
  for (let length = 1, [from, to] = [0, 0]; length < moves.length; length++) {
    let count = length < to ? Math.min(to - length, repeated[length - from] ?? 0) : 0;
    while (isSame(count, length + count)) count++;
    repeated[length] = count;
    if (length + count > to) [from, to] = [length, length + count];
    if (count >= (LEAST_ROUNDS - 1) * length && count > best.count) best = { length, count };
  }
  return best.count > 0 ? { move: moves[moves.length - best.count] as Move, length: best.length } : undefined;
}

/** The field of a finding that has the replay draw this way. */
export function shortestWayField(way: readonly Direction[]): Pick<Cause, "shortestWay"> {
  return { shortestWay: way.length > 0 && way.length <= LONGEST_WAY_SHOWN ? lettersOf(way) : undefined };
}

/** The same field, with the way that the walker could have taken in place of a move, or else of its whole walk. */
export function wayInPlaceOf(walk: Walk, moveNumber = 1): Pick<Cause, "shortestWay"> {
  return shortestWayField(solvedMoves(wayAfter(walk, moveNumber - 1)) ?? []);
}
