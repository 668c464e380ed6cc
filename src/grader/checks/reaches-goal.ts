import * as z from "zod";
import { InputError } from "../../io/input-error.js";
import { DOOR_TOWARDS } from "../../maze-api/doors/maze.js";
import { parseDoorMaze } from "../../maze-api/doors/maze-file.js";
import { findTrap, shortestWay } from "../../maze-api/doors/search.js";
import { readSummary, tileName } from "../../maze-api/doors/summary.js";
import { isInside, neighbour, type Position, samePosition } from "../../maze-api/position.js";
import type { Move, Walk } from "../../maze-api/walk.js";
import { counted } from "../../maze-api/words.js";
import { sizeOf } from "../../maze-api/worlds.js";
import { callout, drawWalk } from "../findings/drawing.js";
import { endingFinding } from "../findings/ending.js";
import type { Cause } from "../findings/order.js";
import { placeOf, whyUnfinished } from "../findings/unfinished.js";
import type { Test } from "../rubric/rubric.js";
import { type Check, failed, type Verdict, type WalkFacts, walkCheck } from "./check.js";

export interface TurnOptions {
  readonly turnLimit: number;
}

export const TURN_OPTIONS = {
  turnLimit: z.int().min(1).default(50).describe("An agent that is not on Goal after this many turns has lost."),
};

/** The agent gets to Goal within the turn limit. */
export const reachesGoal: Check<TurnOptions> = walkCheck(
  { name: "reaches-goal", title: "Reaches Goal", worlds: ["doors"], options: TURN_OPTIONS, prepare: refuseUnfairMaze },
  (facts: WalkFacts, options: TurnOptions): Verdict => {
    const losses = whyLost(facts, options);
    if (losses.length > 0) return failed(...losses);
    // A crash on Goal costs nothing, but the student should hear of it.
    const ending = endingFinding(facts.walk.trace, facts.limits, facts.language);
    return { share: 1, findings: ending ? [ending] : [] };
  },
);

/** Empty for an agent that reached Goal in time. */
export function whyLost(facts: WalkFacts, { turnLimit }: TurnOptions): Cause[] {
  const { walk } = facts;
  if (walk.arrival !== undefined && walk.arrival <= turnLimit) return [];
  const last = walk.moves[turnLimit - 1];
  if (last) return [outOfTurns(walk, last)];
  const ending = whyUnfinished(facts);
  // After a crash or a limit, a blocked try on the way is beside the point.
  const blocked = ending.code === "stopped-early" ? walk.moves.find(isBlocked) : undefined;
  return blocked ? [blockedMove(walk, blocked), ending] : [ending];
}

export function refuseUnfairMaze({ maze: file, mazePath }: Test, { turnLimit }: TurnOptions): void {
  if (!file) return;
  const maze = parseDoorMaze(file.text);
  const refuse = (cause: string, tile: Position): never => {
    const line = readSummary(file.text).tiles.find((printed) => samePosition(printed, tile))?.excerpt.number;
    throw new InputError(cause, { file: mazePath ?? file.name, line });
  };
  const turns = shortestWay(maze)?.length ?? refuse("there is no way from Start to Goal", maze.goal);
  if (turns > turnLimit) refuse(`the shortest way takes ${turns} turns, and the limit is ${turnLimit}`, maze.goal);
  const trap = file.fullView ? undefined : findTrap(maze);
  if (trap)
    refuse(`tile ${tileName(trap)} is a one-way trap, which an agent cannot avoid without "fullView: true"`, trap);
}

function isBlocked({ from, to }: Move): boolean {
  return samePosition(from, to);
}

function blockedMove(walk: Walk, { number, direction, from, at }: Move): Cause {
  const isAtBorder = !isInside(neighbour(from, direction), sizeOf(walk.trace.maze));
  const obstacle = isAtBorder ? "the border of the maze" : `its locked door ${DOOR_TOWARDS[direction]}`;
  return {
    code: "blocked-move",
    message: `Move ${number}, ${direction} from tile ${tileName(from)}, was blocked by ${obstacle}.`,
    move: number,
    showedAt: number,
    ...placeOf(at),
    drawing: drawWalk(walk, number, [callout(from, "!", "where you were blocked")]),
    hint: isAtBorder
      ? "the border blocks even an unlocked door. A blocked move returns false, and leaves you where you were."
      : "only the door of the tile that you leave counts. A blocked move returns false, and leaves you where you were.",
  };
}

function outOfTurns(walk: Walk, last: Move): Cause {
  const turnLimit = last.number;
  const blocked = walk.moves.slice(0, turnLimit).filter(isBlocked).length;
  return {
    code: "out-of-turns",
    message: `Your agent had not reached Goal after ${counted(turnLimit, "turn")}${blocked > 0 ? `, ${blocked} of them blocked` : ""}.`,
    move: turnLimit,
    ...placeOf(last.at),
    drawing: drawWalk(walk, turnLimit, [callout(last.to, "!", "where your turns ran out")]),
    hint:
      blocked > 0
        ? "a blocked try costs a turn, and isLocked() costs none. The border blocks even an unlocked door."
        : "remember the tiles that you have visited, so as not to walk in circles.",
  };
}
