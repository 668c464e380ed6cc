import * as z from "zod";
import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "../../grader/checks/check.js";
import { endingFinding } from "../../grader/findings/failure.js";
import { pointOfNoReturn } from "../../grader/findings/first-mistake.js";
import { roundDown } from "../../grader/marks.js";
import type { MazeTest, Test } from "../../grader/rubric/rubric.js";
import { shortestWayIn } from "../../maze-api/maze-tools.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { worldOf } from "../../maze-api/worlds.js";
import { counted } from "../../text/words.js";
import { blaming, type Turns, WALKING_CODES, whyLost } from "./findings.js";
import { refuseUnfairMaze } from "./unfair-mazes.js";
import { adviceOn, TURNS_THROUGH_DOORS } from "./world-advice.js";

interface TurnOptions {
  readonly turnLimit?: number;
}

const TURN_OPTIONS = {
  turnLimit: z
    .int()
    .min(1)
    .optional()
    .describe(
      `A program that is not at the goal after this many tries at a move has lost. ${TURNS_THROUGH_DOORS} in a door maze, and no limit elsewhere.`,
    ),
};

function limitOn(maze: MazeFile, { turnLimit }: TurnOptions): number {
  return turnLimit ?? adviceOn(maze).usualTurnLimit;
}

/** The lowest turn limit that any check of the test sets. */
export function turnLimitOf({ maze, parts }: MazeTest): number {
  const own = parts.filter(({ check }) => check === reachesGoal || check === fewTurns);
  return Math.min(...own.map(({ options }) => limitOn(maze, options as TurnOptions)));
}

/** Each check of a test blames the same move, so that a student is told of one first mistake. */
function turnsFor({ test, walk }: WalkFacts, options: TurnOptions): Turns {
  const { maze } = walk.trace;
  const allowed = test.parts.flatMap((part) =>
    part.check === fewTurns ? turnsAllowed(maze, part.options as Options) : [],
  );
  return { limit: limitOn(maze, options), allowed: Math.min(turnLimitOf({ ...test, maze }), ...allowed) };
}

/** So many turns earn the full marks of `few-turns`. There is no bound where the shortest way is not known. */
function turnsAllowed(maze: MazeFile, { allowance }: Options): number {
  return roundDown((shortestWayIn(maze)?.length ?? Number.POSITIVE_INFINITY) * allowance);
}

/** The program gets to the goal within the turn limit. */
export const reachesGoal: Check<TurnOptions> = walkCheck<TurnOptions>(
  {
    name: "reaches-goal",
    title: "Reaches the goal",
    options: TURN_OPTIONS,
    prepare: (test: Test, options: TurnOptions): void =>
      refuseUnfairMaze(test, { turnLimit: test.maze && limitOn(test.maze, options) }),
    demands: ({ maze }, options) => ({ arrives: true, turnLimit: limitOn(maze, options) }),
  },
  (facts: WalkFacts, options: TurnOptions): Verdict => {
    const losses = whyLost(facts, turnsFor(facts, options));
    if (losses.length > 0) return failed(...losses);
    // A crash at the goal costs nothing, but the student should hear of it.
    const ending = endingFinding(facts.walk.trace, facts.limits, facts.language);
    return { share: 1, findings: ending ? [ending] : [] };
  },
);

interface Options extends TurnOptions {
  readonly allowance: number;
}

/** The share is the turns allowed over the turns taken, so twice as many as allowed earn half. */
export const fewTurns: Check<Options> = walkCheck<Options>(
  {
    name: "few-turns",
    title: "Takes few moves to get there",
    wantsShortest: true,
    options: {
      ...TURN_OPTIONS,
      allowance: z.number().min(1).default(1).describe("Full marks go to this many times the shortest way."),
    },
    prepare: (test: Test, options: Options): void =>
      refuseUnfairMaze(test, { turnLimit: test.maze && limitOn(test.maze, options), needsShortest: true }),
    demands: ({ maze }, options) => ({
      arrives: true,
      turnLimit: limitOn(maze, options),
      allowedTries: turnsAllowed(maze, options),
    }),
  },
  (facts: WalkFacts, options: Options): Verdict => {
    const losses = whyLost(facts, turnsFor(facts, options));
    if (losses.length > 0) return failed(...losses);
    const { walk, printed } = facts;
    const turns = walk.arrival ?? 0;
    const shortest = shortestWayIn(walk.trace.maze)?.length;
    if (shortest === undefined) {
      const message = "This maze is too hard to tell whether fewer moves would do.";
      return { share: 0, needsReview: true, findings: [{ code: WALKING_CODES["fewest-turns-unknown"], message }] };
    }
    const allowed = turnsAllowed(walk.trace.maze, options);
    if (turns <= allowed) return PASSED;
    const { words } = worldOf(walk.trace.maze);
    const took = printed
      ? `The way that you printed takes ${counted(turns, "step")}`
      : `${words.walker} took ${counted(turns, words.move)}`;
    const headline = `${took}. The shortest way takes ${shortest}${allowed > shortest ? `, and ${allowed} earn full marks` : ""}.`;
    const lost = pointOfNoReturn(walk, allowed);
    const first = lost && blaming(lost, facts, allowed);
    const finding = {
      code: WALKING_CODES["too-many-turns"],
      ...first,
      message: first ? `${headline}\n${first.message}` : headline,
      hint: printed
        ? "a breadth-first search, with a queue, finds the shortest way. A depth-first search stops at the first way that it meets."
        : adviceOn(walk.trace.maze).shorter,
    };
    return { share: allowed / turns, findings: [finding] };
  },
);
