import { type ShownStatus, shownStatus } from "../grader/findings/finding.js";
import type { Report } from "../grader/report.js";
import { printable, printableLine, withoutWorkflowCommands } from "../text/printable.js";
import { detailsText, marksText, sweepText, totalLines } from "./text.js";

const RESULTS: Record<ShownStatus, string> = {
  passed: "✅ passed",
  failed: "❌ failed",
  skipped: "➖ skipped",
  review: "❓ for review",
  error: "⚠️ grader error",
  marked: "Marked by a person",
  lowered: "Passed, mark lowered",
};

/** GitHub drops a whole step summary of over 1 MiB. */
const MAX_BYTES = 900_000;

/** GitHub-flavoured Markdown. Whatever a student could have written stands in a code block, where nothing is a link. */
export function markdownReport(report: Report, title: string): string {
  const totals = totalLines(report);
  const notes = [...report.notes, ...totals.slice(0, -1)];
  const rows = report.tests.map((test) => [
    inline(test.id),
    inline(test.title),
    RESULTS[shownStatus(test)],
    marksText(test),
  ]);
  const explained = new Map<string, string>();
  const blocks = [
    `## ${inline(title)}`,
    `**${inline(totals.at(-1) ?? "")}**`,
    ...(notes.length > 0 ? [fenced(notes.join("\n"))] : []),
    [["Test", "Title", "Result", "Marks"], ["---", "---", "---", "--:"], ...rows]
      .map((cells) => `| ${cells.join(" | ")} |`)
      .join("\n"),
    ...report.tests.flatMap((test) => {
      const text = [detailsText(test, explained), sweepText(report, test)].filter(Boolean).join("\n\n");
      return text === "" ? [] : `### ${inline(test.id)}: ${inline(test.title)}\n\n${fenced(text)}`;
    }),
  ];
  let bytes = 0;
  const kept = blocks.filter((block) => {
    bytes += Buffer.byteLength(block) + 2;
    return bytes <= MAX_BYTES;
  });
  if (kept.length < blocks.length) kept.push("The rest is too long to show here.");
  return `${kept.join("\n\n")}\n`;
}

function inline(text: string): string {
  return printableLine(text).replace(/[\\`*_[\]<>|~&#$]/g, "\\$&");
}

function fenced(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  // Some parsers count a fence only up to a length, so a very long run is also broken up.
  if (longestRun > 40) return fenced(text.replace(/`{40}/g, "$& "));
  return `${fence}text\n${withoutWorkflowCommands(printable(text))}\n${fence}`;
}
