import { type Answer, type AnswerOptions, type PrintedWay, USUAL_MARK } from "../../maze-api/answer/answer.js";
import { arrives } from "../../maze-api/answer/walk.js";
import { shortestWayIn } from "../../maze-api/maze-tools.js";
import { describePosition, isInside, lettersOf, neighbour, OPPOSITE, type Position } from "../../maze-api/position.js";
import type { Move, Walk } from "../../maze-api/replay.js";
import { followDirections } from "../../maze-api/route.js";
import { printedText } from "../../maze-api/trace.js";
import { openMaze, sizeOf } from "../../maze-api/worlds.js";
import { counted, shortened } from "../../text/words.js";
import type { WalkFacts } from "../checks/check.js";
import { callout, drawWalk } from "./drawing.js";
import { outputCutFinding } from "./failure.js";
import { type Cause, CODES, declareCodes, momentOf, WILL_DECIDE } from "./finding.js";
import { wayInPlaceOf } from "./first-mistake.js";
import { abnormalEnding, fatalMove, obstacleOf } from "./unfinished.js";

const ANSWER_CODES = declareCodes({
  "no-answer": { stopsAll: true },
  "unclear-answer": { stopsAll: true },
  "way-missed": { stopsAll: true },
  "way-jumps": {},
  "has-no-way": { stopsAll: true },
});

/** How a way is to be printed, in words that can follow "print the way". */
export function describeForm({
  as: form,
  mark = USUAL_MARK,
  pair = ["row", "column"],
  countFrom = 0,
}: AnswerOptions): string {
  return {
    letters: "as one line of the letters U, D, L and R, for up, down, left and right, such as RRDDL",
    cells: `as its cells from the start to the goal, each as (${pair.join(", ")}), counted from ${countFrom}`,
    drawing: `as the whole maze again, with ${mark} on each cell between the start and the goal`,
  }[form];
}

/** Why a person has to read the output. */
export function whyAnswerIsUnclear({ printed, walk, limits, test }: WalkFacts): Cause | undefined {
  if (!printed) return undefined;
  if (walk.trace.outputCut) return outputCutFinding(limits, ", so its answer may be lost");
  // Where there is no way, no reading of one could pass.
  const question = test.unsolvable && printed.noWayLine === undefined ? undefined : questionAbout(printed, walk);
  return (
    question && {
      code: ANSWER_CODES["unclear-answer"],
      message: `${question.message}\n${WILL_DECIDE}`,
      hint: `to get your marks at once, ${question.hint} It is wanted ${describeForm(printed.options)}.`,
    }
  );
}

function questionAbout(
  { ways: [first, second], noWayLine, looseWays }: Answer,
  { trace, arrival, lastState }: Walk,
): { message: string; hint: string } | undefined {
  const quoted = ({ line, moves }: PrintedWay): string =>
    `printed line ${line} reads as the way ${shortened(lettersOf(moves), 24) || "of no steps"}`;
  const other =
    noWayLine === undefined ? second && quoted(second) : `printed line ${noWayLine} says that there is none`;
  if (first && other) {
    return {
      message: `Your output can be read in two ways: ${quoted(first)}, and ${other}.`,
      hint: "give just one answer.",
    };
  }
  if (first?.whyUnclear) {
    return {
      message: `The way that starts on printed line ${first.line} ${first.whyUnclear}.`,
      hint: "give one whole way from the start, with no dead ends or detours.",
    };
  }
  if (arrival !== undefined || !looseWays.some((moves) => arrives(trace.maze, moves))) return undefined;
  if (first?.jump) {
    const from = describePosition(openMaze(trace.maze).world.position(lastState));
    return {
      message: `Step ${first.moves.length + 1} of the way that you printed jumps from ${from} to ${describePosition(first.jump)}, but a part of your output is a right way.`,
      hint: "give nothing but the way. When your search backs out of a dead end, take that cell off your list.",
    };
  }
  return {
    message: "Your output may hold a right way, but not in a form that the grader is sure of.",
    hint: "give the way by itself.",
  };
}

/** Where the maze has no way: the mistake of a program that did not say so, or did not end by itself. */
export function whyNotGivenUp(facts: WalkFacts): Cause | undefined {
  const { printed, walk } = facts;
  if (!printed) {
    const last = walk.moves.at(-1);
    if (last?.halt) return fatalMove(facts, last);
    const ending = abnormalEnding(facts);
    const hint = "end once you have tried every cell that you can reach.";
    return (
      ending && {
        ...ending,
        message: `This maze has no way to the goal.\n${ending.message}`,
        ...(ending.code === CODES["limit-exceeded"] && { hint }),
      }
    );
  }
  if (printed.noWayLine !== undefined) return undefined;
  const wanted = `This maze has no way to the goal, but your program did not print "${printed.options.noWay}".`;
  const wrongStep = printed.ways.length === 1 ? flawIn(facts) : undefined;
  return (
    abnormalEnding(facts) ?? {
      ...wrongStep,
      code: ANSWER_CODES["has-no-way"],
      message: wrongStep ? `${wanted}\n${wrongStep.message}` : wanted,
      hint: printedText(facts.walk.trace, "err").includes(`${printed.options.noWay}`)
        ? "you printed that on standard error, where a message that ends the program goes too. Only standard output counts."
        : "when your search ends without reaching the goal, that must be its answer. Print it exactly, or return it if the assignment says so.",
    }
  );
}

/** Why the way that a program printed does not lead to the goal. */
export function flawIn(facts: WalkFacts): Cause | undefined {
  const { printed, walk } = facts;
  if (!printed || walk.arrival !== undefined) return undefined;
  const [way] = printed.ways;
  const last = walk.moves.at(-1);
  const hint = way && slipIn(facts, way);
  if (last && (last.halt || last.outcome === "blocked")) return wrongStep(facts, last, hint);
  const ending = abnormalEnding(facts);
  if (ending || !way)
    return ending ?? (printed.noWayLine === undefined ? noAnswer(facts, printed.options) : wayMissed(facts));
  const here = openMaze(walk.trace.maze).world.position(walk.lastState);
  if (way.jump) return jump(facts, here, way.jump, hint);
  return {
    code: CODES["stopped-early"],
    message: `The way that you printed ends after ${counted(walk.moves.length, "step")}, at ${describePosition(here)}, which is not the goal.`,
    drawing: drawWalk(walk, walk.moves.length, [callout(here, "!", "where your way ends")]),
    hint: hint ?? "check that no step is left out, above all the first and the last.",
  };
}

function wrongStep(facts: WalkFacts, move: Move, hint: string | undefined): Cause {
  const { number, direction, from, halt } = move;
  const ahead = neighbour(from, direction);
  const isOutside = !isInside(ahead, sizeOf(facts.walk.trace.maze));
  const what = isOutside ? "leaves the maze" : `runs into ${obstacleOf(facts, move)}`;
  return {
    code: halt?.code ?? CODES["blocked-move"],
    message: `Step ${number} of the way that you printed, ${direction} from ${describePosition(from)}, ${what}.`,
    ...momentOf(move),
    drawing: drawWalk(facts.walk, number - 1, [callout(isOutside ? from : ahead, "!", "the wrong step")]),
    ...wayInPlaceOf(facts.walk, number),
    hint:
      hint ??
      (halt?.code === "hit-hazard" ? "your search must keep out of a hazard, as it does out of a wall." : undefined) ??
      "row numbers grow downwards, and column numbers to the right. Print only the steps of the final way, with no dead ends.",
  };
}

function jump({ walk }: WalkFacts, from: Position, to: Position, hint: string | undefined): Cause {
  const number = walk.moves.length + 1;
  return {
    code: ANSWER_CODES["way-jumps"],
    message: `Step ${number} of the way that you printed jumps from ${describePosition(from)} to ${describePosition(to)}.`,
    showedAt: number,
    drawing: drawWalk(walk, number - 1, [
      callout(from, "!", "where your way breaks off"),
      callout(to, "*", "where it goes on"),
    ]),
    hint:
      hint ??
      "each cell must be beside the one before it. Print the way itself, and not every cell that your search visits.",
  };
}

/** A slip that would explain the whole of a wrong way. */
function slipIn({ walk, printed }: WalkFacts, { moves, slip }: PrintedWay): string | undefined {
  const { maze } = walk.trace;
  const form = printed && `Print it ${describeForm(printed.options)}.`;
  if (slip === "swapped") return `your way would be right with the two numbers of each cell swapped. ${form}`;
  if (slip) return `your way would be right if its numbers were not all off by one. ${form}`;
  const backwards = moves.toReversed();
  if (arrives(maze, backwards))
    return "your steps are right, but in the opposite order. Reverse them before you print.";
  const turned = backwards.map((direction) => OPPOSITE[direction]);
  return arrives(maze, turned) ? "your way leads from the goal to the start. Print it from the start." : undefined;
}

function noAnswer({ walk }: WalkFacts, options: AnswerOptions): Cause {
  const lacksFile = /no such file|not found|(cannot|can't|could not|couldn't) (open|find|read)/i.test(
    printedText(walk.trace),
  );
  const orNone = options.noWay === undefined ? "" : ` If there is none, the answer is "${options.noWay}".`;
  return {
    code: ANSWER_CODES["no-answer"],
    message: "The grader found no way in what your program printed on standard output.",
    hint: lacksFile
      ? "if your program could not open the maze, open just the name that it is given, with no folder before it."
      : `${shortestWayIn(walk.trace.maze) ? "this maze has a way, so check that your search finds it. It" : "the way"} is wanted ${describeForm(options)}.${orNone}`,
  };
}

function wayMissed({ walk }: WalkFacts): Cause {
  const { world, start } = openMaze(walk.trace.maze);
  const way = followDirections(shortestWayIn(walk.trace.maze) ?? [], world.position(start));
  return {
    code: ANSWER_CODES["way-missed"],
    message: `Your program says that there is no way, but there is one${way.length > 0 ? ` of ${counted(way.length, "step")}` : ""}.`,
    drawing: drawWalk(
      walk,
      0,
      way.slice(0, -1).map(({ to }) => callout(to, "*", "a way")),
    ),
    ...wayInPlaceOf(walk),
    hint: "check that you try all four directions, that you read every row and column, and that you mark a cell as visited only when you reach it.",
  };
}
