import type * as z from "zod";
import type { Leeway } from "../maze-api/family.js";
import type { Random } from "../maze-api/random.js";
import type { SourceFile } from "../sandbox/program.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import type { Check } from "./checks/check.js";
import type { Language } from "./language.js";
import type { MazeTest, Rubric, Test } from "./rubric/rubric.js";
import type { RubricKeys } from "./rubric/schema.js";
import type { TrialRules } from "./trial-mazes.js";
import type { UsualMistake } from "./usual-mistakes.js";
import type { Verification } from "./verify.js";

/** All that the grader is told of languages and assignments. It knows none by name. */
export interface Catalogue {
  readonly languages: readonly Language[];
  /** The titles of languages that are not taken, by the endings of their files. */
  readonly otherLanguages: Readonly<Record<string, string>>;
  readonly assignments: readonly Assignment[];
  /** The shipped rubric that a message may give as an example. */
  readonly usualRubric: string;
}

/** One kind of task. Only `checks` is needed. Each method is called for every rubric, and passes over another kind's. */
export interface Assignment {
  readonly checks: readonly Check[];
  /** Keys of its own, for a rubric and for each of its tests. */
  readonly keys?: z.ZodRawShape;
  readonly testKeys?: z.ZodRawShape;
  /** Two of its keys of which a rubric gives one, and so drops the other from the rubric that it extends. */
  readonly alternatives?: readonly [string, string];
  /** Checks those of its keys that say how a maze is to be read. */
  beforeMazes?(source: Rubric["source"]): void;
  /** Checks its keys, and adds what they say to the rubric. */
  read?(rubric: Rubric): Rubric;
  /** Adds to the tests what may take a run to work out. A maze that is unfit for a test is an `InputError`. */
  prepare?(tests: readonly Test[], rubric: Rubric, sandbox: Sandbox): Promise<Test[]>;
  /** For the mazes that `sweep` and `verify` make up. */
  trials?(rubric: Rubric, sandbox: Sandbox, leeway: Leeway): TrialRules | undefined;
  whyNoTrials?(rubric: Rubric, audience: Audience): string | undefined;
  /** For `verify`, which plays them in the rubric's mazes. */
  usualMistakes?(rubric: Rubric): readonly UsualMistake[];
  /** For `verify`: whatever else makes the rubric unfair, and the mistakes that it has tried by itself. */
  verify?(rubric: Rubric, sandbox: Sandbox): Promise<Partial<Pick<Verification, "mistakes" | "problems">>>;
  /** For `new`, where the world's own `makeLike` will not do: the text of a maze for each test. */
  freshMazes?(tests: readonly MazeToReplace[], rubric: Rubric, sandbox: Sandbox): Promise<string[]> | undefined;
  /** Mends its keys in a copy of the rubric. `addFile` puts a file beside the copy, and gives its path. */
  copyKeys?(
    keys: RubricKeys,
    rubric: Rubric,
    audience: Audience,
    addFile: (folder: string, file: SourceFile) => string,
  ): RubricKeys;
  /** A section for a handout's README. */
  readme?(rubric: Rubric): string | undefined;
}

export type Audience = "students" | "staff";

export interface MazeToReplace {
  readonly test: MazeTest;
  readonly random: Random;
}
