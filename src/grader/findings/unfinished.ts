import { namesOf } from "../../maze-api/course-names.js";
import { describePosition, neighbour } from "../../maze-api/position.js";
import type { Move } from "../../maze-api/replay.js";
import { openMaze } from "../../maze-api/worlds.js";
import { allOf, capitalised, counted } from "../../text/words.js";
import type { WalkFacts } from "../checks/check.js";
import { type Callout, callout, drawWalk } from "./drawing.js";
import { endingFinding } from "./failure.js";
import { type Cause, CODES, momentOf, placeOf } from "./finding.js";

const STUCK_AFTER_TRIES = 50;
const REMEMBER_CELLS =
  "If your program searches, it must remember the cells that it has visited, and not explore them again.";

/** An ending that was not the program's own, with a drawing of how far it got. */
export function abnormalEnding(facts: WalkFacts): Cause | undefined {
  const { walk, limits, language } = facts;
  const plain = endingFinding(walk.trace, limits, language);
  const isSearching = !facts.test.route && walk.arrival === undefined && walk.trace.ending.kind === "limit";
  const finding =
    plain && isSearching && !plain.ourLimit ? { ...plain, hint: `${plain.hint} ${REMEMBER_CELLS}` } : plain;
  if (!finding || walk.moves.length === 0) return finding;
  const drawing = drawWalk(walk, walk.moves.length, [whereItStopped(facts)]);
  if (walk.arrival !== walk.moves.length) return { ...finding, drawing, hint: stuckHint(facts) ?? finding.hint };
  if (finding.ourLimit) return { ...finding, drawing };
  const message = `After ${aimOf(facts)}, a program must end by itself.\n${finding.message}`;
  const isLoop = walk.trace.ending.kind === "limit" && !["memory", "depth"].includes(walk.trace.ending.limit);
  const hint = isLoop ? "once isDone() is true, leave every loop: return from main." : finding.hint;
  return { ...finding, message, drawing, hint };
}

/** For a loop that goes on trying a move which is blocked. */
function stuckHint({ walk }: WalkFacts): string | undefined {
  const tries = walk.moves.slice(-STUCK_AFTER_TRIES);
  const isStuck =
    walk.trace.ending.kind === "limit" &&
    tries.filter(({ outcome }) => outcome === "blocked").length === STUCK_AFTER_TRIES;
  const ways = allOf([...new Set(tries.map(({ direction }) => direction))]);
  return isStuck
    ? `your program kept trying to go ${ways}, which is blocked. A blocked move returns false and leaves you where you were, so test what it returns.`
    : undefined;
}

/** What an assignment can add where it knows how the walk should have gone on. */
interface Advice {
  readonly more?: string;
  readonly callouts?: readonly Callout[];
  /** For a program that has moved. */
  readonly hint?: string;
}

export function stoppedEarly(facts: WalkFacts, { more, callouts = [], hint }: Advice = {}): Cause {
  const { walk } = facts;
  const count = walk.moves.length;
  if (!walk.trace.events.some(({ kind }) => kind === "open")) {
    return {
      code: CODES["stopped-early"],
      message: "Your program ended without opening the maze.",
      ...placeOf(walk.trace.ending.at),
      hint: `start with ${facts.language.hints.opening}. If you wrote a class Maze into this file, remove it: the grader brings the real one.`,
    };
  }
  const here = whereItStopped(facts);
  const what =
    count === 0
      ? "without making a move"
      : `after ${counted(count, "move")}, at ${describePosition(here)}, before ${aimOf(facts)}`;
  const lastCall = walk.trace.events.findLast((event) => event.kind === "call" && event.at);
  return {
    code: CODES["stopped-early"],
    message: `Your program ended ${what}.${more ? `\n${more}` : ""}`,
    ...placeOf(walk.trace.ending.at ?? (count > 0 ? lastCall?.at : undefined)),
    drawing: drawWalk(walk, count, [...(count > 0 ? [here] : []), ...callouts]),
    hint: (count > 0 && hint) || howToMove(facts),
  };
}

function howToMove({ walk }: WalkFacts): string {
  const { api } = openMaze(walk.trace.maze).world;
  const own = api.map(({ name, aliasOf = name, effect }) => ({ name: aliasOf, effect }));
  const moves = new Set(own.flatMap(({ name, effect }) => (effect === "none" ? [] : `${name}()`)));
  return `move with ${allOf([...moves])} until ${own.some(({ name }) => name === "isDone") ? "isDone() is true" : "you reach the goal"}.`;
}

/** A move that ended the run. */
export function fatalMove(facts: WalkFacts, move: Move, { more, callouts = [], hint }: Advice = {}): Cause {
  const { number, direction, from, halt } = move;
  const place =
    move.outcome === "off-the-edge"
      ? callout(from, "!", "where you left the maze")
      : callout(neighbour(from, direction), "!", `where you met ${obstacleOf(facts, move)}`);
  return {
    code: halt?.code ?? "left-maze",
    message: `Move ${number}: ${halt?.message}${more ? `\n${more}` : ""}`,
    ...momentOf(move),
    drawing: drawWalk(facts.walk, number - 1, [place, ...callouts]),
    hint:
      hint ??
      `such a move ends the program, so make sure just before each move that the way is free.${sensorFor(facts, move)}`,
  };
}

function sensorFor({ walk }: WalkFacts, { direction }: Move): string {
  const { world } = openMaze(walk.trace.maze);
  const last = walk.trace.events.findLast((event) => event.kind === "call");
  const isForward = last?.kind === "call" && namesOf(world, "moveForward").includes(last.method);
  const sensor = isForward ? "frontIsClear" : `canMove${capitalised(direction)}`;
  return namesOf(world, sensor).length > 0 ? ` ${sensor}() tells you.` : "";
}

export function obstacleOf({ walk }: WalkFacts, { halt }: Move): string {
  return halt?.code === "hit-hazard" ? "a hazard" : openMaze(walk.trace.maze).world.words.obstacle;
}

export function aimOf({ walk }: WalkFacts): string {
  return openMaze(walk.trace.maze).world.aim;
}

function whereItStopped({ walk }: WalkFacts): Callout {
  return callout(openMaze(walk.trace.maze).world.position(walk.lastState), "!", "where you stopped");
}
