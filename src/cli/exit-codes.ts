import type { Status } from "../grader/report.js";

export const EXIT = { ok: 0, failed: 1, badInput: 2, ourFault: 3 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

export const EXIT_CODES_HELP = `Exit codes:
  ${EXIT.ok}  nothing failed; for a class, everyone was graded
  ${EXIT.failed}  a test, sweep or verification failed
  ${EXIT.badInput}  a wrong call, or a bad rubric, maze or other input
  ${EXIT.ourFault}  the grader could not do its job`;

export function exitCodeFor(tests: readonly { readonly status: Status }[]): ExitCode {
  if (tests.some(({ status }) => status === "error")) return EXIT.ourFault;
  return tests.some(({ status }) => status === "failed" || status === "skipped") ? EXIT.failed : EXIT.ok;
}
