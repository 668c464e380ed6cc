import { MOVE_METHODS } from "../../maze-api/api.js";
import { chihiro } from "../../maze-api/chihiro/world.js";
import { type Direction, neighbour, OPPOSITE, type Position, type Size } from "../../maze-api/position.js";
import type { MazeFile, MazeTrace } from "../../maze-api/trace.js";
import { openMaze } from "../../maze-api/worlds.js";
import type { Limits } from "../../sandbox/limits.js";
import { NO_SITE } from "../../sandbox/protocol.js";
import { Referee } from "../../sandbox/referee.js";
import type { Mistake, Slip } from "./mistakes.js";
import type { Stretch } from "./stretches.js";

/** Plays a student who writes a loop for each stretch and makes one mistake, before the real referee. */
export function runWithMistake(
  maze: MazeFile,
  stretches: readonly Stretch[],
  mistake: Mistake,
  limits: Limits,
): MazeTrace {
  const model = new Model(maze, limits);
  for (const stretch of stretches) model.loop(stretch, stretch.name === mistake.stretch ? mistake.slip : undefined);
  return { ...model.finish(), maze };
}

class Model {
  readonly #referee: Referee;
  readonly #size: Size;
  #position: Position;

  constructor(maze: MazeFile, limits: Limits) {
    const { world, start } = openMaze(maze);
    this.#referee = new Referee({ maze, input: "", seed: 0, limits }, []);
    this.#size = world.scene(start);
    this.#position = world.position(start);
  }

  loop(stretch: Stretch, slip: Slip | undefined): void {
    const { repeat } = stretch;
    const order =
      slip?.kind !== "swapped" ? repeat : repeat.length > 1 ? repeat.toReversed() : repeat.map((way) => OPPOSITE[way]);
    const count = this.#countMoves(stretch, slip);
    for (let made = 0; made < count && !this.#referee.isOver; made++) {
      const step = made % repeat.length;
      const direction = order[step] ?? "left";
      this.#call(MOVE_METHODS[direction]);
      this.#position = neighbour(this.#position, direction);
      const slipHere = slip && "step" in slip && slip.step === step ? slip.kind : undefined;
      const isDone = slipHere !== "not-asked" && this.#call("isDone") === true;
      if (isDone && slipHere !== "answer-ignored") this.finish();
    }
  }

  finish(): Omit<MazeTrace, "maze"> {
    this.#referee.end({ kind: "returned" });
    return this.#referee.trace();
  }

  #countMoves({ repeat, moves }: Stretch, slip: Slip | undefined): number {
    const believed = slip?.kind === "fixed-size" ? { width: slip.size, height: slip.size } : this.#size;
    const right = moves ?? this.#movesToEdge(repeat, believed);
    switch (slip?.kind) {
      case "skipped":
        return 0;
      case "one-short":
        return Math.max(0, right - repeat.length);
      case "one-too-far":
        return right + repeat.length;
      case "moves-before-test":
        return Math.max(right, repeat.length);
      default:
        return right;
    }
  }

  /** As a loop's test would, each move looks only at the edge ahead of it. */
  #movesToEdge(repeat: readonly Direction[], { width, height }: Size): number {
    let position = this.#position;
    for (let count = 0; ; count++) {
      const direction = repeat[count % repeat.length] ?? "left";
      position = neighbour(position, direction);
      const { row, column } = position;
      if ({ left: column < 0, up: row < 0, right: column >= width, down: row >= height }[direction]) return count;
    }
  }

  #call(method: string): unknown {
    return this.#referee.exchange([[chihiro.api.findIndex(({ name }) => name === method), NO_SITE]])?.[0];
  }
}
