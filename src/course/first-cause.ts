import type { Finding, Report } from "../grader/report.js";

/** The first mistake of the student's own. An open review or a fault of ours is none. */
export function firstCause({ tests }: Report): { test: string; finding: Finding } | undefined {
  for (const { id, status, parts, findings } of tests) {
    const hasFailed = status === "failed" || parts?.some((part) => part.status === "failed");
    const finding = hasFailed ? findings.find(({ reviewOf }) => reviewOf === undefined) : undefined;
    if (finding) return { test: id, finding };
  }
  return undefined;
}
