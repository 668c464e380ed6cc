import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { gradeSubmission } from "../grader/grade-submission.js";
import { redact } from "../grader/redact.js";
import { REPORT_VERSION, type Report } from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import { RunStore } from "../grader/run-store.js";
import { lockFolder } from "../io/folder-lock.js";
import { printableLine } from "../io/printable.js";
import { safeFileName } from "../io/safe-name.js";
import { TEMPORARY_PREFIX, writeAtomically } from "../io/write-atomically.js";
import { gradesCsv } from "../reports/grades-csv.js";
import { jsonText } from "../reports/json.js";
import { textReport } from "../reports/text.js";
import type { LanguageName } from "../sandbox/program.js";
import type { Isolation } from "../sandbox/runtime.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import type { Intake } from "./intake.js";

export interface ClassOptions {
  readonly out: string;
  readonly sandbox: Sandbox;
  readonly jobs: number;
  /** Shows students the details of the final tests too. */
  readonly reveal: boolean;
  onGraded?(report: Report): void;
}

export interface ClassResults {
  readonly version: typeof REPORT_VERSION;
  readonly rubric: string;
  /** Which layers held, for each language that was handed in. */
  readonly isolation: Partial<Record<LanguageName, Isolation>>;
  readonly unplaced: readonly string[];
  readonly submissions: readonly Report[];
}

export interface ClassOutcome {
  readonly results: ClassResults;
  /** How many submissions needed no new run. */
  readonly reused: number;
  readonly warnings: readonly string[];
}

/** Grades a class on all tests, and writes the results folder. */
export async function gradeClass(intake: Intake, rubric: Rubric, options: ClassOptions): Promise<ClassOutcome> {
  const { out, sandbox } = options;
  const release = lockFolder(out);
  try {
    const store = new RunStore(join(out, ".runs"));
    const feedback = join(out, "feedback");
    const languages = new Set<LanguageName>();
    let reused = 0;
    const limit = pLimit(options.jobs);
    const reports = await limit.map(intake.submissions, async (submission) => {
      try {
        const graded = await gradeSubmission(submission, rubric, { sandbox, store, final: true });
        const { report } = options.reveal ? graded : redact(graded);
        const name = `${safeFileName(report.id)}.txt`;
        writeAtomically(
          join(feedback, name),
          `${rubric.title}: ${printableLine(report.name)}\n\n${textReport(report)}`,
        );
        if (graded.work.program) languages.add(graded.work.program.language);
        if (graded.work.program && !graded.usedSandbox && report.status !== "error") reused++;
        options.onGraded?.(graded.report);
        return graded.report;
      } catch (error) {
        limit.clearQueue();
        throw error;
      }
    });
    const isolation = await isolationOf(languages, sandbox);
    const results: ClassResults = {
      version: REPORT_VERSION,
      rubric: rubric.title,
      isolation,
      unplaced: intake.unplaced,
      submissions: reports,
    };
    writeAtomically(
      join(out, "grades.csv"),
      gradesCsv(
        reports,
        rubric.tests.map(({ id }) => id),
      ),
    );
    writeAtomically(join(out, "results.json"), jsonText(results), { durable: true });
    for (const folder of [out, feedback, join(out, ".runs")]) removeLeftovers(folder);
    const warnings = Object.values(isolation).flatMap(({ warning }) => warning ?? []);
    if (store.failure)
      warnings.push(`${store.failure.message} The marks stand, but those programs will run again next time.`);
    return { results, reused, warnings };
  } finally {
    release();
  }
}

async function isolationOf(languages: ReadonlySet<LanguageName>, sandbox: Sandbox): Promise<ClassResults["isolation"]> {
  const isolation: ClassResults["isolation"] = {};
  for (const language of [...languages].sort()) {
    // Where the runtime cannot start, nothing ran, and each report already says why.
    const found = await sandbox.isolation(language).catch(() => undefined);
    if (found) isolation[language] = found;
  }
  return isolation;
}

/** A run that was killed can leave half a file behind. */
function removeLeftovers(folder: string): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (name.startsWith(TEMPORARY_PREFIX)) rmSync(join(folder, name), { force: true });
  }
}
