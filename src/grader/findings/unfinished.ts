import { describePosition } from "../../maze-api/position.js";
import { openMaze } from "../../maze-api/worlds.js";
import { counted } from "../../text/words.js";
import type { WalkFacts } from "../checks/check.js";
import { type Callout, callout, drawWalk } from "./drawing.js";
import { endingFinding } from "./failure.js";
import { type Cause, CODES, placeOf } from "./finding.js";

/** An ending that was not the program's own, with a drawing of how far it got. */
export function abnormalEnding(facts: WalkFacts): Cause | undefined {
  const { walk, limits, language } = facts;
  const finding = endingFinding(walk.trace, limits, language);
  if (!finding || walk.moves.length === 0) return finding;
  const drawing = drawWalk(walk, walk.moves.length, [whereItStopped(facts)]);
  if (walk.arrival !== walk.moves.length) return { ...finding, drawing };
  if (finding.ourLimit) return { ...finding, drawing };
  const message = `After ${aimOf(facts)}, a program must end by itself.\n${finding.message}`;
  const isLoop = walk.trace.ending.kind === "limit" && !["memory", "depth"].includes(walk.trace.ending.limit);
  const hint = isLoop ? "once isDone() is true, leave every loop: return from main." : finding.hint;
  return { ...finding, message, drawing, hint };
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
      hint: "start with new Maze(args[0]). If you wrote a class Maze into this file, remove it: the grader brings the real one.",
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
    hint: (count > 0 && hint) || "move with moveLeft(), moveRight(), moveUp() and moveDown() until isDone() is true.",
  };
}

export function aimOf({ walk }: WalkFacts): string {
  return openMaze(walk.trace.maze).world.aim;
}

function whereItStopped({ walk }: WalkFacts): Callout {
  return callout(openMaze(walk.trace.maze).world.position(walk.lastState), "!", "where you stopped");
}
