import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readTextFile } from "../../io/text.js";
import { InputError } from "../../text/errors.js";
import { jsonText } from "../../text/printable.js";
import { type ResultsFolder, STATE } from "./results-folder.js";

const STATE_VERSION = 2;

const inputsSchema = z.object({
  download: z.string().optional(),
  /** A shipped rubric's name, or a path. */
  rubric: z.string().optional(),
  gradebook: z.string().optional(),
  column: z.string().optional(),
  /** Scales the rubric's marks to the column's points. */
  scale: z.boolean().optional(),
  missing: z.enum(["skip", "zero"]).optional(),
  roster: z.string().optional(),
  adjustments: z.array(z.string()).readonly().optional(),
  dateOrder: z.enum(["dmy", "mdy"]).optional(),
});

export const INPUT_NAMES = inputsSchema.keyof().options;

const stateSchema = z.object({
  version: z.literal(STATE_VERSION),
  /** Whether feedback/ may hold the details of final tests. */
  revealed: z.boolean(),
  /** Whether gradebook.csv is ours. */
  hasGradebook: z.boolean(),
  /** Whether any work was a group's. */
  hasGroups: z.boolean().default(false),
  /** What the last run was graded from, with paths relative to the results folder. */
  inputs: inputsSchema,
  /** A digest of Moodle's worksheet, if that was the gradebook. */
  worksheet: z.string().optional(),
  /** The digest of each roster that was suggested, by its name. One that still has it may be written over. */
  suggestedRosters: z.record(z.string(), z.string()).default({}),
  /** For each adjustment's digest, the fingerprint of the work to which it was first applied. */
  firstSeen: z.record(z.string(), z.string()),
  /** The students who may have files here, as those are named. What else lies among them is the instructor's. */
  stems: z.array(z.string()).default([]),
});

/** Of its inputs, version 1 kept one file of adjustments. */
const firstVersionSchema = stateSchema
  .extend({ version: z.literal(1), inputs: inputsSchema.optional(), adjustmentsFile: z.string().optional() })
  .transform(({ adjustmentsFile: file, ...rest }): State => {
    return { ...rest, version: STATE_VERSION, inputs: { adjustments: file === undefined ? undefined : [file] } };
  });

export type StoredInputs = Readonly<z.infer<typeof inputsSchema>>;

/** What one run into a results folder leaves for the next. */
export type State = z.infer<typeof stateSchema>;

export function isResultsFolder(path: string): boolean {
  return existsSync(join(path, STATE));
}

export function readState(out: string): State {
  const file = join(out, STATE);
  if (!existsSync(file)) {
    const empty = { version: STATE_VERSION, revealed: true, hasGradebook: false, inputs: {}, firstSeen: {} };
    // Feedback of unknown origin might have been revealed.
    return stateSchema.parse(empty);
  }
  const text = readTextFile(file, 64 * 2 ** 20);
  try {
    return z.union([stateSchema, firstVersionSchema]).parse(JSON.parse(text));
  } catch {
    const remedy = "Delete it, and give the whole command again, with --adjustments and --roster if you used them.";
    throw new InputError(`this is damaged, or from a newer mazegrade. ${remedy}`, { file });
  }
}

export function writeState(folder: ResultsFolder, state: State): void {
  folder.write(STATE, jsonText(stateSchema.parse(state)), { durable: true });
}
