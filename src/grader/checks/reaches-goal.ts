import * as z from "zod";
import { InputError } from "../../io/input-error.js";
import { parseDoorMaze } from "../../maze-api/doors/maze-file.js";
import { findTrap, shortestWay } from "../../maze-api/doors/search.js";
import { readSummary, tileName } from "../../maze-api/doors/summary.js";
import { type Position, samePosition } from "../../maze-api/position.js";
import { counted } from "../../maze-api/words.js";
import { callout, drawWalk } from "../findings/drawing.js";
import { placeOf, whyUnfinished } from "../findings/unfinished.js";
import type { Finding } from "../report.js";
import type { Test } from "../rubric/rubric.js";
import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "./check.js";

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
    const loss = whyLost(facts, options);
    return loss ? failed(loss) : PASSED;
  },
);

export function whyLost(facts: WalkFacts, { turnLimit }: TurnOptions): Finding | undefined {
  const { walk } = facts;
  if (walk.arrival !== undefined && walk.arrival <= turnLimit) return undefined;
  const last = walk.moves[turnLimit - 1];
  if (!last) return whyUnfinished(facts);
  const blocked = walk.moves.slice(0, turnLimit).filter(({ from, to }) => samePosition(from, to)).length;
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
