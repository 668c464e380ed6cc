import { existsSync, readFileSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import type { Scheme } from "../../grader/marks.js";
import type { Report } from "../../grader/report.js";
import { safeFileName } from "../../io/digest.js";
import { namesIn } from "../../io/files.js";
import { dataInPage } from "../../io/page.js";
import type { PageData } from "../../reports/page-data.js";
import { explainError, InputError } from "../../text/errors.js";
import { type ClassRecord, RECORD_VERSION, type WorkRecord, workRecordPath } from "../export/marking-records.js";
import { readEarlierResults } from "../export/moved-marks.js";
import { CLASS_RECORD, RESULTS_JSON } from "../export/results-folder.js";

/** Reads the work, the reports and the pages that the app shows. It follows no link out of the results folder. */
export class ResultsReader {
  readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  /** Nothing where it is missing, as it may be for a moment while `grade` puts a new one in place. */
  text(path: string): string | undefined {
    try {
      const file = realpathSync(join(this.root, path));
      return file.startsWith(realpathSync(this.root) + sep) ? readFileSync(file, "utf8") : undefined;
    } catch {
      return undefined;
    }
  }

  classRecord(): ClassRecord | undefined {
    return this.#record<ClassRecord>(CLASS_RECORD);
  }

  workRecord(id: string): WorkRecord | undefined {
    return this.#record<WorkRecord>(workRecordPath(id));
  }

  page(folder: "replays" | "feedback", id: string): string | undefined {
    return this.text(`${folder}/${safeFileName(id)}.html`);
  }

  hasReplays(id: string): boolean {
    return existsSync(join(this.root, "replays", `${safeFileName(id)}.html`));
  }

  replays(id: string): PageData | undefined {
    const html = this.page("replays", id);
    return html === undefined ? undefined : ifJson(() => dataInPage(html) as PageData);
  }

  /** For a folder that has no records. Its reports are final ones, to which no decision can be applied. */
  finishedClass(): { scheme: Scheme; reports: readonly Report[] } {
    const file = join(this.root, RESULTS_JSON);
    if (!existsSync(file)) {
      const cause = existsSync(this.root) ? "there are no results in here" : "there is no such folder";
      throw new InputError(`${cause}. Name the folder that you gave to mazegrade grade as --out.`, { file: this.root });
    }
    try {
      if (typeof readEarlierResults(file) === "string") throw new Error("it is damaged, or from a newer mazegrade");
      const { rubric = "", submissions }: { rubric?: string; submissions: Report[] } = JSON.parse(
        this.text(RESULTS_JSON) ?? "",
      );
      const tests = (submissions[0]?.tests ?? []).map(({ id, title, stage, maxScore: points, manual }) => {
        return { id, title, stage, points, manual, partialCredit: "none", parts: [] } as const;
      });
      return { scheme: { title: rubric, files: [], tests }, reports: submissions };
    } catch (error) {
      throw new InputError(`${explainError(error)}. Grade the class again.`, { file });
    }
  }

  /** One student's code, for a folder that has no records. */
  finishedWork(id: string): WorkRecord {
    const folder = `sources/${safeFileName(id)}`;
    const sources = namesIn(join(this.root, folder)).flatMap((path) => {
      const text = this.text(`${folder}/${path}`);
      return text === undefined ? [] : { path, text };
    });
    return { version: RECORD_VERSION, sources, required: [] };
  }

  /** One that is damaged or of another version counts as missing, since a regrade makes it again. */
  #record<Record extends { version: number }>(path: string): Record | undefined {
    const record = ifJson(() => JSON.parse(this.text(path) ?? "") as Record);
    return record?.version === RECORD_VERSION ? record : undefined;
  }
}

function ifJson<Value>(parse: () => Value): Value | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}
