import type { Status } from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { findableTests } from "../grader/sweep.js";
import type { Tried } from "../grader/try-maze.js";
import { solutionOf } from "../maze-api/maze-tools.js";
import type { MazeFile } from "../maze-api/trace.js";
import type { Sandbox } from "../sandbox/sandbox.js";

const NO_ROUTE = "The route is known only for the mazes of the tests, so it was not checked.";

/** A student can draw a maze that the task rules out. A run that fails there gets no status, since it may show no mistake. */
export async function verdictOnOwnMaze(
  { test, result: { status }, trace, withoutRoute }: Tried,
  maze: MazeFile,
  rubric: Rubric,
  sandbox: Sandbox,
): Promise<{ headline: string; note?: string; status?: Status }> {
  const lacksRoute = !test.route && !test.unsolvable && test.parts.some(({ check }) => check.needsRoute);
  const note = withoutRoute ?? (lacksRoute ? NO_ROUTE : undefined);
  if (status === "passed")
    return { headline: `Your program ${lacksRoute ? "reaches the goal of" : "passes on"} your maze.`, note, status };
  if (status !== "failed")
    return { headline: "This page cannot tell how your program does on your maze.", note, status };
  if (!trace) return { headline: "Your program could not be run.", status };
  if (!test.unsolvable && solutionOf(maze).status === "unsolvable") {
    return {
      headline: "No program can solve your maze.",
      note: "No test has a maze like this, so the run below is not counted as your mistake.",
    };
  }
  const isFair =
    !lacksRoute && (!!test.route || (await findableTests(rubric, sandbox, [{ ...test, maze }])).length > 0);
  if (isFair) return { headline: "Your program fails on your maze.", status };
  return {
    headline: "Your program does not solve your maze.",
    note: `${note ?? "Your maze is not like those of the tests."} If the task rules such a maze out, your program is not at fault.`,
  };
}
