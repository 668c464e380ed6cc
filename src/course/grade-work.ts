import { structuredPatch } from "diff";
import type { Decision } from "../grader/final-report.js";
import { isMistake } from "../grader/findings/finding.js";
import { type Graded, gradeSubmission } from "../grader/grade-submission.js";
import type { GradingTools } from "../grader/program-runner.js";
import type { Fix, Report } from "../grader/report.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import type { Contents } from "../grader/submission/submission.js";
import type { Choices, Work } from "../grader/submission/work.js";
import { digestOf } from "../io/digest.js";
import type { SourceFile } from "../sandbox/program.js";
import { printable } from "../text/printable.js";
import { shortened } from "../text/words.js";
import type { Subject } from "./decisions/standing.js";

const MAX_DIFF_LINES = 400;
const MAX_LINE_LENGTH = 300;
/** Finding a difference takes time by the square of its size. */
const MAX_EDITS = 2000;

/** The decisions that change what is run, and not only what it earns. Its digest is stored, so its keys must stay. */
export interface RunTerms {
  readonly picked: readonly (readonly [required: string, path: string])[];
  readonly forgivesName: boolean;
  readonly input?: string;
  readonly fixed?: readonly SourceFile[];
}

export function runTermsOf(decisions: readonly Decision[]): RunTerms {
  return {
    picked: decisions.flatMap((one) => (one.kind === "file" ? [[one.required, one.path] as const] : [])).sort(),
    forgivesName: decisions.some(({ kind }) => kind === "waiver"),
    input: decisions.find((one) => one.kind === "input")?.text,
    fixed: decisions.find((one) => one.kind === "fix")?.files,
  };
}

export function choicesOf({ picked, forgivesName, fixed }: RunTerms): Choices {
  return { picked: new Map(picked), forgivesName, fixed };
}

export interface GradedWork extends Graded {
  readonly rawReport: Report;
  /** Without any fix. */
  readonly original: Graded;
}

/** Grades one handed-in work once for each set of terms, however many members its group has. */
export class WorkGrader {
  readonly #contents: Promise<Contents>;
  readonly #rubric: Rubric;
  readonly #tools: GradingTools;
  readonly #done = new Map<string, Graded>();

  constructor(read: () => Promise<Contents>, rubric: Rubric, { sandbox, store }: GradingTools) {
    this.#contents = Promise.resolve().then(read);
    this.#rubric = rubric;
    this.#tools = { sandbox, store };
  }

  /** Nothing where it cannot be read, which its report then says. */
  contents(): Promise<Contents | undefined> {
    return this.#contents.catch(() => undefined);
  }

  async graded(terms: RunTerms): Promise<GradedWork> {
    const original = await this.#once({ ...terms, fixed: undefined });
    if (!terms.fixed) return { ...original, rawReport: original.rawReport ?? original.report, original };
    const fixed = await this.#once(terms);
    const rawReport = { ...(fixed.rawReport ?? fixed.report), fix: fixOf(original, terms.fixed) };
    return { ...fixed, rawReport, original, usedSandbox: fixed.usedSandbox || original.usedSandbox };
  }

  async #once(terms: RunTerms): Promise<Graded> {
    const submission = { id: "", name: "", input: terms.input, read: (): Promise<Contents> => this.#contents };
    const options = { ...this.#tools, final: true, choices: choicesOf(terms) };
    const key = digestOf(terms);
    const graded = this.#done.get(key) ?? (await gradeSubmission(submission, this.#rubric, options));
    this.#done.set(key, graded);
    return graded;
  }
}

/** A digest of all that was handed in. It depends on no rubric and no decision, so only the student can change it. */
export function handedInOf({ files, refusal }: Contents): Subject["handedIn"] {
  const texts = files.map(({ path, text, bytes }) => (text === undefined ? `${path} ${bytes}` : digestOf(text))).sort();
  const paths = files.flatMap(({ path, text }) => (text === undefined ? [] : path));
  return { digest: `h${digestOf([texts, refusal]).slice(0, 10)}`, paths };
}

export function sourceDigestsOf({ sources }: Pick<Work, "sources">): Record<string, string> {
  return Object.fromEntries(sources.map(({ path, text }) => [path, digestOf(text).slice(0, 12)]));
}

function fixOf({ report, rawReport = report, work }: Graded, fixed: readonly SourceFile[]): Fix {
  const lines = fixed.flatMap(({ path, text }) => {
    const before = work.sources.find((file) => file.path === path)?.text ?? "";
    const patch = structuredPatch(path, path, before, text, "", "", { context: 2, maxEditLength: MAX_EDITS });
    if (!patch) return [`@@ ${path} differs in too many lines to show them`];
    return patch.hunks.flatMap(({ oldStart, lines }) => [
      `@@ ${path}, from line ${oldStart}`,
      ...lines.filter((line) => !line.startsWith("\\")),
    ]);
  });
  const diff = lines.slice(0, MAX_DIFF_LINES).map((line) => printable(shortened(line, MAX_LINE_LENGTH)));
  if (lines.length > diff.length) diff.push("@@ the rest is not shown");
  const visible = rawReport.tests.filter(({ stage, status }) => stage === "preliminary" && status === "failed");
  return {
    diff,
    scoreBefore: rawReport.score,
    findingBefore: visible.flatMap(({ findings }) => findings).find(isMistake),
  };
}
