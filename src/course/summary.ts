import { meanOf } from "../grader/marks.js";
import type { Report } from "../grader/report.js";
import { marksText } from "../reports/text.js";
import { printableLine, withoutWorkflowCommands } from "../text/printable.js";
import { allOf, counted, shortened } from "../text/words.js";
import { type ConcernSection, firstCause } from "./concerns.js";
import type { MovedMark } from "./export/moved-marks.js";
import type { ClassOutcome } from "./grade-class.js";
import { LMS_NAMES } from "./lms/downloads/download.js";

/** More would scroll everything else off the screen; grades.csv and the dashboard have it all. */
const MAX_ROWS = 40;

/** What `grade` prints: the marks, whose moved, what needs the instructor's eye, and where the files are. */
export function classSummary(outcome: ClassOutcome, reused: readonly string[]): string {
  const { results, moves, concerns, files } = outcome;
  const sections = [
    reused.length > 0 ? ["Reused from the last run:", ...reused.map((input) => `  ${input}`)] : [],
    results.submissions.length <= MAX_ROWS ? table(results.submissions) : [],
    moves ? movesSection(moves) : [],
    ...concerns.map(concernSection),
    totals(outcome),
    files.map(([label, where]) => `${`${label}:`.padEnd(13)}${where}`),
  ];
  const texts = sections.filter((lines) => lines.length > 0).map((lines) => lines.map(printableLine).join("\n"));
  return withoutWorkflowCommands(`${texts.join("\n\n")}\n`);
}

function who({ id, name }: { id: string; name: string }): string {
  return printableLine(name === id ? id : `${id} (${shortened(name, 40)})`);
}

function table(reports: readonly Report[]): string[] {
  const width = Math.min(50, Math.max(...reports.map((report) => who(report).length)));
  return reports.map((report) => {
    const remarks = [report.status === "graded" ? "" : report.status, report.late ? "late" : ""];
    const cause = [...remarks, firstCause(report)?.finding.code].filter(Boolean).join(", ");
    return `${who(report).padEnd(width)}  ${marksText(report).padStart(9)}  ${cause}`.trimEnd();
  });
}

function movesSection(moves: readonly MovedMark[]): string[] {
  if (moves.length === 0) return ["No marks moved since the last run."];
  return [
    "Marks that moved since the last run:",
    ...moves.map((move) => `  ${who(move)}: ${move.before} -> ${move.after}: ${move.why.join("; ")}`),
  ];
}

function concernSection({ title, lines }: ConcernSection): string[] {
  const texts = lines.map(({ students, detail }) =>
    [allOf(capped(students.map(who))), detail].filter(Boolean).join(": "),
  );
  return [`${title}:`, ...capped(texts).map((text) => `  ${text}`)];
}

function capped(items: readonly string[]): readonly string[] {
  return items.length <= MAX_ROWS
    ? items
    : [...items.slice(0, MAX_ROWS), `${items.length - MAX_ROWS} more in the dashboard`];
}

function totals({ results: { submissions, download, similar = [] }, reused }: ClassOutcome): string[] {
  const scores = submissions.flatMap(({ score }) => score ?? []);
  const from = download === "folders" ? "" : ` from ${LMS_NAMES[download]}`;
  const kept = reused > 0 ? ` (${reused} needed no new run)` : "";
  const average = scores.length > 0 ? ` The mean is ${meanOf(scores)} of ${submissions[0]?.maxScore}.` : "";
  const leads = `The dashboard shows ${counted(similar.length, "pair")} of similar work. That changes no mark.`;
  return [
    `Graded ${scores.length} of ${counted(submissions.length, "submission")}${from}${kept}.${average}`,
    ...(similar.length > 0 ? [leads] : []),
  ];
}
