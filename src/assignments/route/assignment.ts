import type { Assignment, Audience } from "../../grader/assignment.js";
import { hasOwnInput, hasRectangles, type MazeTest, mazeTestsOf, type Test } from "../../grader/rubric/rubric.js";
import { workOf } from "../../grader/submission/work.js";
import { sweepIfPossible } from "../../grader/sweep.js";
import type { TrialRules } from "../../grader/trial-mazes.js";
import type { UsualMistake } from "../../grader/usual-mistakes.js";
import type { Verification } from "../../grader/verify.js";
import type { Leeway } from "../../maze-api/family.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { cellCountOf } from "../../maze-api/worlds.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { asksIsDone, followsRoute, stopsWhenDone } from "./checks.js";
import { freshChihiroMazes } from "./fresh-mazes.js";
import { coverageOf } from "./leg-mistakes.js";
import { routeMistakes } from "./mistakes.js";
import { RoutePlanner } from "./planner.js";
import { routeMazes } from "./route-mazes.js";
import {
  copyRouteKeys,
  needsRoute,
  ROUTE_KEYS,
  ROUTE_TEST_KEYS,
  type RouteRubric,
  readRouteKeys,
} from "./rubric-keys.js";

const REFERENCE_SWEEP_MAX_SIZE = 4;

/** A program walks a route that the rubric gives, and stops at the goal. */
export const routeAssignment: Assignment = {
  checks: [followsRoute, asksIsDone, stopsWhenDone],
  keys: ROUTE_KEYS,
  testKeys: ROUTE_TEST_KEYS,
  alternatives: ["route", "reference"],
  read: readRouteKeys,
  copyKeys: copyRouteKeys,
  prepare: (given, rubric, sandbox) =>
    RoutePlanner.during(rubric, sandbox, async (planner) => {
      const tests: Test[] = [];
      for (const test of given) tests.push(await planner.addRoute(test));
      return tests;
    }),
  trials(rubric: RouteRubric, sandbox: Sandbox, { rectangles }: Leeway): TrialRules | undefined {
    if (!rubric.routeSource) return undefined;
    const planner = new RoutePlanner(rubric, sandbox);
    return {
      maker: hasTrialMazes(rubric) ? routeMazes(planner, rectangles) : undefined,
      async prepare(test: MazeTest): Promise<MazeTest> {
        const usual = test.limits ?? rubric.limits;
        const limits = { ...usual, moves: Math.min(usual.moves, mostTriesIn(test.maze, rubric)) };
        return { ...(await planner.addRoute({ ...test, limits })), maze: test.maze, limits: test.limits };
      },
      close: (): void => planner.close(),
    };
  },
  whyNoTrials(rubric: RouteRubric, audience: Audience): string | undefined {
    const { routeSource } = rubric;
    // A handout has no reference solver.
    const isKnown = routeSource && (routeSource.kind === "legs" || audience === "staff");
    return !isKnown && hasRouteCheck(rubric) ? "This rubric has the route only for its own mazes." : undefined;
  },
  usualMistakes: (rubric: RouteRubric): UsualMistake[] =>
    rubric.routeSource && !hasTrialMazes(rubric) && hasRouteCheck(rubric) ? routeMistakes(rubric) : [],
  async verify(rubric: RouteRubric, sandbox: Sandbox): Promise<Partial<Verification>> {
    const problems = await referenceFaults(rubric, sandbox);
    if (!rubric.routeSource || !hasTrialMazes(rubric) || !hasRouteCheck(rubric)) return { problems };
    const coverage = await RoutePlanner.during(rubric, sandbox, coverageOf);
    return {
      problems,
      mistakes: coverage.map(({ slip, leg, ...rest }) => ({ kind: slip.kind, stretch: leg, ...rest })),
    };
  },
  freshMazes: (tests, rubric: RouteRubric, sandbox) =>
    hasTrialMazes(rubric) && (rubric.routeSource || tests.some(({ test }) => needsRoute(test)))
      ? RoutePlanner.during(rubric, sandbox, (planner) => freshChihiroMazes(tests, planner))
      : undefined,
  readme(rubric: RouteRubric): string | undefined {
    const { routeSource, world, tests } = rubric;
    if (routeSource?.kind !== "legs" || (world !== "chihiro" && !tests.some(needsRoute))) return undefined;
    const end = world === "chihiro" ? "at the edge of the maze" : "where its next move would be blocked";
    const legs = routeSource.legs.map(({ name, repeat }, index) => `${index + 1}. ${name} (${repeat.join(", then ")})`);
    return `## The route\n\nEach leg ends ${end}, and may be empty.\n\n${legs.join("\n")}`;
  },
};

/** A reference solver may go round for ever in a maze that is not meant for it. It gets twice what it needs in the rubric's own. */
function mostTriesIn(maze: MazeFile, { tests }: RouteRubric): number {
  const perCell = tests.map(({ maze: own, route = [], blockedTries = [] }) =>
    own ? (route.length + blockedTries.length) / cellCountOf(own) : 0,
  );
  return Math.ceil(2 * Math.max(1, ...perCell) * cellCountOf(maze));
}

function hasRouteCheck({ mazeParts }: RouteRubric): boolean {
  return mazeParts.some(({ check }) => check.needsRoute);
}

/** The mazes that are made up here are Chihiro's, and a program is given nothing but their Maze. */
function hasTrialMazes(rubric: RouteRubric): boolean {
  return rubric.world === "chihiro" && rubric.access === "api" && !mazeTestsOf(rubric).some(hasOwnInput);
}

/** Feedback tries students on made-up mazes, which is fair only if the reference itself would pass there. */
async function referenceFaults(rubric: RouteRubric, sandbox: Sandbox): Promise<string[]> {
  if (rubric.routeSource?.kind !== "reference" || !hasTrialMazes(rubric)) return [];
  const options = { sandbox, maxSize: REFERENCE_SWEEP_MAX_SIZE, rectangles: hasRectangles(rubric) };
  const sweep = await sweepIfPossible(workOf(rubric.routeSource.program, rubric), rubric, options);
  const counterexample = "result" in sweep && sweep.result.counterexample;
  if (!counterexample) return [];
  const advice =
    'If Haku always stands in one place, say where with "hakuAt". If a check does not apply, leave it out.';
  return [
    `The reference solver fails the rubric's own checks on this maze:\n${counterexample.maze}${counterexample.findings[0]?.message}\n${advice}`,
  ];
}
