import { join } from "node:path";
import pLimit from "p-limit";
import { loadRubric } from "../../disk/rubrics.js";
import { RunFolder } from "../../disk/run-folder.js";
import type { NotedDecision } from "../../grader/final-report.js";
import { schemeOf } from "../../grader/marks.js";
import type { Report } from "../../grader/report.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import type { Contents } from "../../grader/submission/submission.js";
import { digestOf } from "../../io/digest.js";
import { pageData } from "../../reports/page-data.js";
import type { SourceFile } from "../../sandbox/program.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { explainError, InputError } from "../../text/errors.js";
import { asArgument } from "../../text/shell.js";
import { checkedMarks, isOvertaken, mergeDecisions } from "../decisions/merge.js";
import { workRecordOf } from "../export/marking-records.js";
import { RUNS } from "../export/results-folder.js";
import { runTermsOf, sourceDigestsOf, WorkGrader } from "../grade-work.js";
import type { Marked, OpenClass } from "./open-class.js";

/** Runs one student's work while the marker waits. The runs are stored, so that the regrade makes none of them again. */
export class Reruns {
  readonly #open: OpenClass;
  readonly #sandbox: Sandbox;
  readonly #oneAtATime = pLimit(1);
  #loaded: { readonly key: string; readonly rubric: Rubric } | undefined;

  constructor(open: OpenClass, sandbox: Sandbox) {
    this.#open = open;
    this.#sandbox = sandbox;
  }

  /** The report that the student would get with these files. Nothing is decided. */
  tryFix(id: string, files: readonly SourceFile[], cost = 0): Promise<Report> {
    return this.#oneAtATime(async () => {
      const student = this.#open.student(id);
      const others = student.decisions.filter(
        (one) => one.kind !== "fix" && !(one.kind === "held" && one.about === "a fix"),
      );
      const decisions: NotedDecision[] = [...others, { kind: "fix", cost, files, note: "" }];
      const { rawReport } = await (await this.#workOf(student)).work.graded(runTermsOf(decisions));
      // Marks that the copy outdoes will be held, so they must not hide what it earns.
      const isOutdone = (one: NotedDecision): boolean =>
        one.kind === "marks" && isOvertaken(one, checkedMarks(student.record.raw, one) ?? 0, rawReport);
      return this.#open.reportOf(
        { ...student.record, raw: rawReport },
        decisions.filter((one) => !isOutdone(one)),
      );
    });
  }

  /** After a decision that changes what is run. */
  catchUp(id: string): Promise<void> {
    return this.#oneAtATime(async () => {
      const student = this.#open.student(id);
      if (!student.needsRun) return;
      const { work, contents, rubric } = await this.#workOf(student);
      const { original } = await work.graded({ ...runTermsOf(student.decisions), fixed: undefined });
      const { name, handedIn } = student.record;
      const sources = sourceDigestsOf(original.work);
      const terms = runTermsOf(mergeDecisions({ ...student.record, sources }, this.#open.log, rubric).decisions);
      const graded = await work.graded(terms);
      const raw = { ...graded.rawReport, id, name };
      this.#open.keepRerun(id, {
        record: { raw, isMisnamed: graded.work.isMisnamed, terms: digestOf(terms), sources, handedIn },
        work: workRecordOf(contents, original.work, rubric),
        page: pageData(graded, rubric),
      });
    });
  }

  async #workOf({ record }: Marked): Promise<{ work: WorkGrader; contents: Contents; rubric: Rubric }> {
    const rubric = await this.#rubric();
    const contents = this.#open.reader.workRecord(record.id)?.contents;
    if (!contents) throw new InputError("The results do not hold this student's files. Grade the class again.");
    const tools = { sandbox: this.#sandbox, store: new RunFolder(join(this.#open.out, RUNS)) };
    return { work: new WorkGrader(async () => contents, rubric, tools), contents, rubric };
  }

  /** It is read again after each regrade, which may have had other mazes. */
  async #rubric(): Promise<Rubric> {
    const { inputs, record, out, gradedStamp: key } = this.#open;
    if (this.#loaded?.key === key) return this.#loaded.rubric;
    const rubric = await loadRubric(inputs.rubric ?? "", this.#sandbox).catch((error: unknown) => {
      throw new InputError(`To run code, this machine needs the rubric and its mazes. ${explainError(error)}`);
    });
    if (digestOf(schemeOf(rubric)) !== digestOf(record.scheme)) {
      throw new InputError(
        `The rubric has changed since the class was graded. Run: mazegrade grade --out ${asArgument(out)}`,
      );
    }
    this.#loaded = { key, rubric };
    return rubric;
  }
}
