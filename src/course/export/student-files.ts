import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import type { Graded } from "../../grader/grade-submission.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import type { StudentView } from "../../grader/student-view.js";
import { tokensOf } from "../../grader/syntax/tokens.js";
import { digestOf, safeFileName } from "../../io/digest.js";
import { buildInfo } from "../../io/package-paths.js";
import { WriteError } from "../../io/write-atomically.js";
import { languageOfFile } from "../../languages/languages.js";
import { htmlReport } from "../../reports/html.js";
import { textReport } from "../../reports/text.js";
import type { SourceFile } from "../../sandbox/program.js";
import { explainError } from "../../text/errors.js";
import { cached } from "../../text/maps.js";
import { printableLine } from "../../text/printable.js";
import { shortened } from "../../text/words.js";
import type { Concern } from "../concerns.js";
import { apiOf, passageHashes } from "../similarity/passages.js";
import { LockLostError, RECEIPTS, type ResultsFolder } from "./results-folder.js";

/** Says what a student's pages were made from, so that a regrade can leave them. It holds no marks. */
const receiptSchema = z.object({ madeFrom: z.string(), hashes: z.array(z.number()).optional() });
type Receipt = z.infer<typeof receiptSchema>;

const settingsDigests = new WeakMap<Rubric, string>();

export interface StudentViews {
  readonly graded: Graded;
  /** What the student may see. */
  readonly view: StudentView;
  readonly input?: string;
  /** The student's own code, as it was handed in. */
  readonly sources: readonly SourceFile[];
}

/** Writes one student's feedback, replays and sources, and gives the passages to compare, if those are wanted. */
export async function writeStudentFiles(
  { graded, view, input, sources }: StudentViews,
  { rubric, folder, similarity }: { rubric: Rubric; folder: ResultsFolder; similarity: boolean },
  guard: StudentGuard,
): Promise<Uint32Array> {
  const stem = safeFileName(graded.report.id);
  const heading = `${rubric.title}: ${printableLine(graded.report.name)}`;
  folder.write(`feedback/${stem}.txt`, `${heading}\n\n${textReport(view.report)}`);
  for (const { path, text } of sources) folder.write(`sources/${stem}/${path}`, text);

  const shown = [
    graded.report,
    view.report,
    [...view.traces.keys()],
    graded.work.sources,
    input,
    graded.report.fix && sources,
  ];
  const settings = { ...rubric, deadline: null, source: null, catalogue: null };
  const madeFrom = digestOf([cached(settingsDigests, rubric, () => digestOf([buildInfo(), settings])), shown]);
  const receiptPath = `${RECEIPTS}/${stem}.json`;
  const old = view.usedSandbox ? undefined : readReceipt(join(folder.root, receiptPath), madeFrom);
  // A run that is killed between the pages and their receipt must not leave the old receipt to vouch for them.
  if (!old) folder.remove(receiptPath);
  for (const [path, content] of [
    [`feedback/${stem}.html`, view],
    [`replays/${stem}.html`, graded],
  ] as const) {
    if (old && folder.keep(path)) continue;
    await guard.attempt(`The page ${path}`, () => folder.write(path, htmlReport(content, rubric)));
  }
  const compare = async (): Promise<number[]> => {
    // The comparison passes over a file that cannot be parsed, so such files are named first.
    for (const file of sources) {
      const { syntax } = languageOfFile(file.path) ?? {};
      await guard.attempt(
        `For similarity, ${file.path}`,
        () => syntax && tokensOf(file, syntax, syntax.queries.declarations),
      );
    }
    return [...(await passageHashes(sources, apiOf(rubric)))];
  };
  const hashes = old?.hashes ?? (similarity ? await guard.attempt("For similarity, the work", compare) : undefined);
  // Without a receipt, the next run tries again and says so again.
  if (guard.concerns.length > 0) folder.remove(receiptPath);
  else folder.write(receiptPath, JSON.stringify({ madeFrom, hashes } satisfies Receipt));
  return Uint32Array.from(hashes ?? []);
}

function readReceipt(file: string, madeFrom: string): Receipt | undefined {
  try {
    const receipt = receiptSchema.parse(JSON.parse(readFileSync(file, "utf8")));
    return receipt.madeFrom === madeFrom ? receipt : undefined;
  } catch {
    return undefined;
  }
}

/** These are about the results folder, so going on to the next student could not help. */
export function endsTheBatch(error: unknown): boolean {
  return error instanceof WriteError || error instanceof LockLostError;
}

/** Runs the steps for one student that no mark rests on. One that fails is left out, and listed for the instructor. */
export class StudentGuard {
  readonly concerns: Concern[] = [];

  /** `what` is what the step makes, as the start of a sentence. */
  async attempt<Result>(what: string, step: () => Result | Promise<Result>): Promise<Result | undefined> {
    try {
      return await step();
    } catch (error) {
      if (endsTheBatch(error)) throw error;
      this.concerns.push({
        kind: "step-failed",
        detail: `${what} is left out: ${shortened(explainError(error), 200)}`,
      });
      return undefined;
    }
  }
}
