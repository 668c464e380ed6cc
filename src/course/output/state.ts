import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { InputError } from "../../io/input-error.js";
import { readTextFile } from "../../io/text.js";
import { jsonText } from "../../reports/json.js";
import { type ResultsFolder, STATE } from "./results-folder.js";

const STATE_VERSION = 1;

const stateSchema = z.object({
  version: z.literal(STATE_VERSION),
  /** Whether feedback/ may hold the details of final tests. */
  revealed: z.boolean(),
  /** Whether gradebook.csv is ours. */
  hasGradebook: z.boolean(),
  /** The last `--adjustments`, relative to the results folder. */
  adjustmentsFile: z.string().optional(),
  /** For each adjustment's digest, the fingerprint of the work to which it was first applied. */
  firstSeen: z.record(z.string(), z.string()),
  /** The students who may have files here, as those are named. What else lies among them is the instructor's. */
  stems: z.array(z.string()).default([]),
});

/** What one run into a results folder leaves for the next. */
export type State = z.infer<typeof stateSchema>;

export function readState(out: string): State {
  const file = join(out, STATE);
  // Feedback of unknown origin might have been revealed.
  if (!existsSync(file))
    return { version: STATE_VERSION, revealed: true, hasGradebook: false, firstSeen: {}, stems: [] };
  const text = readTextFile(file, 64 * 2 ** 20);
  try {
    return stateSchema.parse(JSON.parse(text));
  } catch {
    const cause = "this is damaged, or from a newer mazegrade. Delete it, and give --adjustments again if you used it.";
    throw new InputError(cause, { file });
  }
}

export function writeState(folder: ResultsFolder, state: State): void {
  folder.write(STATE, jsonText(stateSchema.parse(state)), { durable: true });
}
