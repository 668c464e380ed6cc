import { makeChihiroMaze, printChihiroMaze } from "../maze-api/chihiro/maze.js";
import { followDirections, followLegs, type Route } from "../maze-api/chihiro/route.js";
import { cellIndex, cellsOf, isInside, type Position, type Size } from "../maze-api/position.js";
import type { MazeFile } from "../maze-api/trace.js";
import { walkOf } from "../maze-api/walk.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { Recording } from "./recording.js";
import type { Rubric } from "./rubric/rubric.js";

/** A class asks for the same routes again and again, and a reference solver has to be run for each. */
const referenceRoutes = new WeakMap<Rubric, Map<string, Route>>();

/** Works out the whole of a rubric's route on an empty maze, as it would go if Haku were never met. */
export class RoutePlanner {
  readonly rubric: Rubric;
  readonly #reference: Recording | undefined;

  constructor(rubric: Rubric, sandbox: Sandbox) {
    const source = rubric.routeSource;
    this.rubric = rubric;
    this.#reference = source?.kind === "reference" ? new Recording(sandbox, source.program) : undefined;
  }

  async plan(size: Size, start: Position): Promise<Route> {
    const source = this.rubric.routeSource;
    if (source?.kind === "legs") return followLegs(source.legs, size, start);
    if (!this.#reference) throw new Error("This rubric has no route");
    const known = referenceRoutes.get(this.rubric) ?? new Map<string, Route>();
    referenceRoutes.set(this.rubric, known);
    const key = [size.width, size.height, start.row, start.column].join();
    const route = known.get(key) ?? (await this.#explore(this.#reference, size, start));
    known.set(key, route);
    return route;
  }

  /** The one cell that the rubric allows Haku, if it names one. */
  fixedHaku({ width, height }: Size): Position | undefined {
    const { hakuAt } = this.rubric;
    const within = (index: number, length: number): number => (index < 0 ? length + index : index);
    return hakuAt && { row: within(hakuAt.row, height), column: within(hakuAt.column, width) };
  }

  close(): void {
    this.#reference?.close();
  }

  /** A solver learns of Haku only by standing on him, so he is moved out of its way until it no longer finds him. */
  async #explore(reference: Recording, size: Size, start: Position): Promise<Route> {
    const { limits, seed } = this.rubric;
    const seen = new Set([cellIndex(start, size)]);
    let route: Route = [];
    const fixed = this.fixedHaku(size);
    for (const haku of fixed ? [fixed].filter((cell) => isInside(cell, size)) : fromTheMiddle(size)) {
      if (seen.has(cellIndex(haku, size))) continue;
      const maze = emptyMaze(size, start, haku);
      const { moves, arrival } = walkOf({ ...(await reference.run({ maze, input: "", seed, limits })), maze });
      const made = moves.slice(0, arrival).filter(({ halt }) => !halt);
      route = followDirections(
        made.map(({ direction }) => direction),
        start,
      );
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
