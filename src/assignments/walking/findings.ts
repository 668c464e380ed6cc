import type { WalkFacts } from "../../grader/checks/check.js";
import { callout, drawWalk } from "../../grader/findings/drawing.js";
import { type Cause, CODES, declareCodes, momentOf } from "../../grader/findings/finding.js";
import {
  firstRepeat,
  type LostAt,
  pointOfNoReturn,
  shortestWayField,
  wayInPlaceOf,
  withEarlierMistake,
} from "../../grader/findings/first-mistake.js";
import { abnormalEnding, fatalMove, stoppedEarly } from "../../grader/findings/unfinished.js";
import { shortestWayIn } from "../../maze-api/maze-tools.js";
import { isInside, neighbour, samePosition } from "../../maze-api/position.js";
import type { Move, Walk } from "../../maze-api/replay.js";
import { followDirections } from "../../maze-api/route.js";
import { sizeOf, worldOf } from "../../maze-api/worlds.js";
import { capitalised, counted } from "../../text/words.js";
import { sightIn } from "./sight.js";
import { adviceOn } from "./world-advice.js";

export const WALKING_CODES = declareCodes({ "out-of-turns": {}, "too-many-turns": {}, "fewest-turns-unknown": {} });

/** With a smaller share of blocked tries, it was not those that used up the turns. */
const OFTEN_BLOCKED_SHARE = 0.2;

const KEEP_LOOKING =
  "this maze has a way. Check that your program tries every direction, and look at whatever makes it give up.";

/** How many tries at a move a program has. */
export interface Turns {
  /** To earn anything from one check. */
  readonly limit: number;
  /** To earn full marks from every check of the test. */
  readonly allowed: number;
}

/** Why a program did not reach the goal in time, the earliest mistake first. Empty for one that did. */
export function whyLost(facts: WalkFacts, turns: Turns): Cause[] {
  const { walk } = facts;
  if (walk.arrival !== undefined && walk.arrival <= turns.limit) return [];
  const last = walk.moves[turns.limit - 1] ?? walk.moves.at(-1);
  if (last?.number === turns.limit && !last.halt) return [outOfTurns(facts, turns)];
  const causes = last?.halt ? [fatalMove(facts, last)] : whyEnded(facts);
  // A printed way is one answer, so where it does not arrive, its steps are not weighed one by one.
  if (facts.printed) return causes;
  const allowed = sightIn(walk.trace.maze) === "all" ? turns.allowed : Number.POSITIVE_INFINITY;
  return withEarlierMistake(causes, walk, { allowed }, (lost) => ({
    ...blaming(lost, facts, turns.allowed),
    hint: lost.isFinal ? "some moves cannot be undone, so plan the whole way before you make the first." : undefined,
  }));
}

function whyEnded(facts: WalkFacts): Cause[] {
  const { walk } = facts;
  // A student may run a maze of their own that has no way.
  const hint = shortestWayIn(walk.trace.maze) && KEEP_LOOKING;
  const ending = abnormalEnding(facts) ?? stoppedEarly(facts, { hint });
  const { trace } = walk;
  if (trace.ending.kind === "limit" && trace.ending.limit === "moves") {
    const round = goingRound(walk, walk.moves);
    return [round ? { ...ending, ...round, message: `${ending.message}\n${round.message}` } : ending];
  }
  // After a crash or a limit, a blocked try on the way is beside the point.
  const tries = adviceOn(trace.maze).blockedIsMistake ? walk.moves : walk.moves.slice(-1);
  const blocked = ending.code === CODES["stopped-early"] ? tries.find(isBlocked) : undefined;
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

type Blame = Omit<Cause, "code">;

function outOfTurns(facts: WalkFacts, { limit, allowed }: Turns): Cause {
  const { walk } = facts;
  const { walker, arrived, move } = worldOf(walk.trace.maze).words;
  const made = walk.moves.slice(0, limit);
  const last = made.at(-1) as Move;
  const blocked = made.filter(isBlocked).length;
  const advice = adviceOn(walk.trace.maze);
  const lost = pointOfNoReturn(walk, allowed);
  // With many turns to spare, the goal is in reach until long after a program has begun to go round in circles.
  const round = sightIn(walk.trace.maze) === "all" ? undefined : goingRound(walk, made);
  const isRoundFirst = round?.move !== undefined && round.move < (lost?.move.number ?? limit);
  const first = isRoundFirst ? round : lost && blaming(lost, facts, allowed);
  const headline = `${walker} had not ${arrived} after ${counted(limit, move)}${blocked > 0 ? `, ${blocked} of them blocked` : ""}.`;
  return {
    code: WALKING_CODES["out-of-turns"],
    ...(first ?? {
      ...momentOf(last),
      drawing: drawWalk(walk, limit, [callout(last.to, "!", `where your ${move}s ran out`)]),
    }),
    message: first ? `${headline}\n${first.message}` : headline,
    hint: blocked >= limit * OFTEN_BLOCKED_SHARE ? advice.oftenBlocked : advice.inCircles,
  };
}

function goingRound(walk: Walk, moves: readonly Move[]): Blame | undefined {
  const repeat = firstRepeat(moves);
  if (!repeat) return undefined;
  const { move, length } = repeat;
  const word = worldOf(walk.trace.maze).words.move;
  const what = length === 1 ? word : counted(length, word);
  return {
    message: `From ${word} ${move.number} on, at ${adviceOn(walk.trace.maze).nameOf(move.from)}, it only repeated the ${what} before.`,
    ...momentOf(move),
    drawing: drawWalk(walk, move.number - 1, [callout(move.from, "!", "where you began to repeat yourself")]),
    ...wayInPlaceOf(walk, move.number),
  };
}

/** Names the move, and draws the way that the walker could have taken in its place. */
export function blaming({ move, way, isFinal }: LostAt, { walk, printed }: WalkFacts, allowed: number): Blame {
  const { number, direction, from, to } = move;
  const { words, aim } = worldOf(walk.trace.maze);
  const word = printed ? "step" : words.move;
  const which = `${word} ${number}, ${direction} from ${adviceOn(walk.trace.maze).nameOf(from)},`;
  const needsShortest = shortestWayIn(walk.trace.maze)?.length === allowed;
  const message = isFinal
    ? `After ${which} there was no way left of ${aim}.`
    : needsShortest
      ? `${capitalised(which)} ${isBlocked(move) ? "was blocked. It is the first that was wasted" : "is the first that takes you off every shortest way"}.`
      : `After ${which} ${aim} within ${counted(allowed, word)} was no longer possible.`;
  const cells = followDirections(way, from)
    .slice(0, -1)
    .filter((cell) => !samePosition(cell.to, to));
  const drawing = drawWalk(walk, number - 1, [
    callout(to, "!", isBlocked(move) ? "where you were blocked" : "where you went"),
    ...cells.map((cell) => callout(cell.to, "*", number === 1 ? "a shortest way" : "a shortest way from there")),
  ]);
  return { message, ...momentOf(move), drawing, ...shortestWayField(way) };
}
