import * as z from "zod";
import type { Assignment } from "../../grader/assignment.js";
import type { MazeTest, Rubric, Test } from "../../grader/rubric/rubric.js";
import type { TrialRules } from "../../grader/trial-mazes.js";
import { cellCountOf } from "../../maze-api/worlds.js";
import { limitsForCells } from "../../sandbox/limits.js";
import { fewTurns, reachesGoal } from "./checks.js";
import { fairTrial } from "./fair-trials.js";
import { checkGridKey, GRID_KEY, gridSection } from "./grid-keys.js";
import { walkingMistakes } from "./mistakes.js";

/** A program finds its own way to the goal. */
export const walkingAssignment: Assignment = {
  checks: [reachesGoal, fewTurns],
  keys: {
    fullView: z.boolean().describe("Lets a program in a door maze or a grid ask about any cell, not only its own."),
    grid: GRID_KEY,
  },
  beforeMazes: checkGridKey,
  prepare: async (tests: readonly Test[], rubric: Rubric): Promise<Test[]> =>
    tests.map((test) => withRoomToSearch(test, rubric)),
  trials: (rubric: Rubric): TrialRules => ({
    prepare: async (test: MazeTest): Promise<MazeTest | undefined> => fairTrial(withRoomToSearch(test, rubric), rubric),
  }),
  usualMistakes: walkingMistakes,
  readme: (rubric: Rubric): string | undefined => (rubric.world === "grid" ? gridSection(rubric) : undefined),
};

/** A grid can have a million cells, where the usual limits would stop a right program. */
function withRoomToSearch<Own extends Test>(test: Own, { source }: Rubric): Own {
  if (test.maze?.world !== "grid") return test;
  return { ...test, limits: limitsForCells(cellCountOf(test.maze), source.keys.limits) };
}
