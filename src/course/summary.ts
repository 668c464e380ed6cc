import { join } from "node:path";
import { roundMarks } from "../grader/marks.js";
import type { Report } from "../grader/report.js";
import { printable, printableLine } from "../io/printable.js";
import { counted, listed } from "../maze-api/words.js";
import { marksText } from "../reports/text.js";
import type { ClassOutcome } from "./grade-class.js";

/** A larger class would scroll everything else off the screen; grades.csv has it all. */
const MAX_ROWS = 40;

/** What `grade` prints: the marks, what needs the instructor's eye, and where the files are. */
export function classSummary({ results, reused }: ClassOutcome, out: string): string {
  const reports = results.submissions;
  const sections = [
    reports.length <= MAX_ROWS ? table(reports) : [],
    section(
      "Notes:",
      reports.flatMap(({ id, notes }) => notes.map((note) => `${printableLine(id)}: ${note}`)),
    ),
    section("Not a student's folder or zip, so not graded:", results.unplaced.map(printableLine)),
    section("For you to decide:", openTests(reports, "review")),
    section("Not graded, through no fault of the students:", openTests(reports, "error")),
    [totals(reports, reused)],
    [
      `Marks:    ${join(out, "grades.csv")}`,
      `Details:  ${join(out, "results.json")}`,
      `Feedback: ${join(out, "feedback")}`,
    ],
  ];
  return printable(
    `${sections
      .filter((lines) => lines.length > 0)
      .map((lines) => lines.join("\n"))
      .join("\n\n")}\n`,
  );
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [title, ...lines.map((line) => `  ${line}`)];
}

function table(reports: readonly Report[]): string[] {
  const width = Math.min(40, Math.max(...reports.map(({ id }) => printableLine(id).length)));
  return reports.map((report) => {
    const cause = report.tests.flatMap(({ findings }) => findings)[0]?.code ?? "";
    return `${printableLine(report.id).padEnd(width)}  ${marksText(report).padStart(9)}  ${cause}`.trimEnd();
  });
}

/** Students with the same cause share a line, so a missing JDK is said once. */
function openTests(reports: readonly Report[], status: "review" | "error"): string[] {
  const byCause = new Map<string, string[]>();
  for (const report of reports) {
    const test = report.tests.find((candidate) => candidate.status === status);
    if (!test) continue;
    const cause = printableLine(test.findings[0]?.message ?? test.id);
    byCause.set(cause, [...(byCause.get(cause) ?? []), printableLine(report.id)]);
  }
  return [...byCause].map(([cause, ids]) => `${listed(ids, "and")}: ${cause}`);
}

function totals(reports: readonly Report[], reused: number): string {
  const scores = reports.flatMap(({ score }) => score ?? []);
  const mean = roundMarks(scores.reduce((sum, score) => sum + score, 0) / scores.length);
  const kept = reused > 0 ? ` (${reused} from earlier runs)` : "";
  const average = scores.length > 0 ? ` The mean is ${mean} of ${reports[0]?.maxScore}.` : "";
  return `Graded ${scores.length} of ${counted(reports.length, "submission")}${kept}.${average}`;
}
