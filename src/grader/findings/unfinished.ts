import { describePosition, neighbour } from "../../maze-api/position.js";
import type { Site } from "../../maze-api/trace.js";
import type { Move } from "../../maze-api/walk.js";
import { counted } from "../../maze-api/words.js";
import { openMaze } from "../../maze-api/worlds.js";
import type { WalkFacts } from "../checks/check.js";
import { type Callout, callout, drawWalk } from "./drawing.js";
import { endingFinding } from "./ending.js";
import type { Cause } from "./order.js";
import { describeLeg, lastIndexes, routeMoveFor, wrongTurnHint } from "./route-words.js";

/** Why a walk never arrived: a fatal move, an ending that was not the program's own, or stopping too soon. */
export function whyUnfinished(facts: WalkFacts): Cause {
  const last = facts.walk.moves.at(-1);
  return last?.halt ? fatalMove(facts, last) : (abnormalEnding(facts) ?? stoppedEarly(facts));
}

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

export function placeOf(at: Site | undefined): Pick<Cause, "file" | "line"> {
  return { file: at?.file, line: at?.line };
}

function fatalMove(facts: WalkFacts, move: Move): Cause {
  const { number, direction, from } = move;
  const expected = routeMoveFor(facts, number);
  const isOffTheEdge = move.halt?.code === "left-maze";
  const callouts = [
    isOffTheEdge
      ? callout(from, "!", "where you left the maze")
      : callout(neighbour(from, direction), "!", "where you met Yubaba"),
    ...(expected ? [callout(expected.to, "*", "where the route goes")] : []),
  ];
  const route = expected ? `\nFrom there the route goes ${expected.direction}${describeLeg(expected)}.` : "";
  const last = lastIndexes(facts.walk);
  const edge = {
    left: "getColumn() is 0",
    up: "getRow() is 0",
    right: `getColumn() is ${last.column}`,
    down: `getRow() is ${last.row}`,
  };
  return {
    code: move.halt?.code ?? "left-maze",
    message: `Move ${number}: ${move.halt?.message}${route}`,
    move: number,
    showedAt: number,
    ...placeOf(move.at),
    drawing: drawWalk(facts.walk, number - 1, callouts),
    hint: isOffTheEdge
      ? `do not move ${direction} when ${edge[direction]}. Test that before each move, the first one too.`
      : expected?.leg
        ? wrongTurnHint(facts, move, expected)
        : "Yubaba is never on the route, so following it exactly keeps Chihiro safe.",
  };
}

function stoppedEarly(facts: WalkFacts): Cause {
  const { walk } = facts;
  const count = walk.moves.length;
  if (!walk.trace.events.some(({ kind }) => kind === "open")) {
    return {
      code: "stopped-early",
      message: "Your program ended without opening the maze.",
      ...placeOf(walk.trace.ending.at),
      hint: "start with new Maze(args[0]). If you wrote a class Maze into this file, remove it: the grader brings the real one.",
    };
  }
  const here = whereItStopped(facts);
  const next = routeMoveFor(facts, count + 1);
  const what =
    count === 0
      ? "without making a move"
      : `after ${counted(count, "move")}, at ${describePosition(here)}, before ${aimOf(facts)}`;
  const lastCall = walk.trace.events.findLast((event) => event.kind === "call" && event.at);
  return {
    code: "stopped-early",
    message: `Your program ended ${what}.${next ? `\nThe route goes ${next.direction} next${describeLeg(next)}.` : ""}`,
    ...placeOf(walk.trace.ending.at ?? (count > 0 ? lastCall?.at : undefined)),
    drawing: drawWalk(walk, count, [
      ...(count > 0 ? [here] : []),
      ...(next ? [callout(next.to, "*", "where the route goes")] : []),
    ]),
    hint:
      count === 0 || !facts.route
        ? "move with moveLeft(), moveRight(), moveUp() and moveDown() until isDone() is true."
        : "end only when isDone() is true. Check that no leg is missing, and that each loop runs to the edge of any maze.",
  };
}

export function aimOf({ walk }: WalkFacts): string {
  return openMaze(walk.trace.maze).world.aim;
}

function whereItStopped({ walk }: WalkFacts): Callout {
  return callout(openMaze(walk.trace.maze).world.position(walk.lastState), "!", "where you stopped");
}
