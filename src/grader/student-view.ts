import type { GradingTools } from "./examination.js";
import type { Graded } from "./grade-submission.js";
import { redact } from "./redact.js";
import type { Report } from "./report.js";
import type { Rubric } from "./rubric/rubric.js";
import { type Budget, type FailedRun, type Sweep, sweepWork } from "./sweep.js";
import { hasRectangles } from "./trial-mazes.js";

export interface StudentView extends Graded {
  /** The run behind `report.sweep`'s counterexample. */
  readonly failedRun?: FailedRun;
}

/** Counted, not timed, so that every machine finds the same maze. */
export const SEARCH_BUDGET: Budget = { mazes: 600, calls: 200_000, slowRuns: 10 };
const EVERY_MAZE_UP_TO = 4;

/**
 * What a student may see: the redacted report and, where only hidden mazes failed, the smallest other maze found on
 * which the program fails too. The program is started afresh for that, so it can remember nothing of a hidden maze.
 * The search must be called for by the `unadjusted` report too, so that an instructor's marks never start one.
 */
export async function studentView(
  graded: Graded,
  rubric: Rubric,
  tools: GradingTools,
  unadjusted: Report = graded.report,
): Promise<StudentView> {
  const view = redact(graded);
  const reports = [view.report, redact({ ...graded, report: unadjusted }).report];
  if (!reports.every((report) => needsSearch(report, rubric))) return view;
  const visible: Rubric = visibleRubricOf(rubric);
  let sweep: Sweep;
  try {
    sweep = await sweepWork(view.work, visible, {
      sandbox: tools.sandbox,
      store: tools.store,
      maxSize: EVERY_MAZE_UP_TO,
      rectangles: hasRectangles(visible),
      large: true,
      budget: SEARCH_BUDGET,
    });
  } catch {
    // The marks stand without the search, and saying that nothing was found would not be true.
    const notes = [...view.report.notes, "The grader could not search for a maze that shows the mistake."];
    return { ...view, report: { ...view.report, notes } };
  }
  return {
    ...view,
    report: { ...view.report, sweep: sweep.result },
    failedRun: sweep.failedRun,
    usedSandbox: view.usedSandbox || sweep.usedSandbox,
  };
}

function needsSearch({ tests }: Report, rubric: Rubric): boolean {
  const failed = tests.filter(({ status }) => status === "failed");
  const hasMaze = (id: string): boolean => rubric.tests.some((test) => test.id === id && test.maze);
  return (
    rubric.counterexamples &&
    rubric.routeSource !== undefined &&
    // A visible failure of another kind, such as a missing comment, shows nothing of a wrong move.
    !failed.some(({ id, stage }) => stage === "preliminary" && hasMaze(id)) &&
    failed.some(({ id, findings }) => hasMaze(id) && findings[0]?.code === "hidden")
  );
}

const visibleRubrics = new WeakMap<Rubric, Rubric>();

/** The search is never given the hidden mazes. One copy serves a class, which then shares a reference's routes. */
function visibleRubricOf(rubric: Rubric): Rubric {
  const visible = visibleRubrics.get(rubric) ?? {
    ...rubric,
    tests: rubric.tests.filter(({ stage }) => stage === "preliminary"),
  };
  visibleRubrics.set(rubric, visible);
  return visible;
}
