import type { TestResult } from "../grader/report.js";

export const EXIT = { ok: 0, failed: 1, badInput: 2, ourFault: 3 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** The signals by which a person or a closing terminal stops a command. */
export const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export const EXIT_CODES_HELP = `Exit codes:
  ${EXIT.ok}  nothing failed; for a class, everyone was graded
  ${EXIT.failed}  a test, sweep or verification failed
  ${EXIT.badInput}  a mistake in the command, or in a rubric, a maze or another input
  ${EXIT.ourFault}  the grader could not do its job`;

export function exitCodeFor(tests: readonly TestResult[]): ExitCode {
  if (tests.some(({ status }) => status === "error")) return EXIT.ourFault;
  // Work that we could not read or run has passed nothing, so CI must not show it as green.
  const hasFailed = ({ status, findings }: TestResult): boolean =>
    status === "review" ? findings.some(({ ourLimit }) => ourLimit) : status !== "passed";
  return tests.some(hasFailed) ? EXIT.failed : EXIT.ok;
}
