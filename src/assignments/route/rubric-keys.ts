import * as z from "zod";
import type { Audience } from "../../grader/assignment.js";
import type { Rubric, Test } from "../../grader/rubric/rubric.js";
import type { RubricKeys } from "../../grader/rubric/schema.js";
import { withProvided } from "../../grader/submission/provided.js";
import { DIRECTIONS, type Direction, directionsFrom, lettersOf, type Position } from "../../maze-api/position.js";
import { directionsOf, isEndless, type Leg } from "../../maze-api/route.js";
import type { Program, SourceFile } from "../../sandbox/program.js";
import { stemOf } from "../../text/paths.js";
import { strict } from "../../text/schema.js";
import { followsRoute } from "./checks.js";

export type RouteSource =
  | { readonly kind: "legs"; readonly legs: readonly Leg[] }
  | { readonly kind: "reference"; readonly file: string; readonly program: Program };

export interface RouteTest extends Test {
  /** Given where the rubric spells this maze's route out. */
  readonly moves?: readonly Direction[];
  /** Where the reference solver was blocked, each before the move of the route that has this index. */
  readonly blockedTries?: readonly { readonly before: number; readonly direction: Direction }[];
}

export interface RouteRubric extends Rubric {
  /** Where Haku stands in every maze of the assignment. Negative numbers count from the end. */
  readonly hakuAt?: Position;
  readonly routeSource?: RouteSource;
  readonly tests: readonly RouteTest[];
}

const text = z.string().min(1).max(500);

const directions = z.array(z.enum(DIRECTIONS)).min(1).max(100);
const repeat = directions.refine(
  (moves) => !isEndless(moves),
  "leads back to where it began, so the leg would never end",
);
const leg = strict({ name: text, repeat });
const letters = z.string().regex(/^[LRUD]+$/, "must be the letters L, R, U and D");

/** @internal */
export const ROUTE_KEYS = {
  route: z
    .array(leg)
    .min(1)
    .max(100)
    .describe("Each leg repeats its moves until the next would leave the maze, or be blocked."),
  reference: text.describe("A solver whose moves are the route."),
  hakuAt: strict({ row: z.int(), column: z.int() }).describe(
    "Where Haku always stands, if he does. -1 is the last row or column.",
  ),
};

/** @internal */
export const ROUTE_TEST_KEYS = { moves: letters.optional().describe("This maze's route, in place of the rubric's.") };

type RouteKeys = RubricKeys & Partial<z.infer<z.ZodObject<typeof ROUTE_KEYS>>> & { tests?: { moves?: string }[] };

export function needsRoute({ parts, unsolvable }: Test): boolean {
  return !unsolvable && parts.some(({ check }) => check.needsRoute);
}

export function readRouteKeys(rubric: Rubric): RouteRubric {
  const { source, world } = rubric;
  const { route, reference, hakuAt, tests: given }: RouteKeys = source.keys;
  if ((route || reference) && !world) throw source.error([route ? "route" : "reference"], 'a route needs a "world"');
  const tests = rubric.tests.map((test, index): RouteTest => {
    const spelt = given?.[index]?.moves;
    if (needsRoute(test) && !route && !reference && !spelt) {
      const cause = `has the check ${followsRoute.name}, so the rubric needs a "route" or a "reference"`;
      throw source.error(["tests", index], `the test "${test.id}" ${cause}`);
    }
    if (spelt && world !== "chihiro" && !needsRoute(test)) {
      const cause = `"moves" gives a route, which only ${followsRoute.name} looks at. Nothing would check it, so remove it.`;
      throw source.error(["tests", index, "moves"], cause);
    }
    return { ...test, moves: spelt ? directionsFrom(spelt) : undefined };
  });
  const file = reference && source.existingFile(["reference"], reference);
  const program = file ? withProvided(source.files.readSolver(file, rubric.programSettings), rubric) : undefined;
  if (program && rubric.main !== undefined && !program.main) {
    throw source.error(
      ["reference"],
      `"main" is ${rubric.main}, and there is none in the language of the reference solver`,
    );
  }
  const routeSource: RouteSource | undefined =
    file && program ? { kind: "reference", file, program } : route && { kind: "legs", legs: route };
  return { ...rubric, hakuAt, routeSource, tests };
}

/**
 * Students get no reference solver, but its moves on their own mazes. Staff get a copy of it.
 * @internal
 */
export function copyRouteKeys(
  keys: RouteKeys,
  rubric: RouteRubric,
  audience: Audience,
  addFile: (folder: string, file: SourceFile) => string,
): RouteKeys {
  const program = rubric.routeSource?.kind === "reference" ? rubric.routeSource.program : undefined;
  const tests = keys.tests?.map((given) => {
    const test = rubric.tests.find(({ id }) => id === String(given.id));
    // A test whose maze is new has lost its moves.
    const moves = program && audience === "students" && test?.route ? directionsOf(test.route) : test?.moves;
    return { ...given, moves: moves && lettersOf(moves) };
  });
  const copied = program && audience === "staff" ? usedBy([...program.required, ...program.others]) : [];
  return { ...keys, tests, reference: copied.map((file) => addFile("reference", file))[0] };
}

/** A lone solver comes with all its neighbours. Only those that it names, directly or not, are worth copying. */
function usedBy(files: readonly SourceFile[]): SourceFile[] {
  const used = files.slice(0, 1);
  const nameOf = ({ path }: SourceFile): string => stemOf(path.replace(/\/index(?=\.\w+$)/, ""));
  for (const user of used)
    used.push(...files.filter((file) => !used.includes(file) && user.text.includes(nameOf(file))));
  return used;
}
