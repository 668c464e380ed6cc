import { existsSync, readFileSync } from "node:fs";
import * as z from "zod";
import { REPORT_VERSION, type Report } from "../../grader/report.js";
import { allOf } from "../../text/words.js";

const marks = z.number().nullable();
const outline = z.object({
  id: z.string(),
  name: z.string(),
  status: z.string(),
  score: marks,
  maxScore: z.number(),
  deductions: z.array(z.object({ reason: z.string() })),
  adjustments: z.array(z.object({ kind: z.string(), text: z.string() })).optional(),
  tests: z.array(z.object({ id: z.string(), score: marks, maxScore: z.number() })),
});
const earlierSchema = z.object({
  version: z.literal(REPORT_VERSION),
  rubric: z.string().optional(),
  fingerprints: z.record(z.string(), z.string()).default({}),
  submissions: z.array(outline),
});

export type EarlierResults = z.infer<typeof earlierSchema>;
type Outline = z.infer<typeof outline>;

export interface MovedMark {
  readonly id: string;
  readonly name: string;
  /** Such as "80/100". */
  readonly before: string;
  readonly after: string;
  readonly why: readonly string[];
}

/** The marks in an earlier results.json, without their findings. */
export function readEarlierResults(file: string): EarlierResults | "none" | "unreadable" {
  if (!existsSync(file)) return "none";
  try {
    return earlierSchema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    return "unreadable";
  }
}

export function movedMarks(
  earlier: EarlierResults,
  students: readonly { report: Report; fingerprint: string }[],
  title: string,
  hasGroups: boolean,
): MovedMark[] {
  const source = hasGroups ? "the download or its groups" : "the download";
  const rest = new Map(earlier.submissions.map((before) => [before.id, before]));
  const moves = students.flatMap(({ report, fingerprint }): MovedMark[] => {
    const { id, name } = report;
    const before = rest.get(id);
    rest.delete(id);
    if (!before) return [{ id, name, before: "none", after: scoreText(report), why: [`new in ${source}`] }];
    if (scoreText(before) === scoreText(report)) return [];
    const change = changedInput(earlier, title, id, fingerprint);
    return [{ id, name, before: scoreText(before), after: scoreText(report), why: reasons(before, report, change) }];
  });
  const why = [`no longer in ${source}`];
  const gone = [...rest.values()].map((old) => ({
    id: old.id,
    name: old.name,
    before: scoreText(old),
    after: "none",
    why,
  }));
  return [...moves, ...gone];
}

function changedInput(earlier: EarlierResults, title: string, id: string, fingerprint: string): string[] {
  // Another rubric may ask for other files, which changes the fingerprint of the same work.
  if ((earlier.rubric ?? title) !== title) return [`the rubric was "${earlier.rubric}", and is now "${title}"`];
  return (earlier.fingerprints[id] ?? fingerprint) === fingerprint ? [] : ["the work changed"];
}

function scoreText({ score, maxScore, status }: Outline | Report): string {
  return score === null ? "error" : `${score}/${maxScore}${status === "review" ? " (review)" : ""}`;
}

function reasons(before: Outline, after: Report, change: readonly string[]): string[] {
  const terms = ({ deductions, adjustments = [] }: Outline | Report): string[] => [
    ...adjustments
      .filter(({ kind }) => kind !== "note")
      .map(({ text }) => text.replace(/^The/, "the").replace(/\.$/, "")),
    ...deductions
      .map(({ reason }) => reason)
      .filter((reason) => !adjustments.some(({ text }) => text.includes(`: ${reason}`))),
  ];
  const [old, now] = [terms(before), terms(after)];
  const oldTests = new Map(before.tests.map((test) => [test.id, test]));
  const repriced = [
    ...after.tests.filter(({ id, maxScore }) => oldTests.get(id)?.maxScore !== maxScore),
    ...before.tests.filter(({ id }) => !after.tests.some((test) => test.id === id)),
  ].map(({ id }) => id);
  const rescored = after.tests
    .filter(({ id, score }) => !repriced.includes(id) && oldTests.get(id)?.score !== score)
    .map(({ id, score }) => `${id} ${oldTests.get(id)?.score ?? "-"} to ${score ?? "-"}`);
  const causes = [
    ...change,
    ...(repriced.length > 0 ? [`the rubric's points changed for ${allOf(repriced)}`] : []),
    ...now.filter((term) => !old.includes(term)),
    ...old.filter((term) => !now.includes(term)).map((term) => `no longer applies: ${term}`),
  ];
  const otherwise = [before, after].some(({ score }) => score === null)
    ? `the grader failed ${after.score === null ? "this" : "last"} time`
    : "the rubric's checks, mazes or limits changed, or the grader did";
  return [...(causes.length > 0 ? causes : [otherwise]), ...(rescored.length > 0 ? [rescored.join(", ")] : [])];
}
