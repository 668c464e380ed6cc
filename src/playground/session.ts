import posix from "path-browserify";
import { CATALOGUE } from "../catalogue.js";
import { OUR_LIMIT, WILL_DECIDE } from "../grader/findings/finding.js";
import { gradeSubmission } from "../grader/grade-submission.js";
import { readMazeFile } from "../grader/maze-file.js";
import type { Finding, Report } from "../grader/report.js";
import { parseRubric, prepareRubric } from "../grader/rubric/parse.js";
import type { Rubric } from "../grader/rubric/rubric.js";
import type { RubricFiles } from "../grader/rubric/source.js";
import type { Contents } from "../grader/submission/submission.js";
import { selectWork, type Work } from "../grader/submission/work.js";
import { sweepWork } from "../grader/sweep.js";
import { tryMaze } from "../grader/try-maze.js";
import { directionsOf, type Route } from "../maze-api/route.js";
import type { Trace } from "../maze-api/trace.js";
import { pageData, runData, type Section } from "../reports/page-data.js";
import { findingsToShow, marksText } from "../reports/text.js";
import type { SourceFile } from "../sandbox/program.js";
import { Sandbox } from "../sandbox/sandbox.js";
import { InputError } from "../text/errors.js";
import { counted } from "../text/words.js";
import { verdictOnOwnMaze } from "./own-maze.js";
import type { Job, JobResult, RubricCopy } from "./protocol.js";

const OWN_MAZE = "my-maze.txt";
const CANNOT_TELL = "So this page cannot tell whether your program is right, and that is not counted as your mistake.";
const ASK_THE_GRADER = "Where this page cannot tell, the command in your handout's README can.";

/** Does the page's three jobs as the commands `test`, `run` and `sweep` do them. */
export class Session {
  readonly #rubric: Rubric;
  readonly #sandbox: Sandbox;

  static async open({ path, files }: RubricCopy, language: string): Promise<Session> {
    const sandbox = new Sandbox(CATALOGUE.languages);
    await sandbox.warmUp(language);
    return new Session(await prepareRubric(parseRubric(path, inMemory(files), CATALOGUE), sandbox), sandbox);
  }

  private constructor(rubric: Rubric, sandbox: Sandbox) {
    this.#rubric = rubric;
    this.#sandbox = sandbox;
  }

  async do(job: Job, onTried: (mazes: number) => void): Promise<JobResult> {
    const contents = { files: job.files.map((file) => (file.text.trim() ? file : { ...file, flaw: "is empty" })) };
    const work = (): Work => selectWork(contents, this.#rubric);
    try {
      if (job.kind === "maze") return inWordsOfPage(await this.#try(work(), job.text));
      return inWordsOfPage(await (job.kind === "test" ? this.#test(contents) : this.#sweep(work(), onTried)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { headline: "Nothing was run.", notes: [error.message], sections: [] };
    }
  }

  async #test(contents: Contents): Promise<JobResult> {
    const submission = { id: "playground", name: "playground", read: async (): Promise<Contents> => contents };
    const graded = await gradeSubmission(submission, this.#rubric, { sandbox: this.#sandbox, final: false });
    const { total = "", notes, sections } = pageData(graded, this.#rubric);
    return { headline: undecidedScore(graded.report) ?? total, notes, sections };
  }

  async #try(work: Work, text: string): Promise<JobResult> {
    const maze = readMazeFile(OWN_MAZE, inMemory([{ path: OWN_MAZE, text }]), this.#rubric);
    const tried = await tryMaze(work, { maze, path: OWN_MAZE }, this.#rubric, this.#sandbox);
    const { headline, note, status } = await verdictOnOwnMaze(tried, maze, this.#rubric, this.#sandbox);
    const section = runSection("Your maze", findingsToShow(tried.result), tried.trace, tried.test.route);
    return { headline, notes: note ? [note] : [], sections: [{ ...section, status }] };
  }

  async #sweep(work: Work, onTried: (mazes: number) => void): Promise<JobResult> {
    const { result, failedRun, largestSize } = await sweepWork(work, this.#rubric, { sandbox: this.#sandbox, onTried });
    const { mazes, counterexample } = result;
    if (mazes === 0) throw new InputError("No maze of this assignment could be made.");
    if (!counterexample) {
      const notes = ["A mistake can still hide in a larger maze."];
      return { headline: `Passed on ${counted(mazes, "maze")}, up to size ${largestSize}.`, notes, sections: [] };
    }
    const findings = findingsToShow(counterexample);
    const isSure = !findings.some(({ ourLimit }) => ourLimit);
    const verdict = isSure ? "The smallest maze that fails" : "The smallest maze on which this page cannot tell";
    const title = failedRun ? "A made-up maze" : "Your program";
    return {
      headline: failedRun
        ? `${verdict} has size ${counterexample.size} (${mazes} tried).`
        : "Your program could not be run.",
      notes: [],
      sections: [
        { ...runSection(title, findings, failedRun?.trace, failedRun?.route), status: isSure ? "failed" : "review" },
      ],
    };
  }
}

function runSection(title: string, findings: readonly Finding[], trace?: Trace, route?: Route): Section {
  const [section] = trace ? runData({ ...trace, findings, route: route && directionsOf(route) }, title).sections : [];
  return { id: "run", findings, ...section, label: title, title };
}

/** A score that counted such tests as 0 would read as a failure. */
function undecidedScore({ tests, status, ...marks }: Report): string | undefined {
  const open = tests.filter(({ findings }) => findings.some(({ ourLimit, reviewOf }) => ourLimit && reviewOf));
  if (open.length === 0 || status === "error") return undefined;
  return `Score: ${marksText(marks)} so far. This page cannot tell about ${counted(open.length, "test")}.`;
}

/** No instructor sees what happens here, and the real grader may not have the same limit. */
function inWordsOfPage(outcome: JobResult): JobResult {
  const reworded = (finding: Finding): Finding => ({
    ...finding,
    message: finding.message
      .replace(OUR_LIMIT, CANNOT_TELL)
      .replace(WILL_DECIDE, "If you hand it in like this, your instructor will decide the mark."),
  });
  const sections = outcome.sections.map((section) => ({ ...section, findings: section.findings.map(reworded) }));
  const isUnsure = sections.some(({ findings }) => findings.some(({ ourLimit }) => ourLimit));
  return { ...outcome, sections, notes: [...outcome.notes, ...(isUnsure ? [ASK_THE_GRADER] : [])] };
}

/** A handout's rubric extends no other, and has no solver and no examples. */
function inMemory(files: readonly SourceFile[]): RubricFiles {
  const texts = new Map(files.map(({ path, text }) => [path, text]));
  return {
    findRubric: (name: string) => ({ problem: `there is no rubric ${name}` }),
    pathOf: (name: string): string => name,
    identityOf: (path: string): string => path,
    nameOf: (path: string): string => posix.basename(path),
    namesInPlaceOf: (path: string): string[] | undefined => (texts.has(path) ? undefined : []),
    readText: (path: string): string => texts.get(path) ?? "",
    readSolver(path: string): never {
      throw new Error(`There is no solver ${path}`);
    },
    findSubmission: (): undefined => undefined,
  };
}
