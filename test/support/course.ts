import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { parse } from "csv-parse/sync";
import { unzipSync, zipSync } from "fflate";
import type { GivenInputs } from "../../src/course/class-inputs.js";
import { type ClassOptions, gradeClass } from "../../src/course/grade-class.js";
import { readClass } from "../../src/course/read-class.js";
import { classSummary } from "../../src/course/summary.js";
import { loadRubric, sandbox } from "./grading.js";
import { type Files, scratch } from "./scratch.js";

export const download = (name: string) => resolve("fixtures/downloads", name);

/** Earns 50: it stops before the diagonal. */
export const HALF_RIGHT = readFileSync(download("folders/student03/P6.js"), "utf8");

/** What `mazegrade grade` does, without a process of its own. */
export async function gradeDownload(
  path: string | undefined,
  flags: Partial<Omit<GivenInputs, "adjustments"> & ClassOptions> & { adjustments?: string | string[] | false } = {},
) {
  const out = flags.out ?? scratch();
  const adjustments = typeof flags.adjustments === "string" ? [flags.adjustments] : flags.adjustments;
  const recalled = await readClass({ ...flags, adjustments, out, download: path }, (name) =>
    loadRubric(name ?? download("rubric.yaml")),
  );
  const { inputs, rubric, classList } = recalled;
  const outcome = await gradeClass(classList, rubric, { sandbox, jobs: 2, ...flags, inputs });
  const { submissions } = outcome.results;
  const text = (name: string) => readFileSync(join(out, name), "utf8");
  return {
    ...outcome,
    out,
    text,
    sheet: (name: string): string[][] => parse(text(name), { bom: true }),
    summary: classSummary(outcome, recalled.reused),
    warnings: [...recalled.warnings, ...outcome.warnings],
    scores: Object.fromEntries(submissions.map(({ id, score }) => [id, score])),
    report: (id: string) => submissions.find((report) => report.id === id),
    listed: (kind: string) =>
      outcome.concerns
        .filter((section) => section.kind === kind)
        .flatMap(({ lines }) => lines.flatMap(({ students }) => students.map(({ id }) => id))),
  };
}

export function fileWith(content: string | Uint8Array, name = "sheet.csv") {
  return join(scratch({ [name]: content }), name);
}

export function filesIn(folder: string, prefix = ""): Files {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return Object.fromEntries(
    names
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [prefix + name.replaceAll(sep, "/"), readFileSync(join(folder, name))]),
  );
}

/** The files in a results folder's feedback.zip, by name. */
export const feedbackIn = (out: string) => unzipSync(readFileSync(join(out, "feedback.zip")));

export function zipOf(files: Files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])));
}
