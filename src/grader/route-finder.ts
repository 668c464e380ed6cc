import { InputError } from "../io/input-error.js";
import { withFileName } from "../io/text.js";
import { followDirections, followLegs, type Route, routeToHaku } from "../maze-api/chihiro/route.js";
import type { Direction } from "../maze-api/position.js";
import type { MazeFile } from "../maze-api/trace.js";
import { walkOf } from "../maze-api/walk.js";
import { Sandbox } from "../sandbox/sandbox.js";
import { endingFinding } from "./findings/ending.js";
import { Recording } from "./recording.js";
import type { RouteSource, Rubric, Test } from "./rubric/rubric.js";

/** Works out the required route on a maze, from the rubric's legs or by running its reference solver. */
export class RouteFinder {
  readonly #rubric: Rubric;
  readonly #sandbox = new Sandbox();
  #reference: Recording | undefined;

  constructor(rubric: Rubric) {
    this.#rubric = rubric;
  }

  /** Throws an `InputError` for a maze that the route does not solve. */
  async addRoute(test: Test): Promise<Test> {
    const source = this.#rubric.routeSource;
    const { maze } = test;
    if (!maze || !test.parts.some(({ check }) => check.needsRoute)) return test;
    const file = test.mazePath ?? maze.name;
    // A handout has no reference solver, only the moves for its own mazes, which `run` must find too.
    const moves =
      test.moves ?? (source ? undefined : this.#rubric.tests.find((own) => own.maze?.text === maze.text)?.moves);
    if (moves) return { ...test, route: routeAlong(moves, maze, file) };
    if (!source) return test;
    if (source.kind === "reference") return { ...test, route: await this.#runReference(source, maze, file) };
    const route = withFileName(file, () =>
      routeToHaku(maze.text, (size, start) => followLegs(source.legs, size, start)),
    );
    return { ...test, route };
  }

  async close(): Promise<void> {
    this.#reference?.close();
    await this.#sandbox.close();
  }

  async #runReference(source: RouteSource & { kind: "reference" }, maze: MazeFile, file: string): Promise<Route> {
    const { limits, seed } = this.#rubric;
    this.#reference ??= new Recording(this.#sandbox, source.program);
    const [problem] = await this.#reference.problems();
    if (problem) {
      const line = problem.file === source.program.required[0].path ? problem.line : undefined;
      throw new InputError(`the reference solver does not compile: ${problem.message}`, { file: source.file, line });
    }
    const walk = walkOf({ ...(await this.#reference.run({ maze, input: "", seed, limits })), maze });
    if (walk.arrival === undefined && walk.trace.ending.kind !== "halted") {
      const failure = endingFinding(walk.trace, limits, source.program.language);
      if (failure) {
        const place = { file: source.file, line: failure.line };
        throw new InputError(`the reference solver fails on ${file}: ${failure.message}`, place);
      }
    }
    const directions = walk.moves.map(({ direction }) => direction);
    return routeAlong(directions, maze, file);
  }
}

function routeAlong(directions: readonly Direction[], maze: MazeFile, file: string): Route {
  return withFileName(file, () => routeToHaku(maze.text, (_size, start) => followDirections(directions, start)));
}
