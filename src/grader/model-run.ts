// `verify` and `new` try the usual mistakes with models: functions of ours that play a student's program in no sandbox.
import type { Value } from "../maze-api/api.js";
import { type Walk, walkOf } from "../maze-api/replay.js";
import type { Ending, MazeFile } from "../maze-api/trace.js";
import { worldOf } from "../maze-api/worlds.js";
import type { Limits } from "../sandbox/limits.js";
import { NO_SITE } from "../sandbox/protocol.js";
import { Referee } from "../sandbox/referee.js";
import { languageNamed } from "./language.js";
import type { Rubric, Test } from "./rubric/rubric.js";

/** One run of a model before the real referee. */
export class ModelRun {
  readonly #maze: MazeFile;
  readonly #methods: readonly string[];
  readonly #referee: Referee;

  constructor(maze: MazeFile, limits: Limits) {
    // A model knows the world's own methods, whatever the course calls them or offers.
    this.#maze = { ...maze, aliases: undefined, methods: undefined };
    this.#methods = worldOf(this.#maze).api.map(({ name }) => name);
    this.#referee = new Referee({ maze: this.#maze, input: "", seed: 0, limits }, []);
  }

  get isOver(): boolean {
    return this.#referee.isOver;
  }

  /** Calls a method that takes no arguments. Once the run is over, this does nothing. */
  call(method: string): Value | undefined {
    return this.#referee.hear([this.#methods.indexOf(method), NO_SITE]);
  }

  /** Ends the run, unless it is over already. */
  end(ending: Ending = { kind: "returned" }): void {
    this.#referee.end(ending);
  }

  /** Gives the moves of a run that is over. */
  walk(): Walk {
    return walkOf({ ...this.#referee.trace(), maze: this.#maze });
  }
}

/** Judges by the test's own checks, so that a rubric is not asked to catch what it allows. */
export function losesMarks(walk: Walk, test: Test, rubric: Rubric): boolean {
  const language = languageNamed(rubric.languages[0], rubric.catalogue);
  const facts = { walk, test, limits: test.limits ?? rubric.limits, language };
  return test.parts.some(({ check, options }) => (check.judgeWalk?.(facts, options).share ?? 1) < 1);
}
