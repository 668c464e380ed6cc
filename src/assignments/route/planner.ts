import { endingFinding } from "../../grader/findings/failure.js";
import { languageNamed } from "../../grader/language.js";
import { ProgramRunner } from "../../grader/program-runner.js";
import { type MazeTest, type Rubric, type Test, testOnMaze } from "../../grader/rubric/rubric.js";
import { requestFor, walkIn } from "../../grader/test-run.js";
import { makeChihiroMaze, printChihiroMaze, routeToHaku } from "../../maze-api/chihiro/maze.js";
import { cellIndex, cellsOf, isInside, type Position, placeIn, type Size } from "../../maze-api/position.js";
import { movesMade, type Walk } from "../../maze-api/replay.js";
import { directionsOf, followDirections, followLegs, type Route } from "../../maze-api/route.js";
import type { MazeFile } from "../../maze-api/trace.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { InputError, withFileName } from "../../text/errors.js";
import { cached } from "../../text/maps.js";
import { routeThrough } from "./route-through.js";
import { needsRoute, type RouteRubric, type RouteSource, type RouteTest } from "./rubric-keys.js";

/** A class asks for the same routes again and again, and a reference solver has to be run for each. */
const referenceRoutes = new WeakMap<Rubric, Map<string, Route>>();

/** Works out a rubric's route, from its legs or by running its reference solver. */
export class RoutePlanner {
  readonly rubric: RouteRubric;
  readonly #reference: ProgramRunner | undefined;

  constructor(rubric: RouteRubric, sandbox: Sandbox) {
    const source = rubric.routeSource;
    this.rubric = rubric;
    if (source?.kind !== "reference") return;
    this.#reference = new ProgramRunner(source.program, languageNamed(source.program.language, rubric.catalogue), {
      sandbox,
    });
  }

  static async during<Result>(
    rubric: Rubric,
    sandbox: Sandbox,
    use: (planner: RoutePlanner) => Promise<Result>,
  ): Promise<Result> {
    const planner = new RoutePlanner(rubric, sandbox);
    return use(planner).finally(() => planner.close());
  }

  /** Throws an `InputError` for a maze that the route does not solve. */
  async addRoute(test: RouteTest): Promise<RouteTest> {
    const { routeSource: source, tests } = this.rubric;
    const { maze } = test;
    if (!maze || !needsRoute(test)) return test;
    const along = (plan: Parameters<typeof routeThrough>[1]): Test => {
      // Chihiro's legs end only at the edge, and Yubaba on one of them is a fault of the maze.
      const unhindered = (size: Size, start: Position): Route =>
        "legs" in plan ? followLegs(plan.legs, size, start) : followDirections(plan.moves, start);
      const route =
        maze.world === "chihiro"
          ? withFileName(test.mazePath ?? maze.name, () => routeToHaku(maze.text, unhindered))
          : routeThrough({ ...test, maze }, plan);
      return { ...test, route };
    };
    if (source?.kind === "legs" && !test.moves) return along(source);
    if (source?.kind === "reference" && !test.moves) {
      const walk = await this.#referenceWalk(source, { ...test, maze });
      const blocked = walk.moves.filter(({ outcome }) => outcome === "blocked");
      const blockedTries = blocked.map(({ number, direction }, earlier) => ({
        before: number - 1 - earlier,
        direction,
      }));
      return { ...along({ moves: directionsOf(movesMade(walk)) }), blockedTries };
    }
    // A handout has no reference solver, only the moves for its own mazes, which `run` must find too.
    const moves = test.moves ?? tests.find((own) => own.maze?.text === maze.text)?.moves;
    return moves ? along({ moves }) : test;
  }

  /** The whole route on an empty maze, as it would go if Haku were never met. */
  async plan(size: Size, start: Position): Promise<Route> {
    const source = this.rubric.routeSource;
    if (source?.kind === "legs") return followLegs(source.legs, size, start);
    const known = cached(referenceRoutes, this.rubric, () => new Map<string, Route>());
    const key = [size.width, size.height, start.row, start.column].join();
    const route = known.get(key) ?? (await this.#explore(size, start));
    known.set(key, route);
    return route;
  }

  /** The one cell that the rubric allows Haku, if it names one. */
  fixedHaku(size: Size): Position | undefined {
    return this.rubric.hakuAt && placeIn(this.rubric.hakuAt, size);
  }

  close(): void {
    this.#reference?.close();
  }

  async #walk(test: MazeTest): Promise<Walk> {
    if (!this.#reference) throw new Error("This rubric has no route");
    return walkIn(await this.#reference.run(requestFor(test, this.rubric)), test, this.rubric).walk;
  }

  async #referenceWalk({ file, program }: RouteSource & { kind: "reference" }, test: MazeTest): Promise<Walk> {
    const [problem] = (await this.#reference?.problems()) ?? [];
    if (problem) {
      const line = problem.file === program.required[0].path ? problem.line : undefined;
      throw new InputError(`the reference solver does not compile: ${problem.message}`, { file, line });
    }
    const walk = await this.#walk(test);
    const { trace, arrival } = walk;
    const failure = endingFinding(
      trace,
      test.limits ?? this.rubric.limits,
      languageNamed(program.language, this.rubric.catalogue),
    );
    if (failure && arrival === undefined && trace.ending.kind !== "halted")
      throw new InputError(`the reference solver fails on ${test.mazePath ?? test.maze.name}: ${failure.message}`, {
        file,
        line: failure.line,
      });
    return walk;
  }

  /** A solver learns of Haku only by standing on him, so he is moved out of its way until it no longer finds him. */
  async #explore(size: Size, start: Position): Promise<Route> {
    const seen = new Set([cellIndex(start, size)]);
    let route: Route = [];
    const fixed = this.fixedHaku(size);
    for (const haku of fixed ? [fixed].filter((cell) => isInside(cell, size)) : fromTheMiddle(size)) {
      if (seen.has(cellIndex(haku, size))) continue;
      const { moves, arrival } = await this.#walk(testOnMaze(this.rubric, emptyMaze(size, start, haku)));
      const made = moves.slice(0, arrival).filter(({ halt }) => !halt);
      route = followDirections(directionsOf(made), start);
      if (arrival === undefined) break;
      for (const { to } of route) seen.add(cellIndex(to, size));
    }
    return route;
  }
}

/** A maze with no Yubaba. She is never on the route, so she could only catch a move that is wrong already. */
export function emptyMaze(size: Size, start: Position, haku: Position): MazeFile {
  return { world: "chihiro", name: "trial.txt", text: printChihiroMaze(makeChihiroMaze(size, start, haku, [])) };
}

function fromTheMiddle(size: Size): Position[] {
  const distance = ({ row, column }: Position): number =>
    Math.abs(2 * row + 1 - size.height) + Math.abs(2 * column + 1 - size.width);
  return cellsOf(size).sort((first, second) => distance(first) - distance(second));
}
