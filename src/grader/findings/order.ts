import type { Trace } from "../../maze-api/trace.js";
import type { Finding } from "../report.js";

/** A finding, with the move at which it showed. Without one, it showed when the run ended. */
export interface Cause extends Finding {
  readonly showedAt?: number;
  /** The assignment's name for the rule that it breaks, such as R4. */
  readonly requirement?: string;
  /** The run in which it showed, where that is not the test's usual one. */
  readonly run?: Trace;
}

const AT_ONE_MOVE = ["missed-is-done", "moved-after-done", "left-maze", "hit-yubaba", "wrong-route"];
/** Whatever else ended the run comes before these. */
const AT_THE_END = ["missed-is-done", "stopped-early"];

/** These stop several checks at once, so naming one requirement would mislead. */
const BEFORE_ANY_RULE = [
  "missing-file",
  "compile-error",
  "crashed",
  "limit-exceeded",
  "forbidden",
  "waited-for-input",
  "asks-other-input",
  "opens-dialog",
  "needs-console",
  "uses-graphics",
  "needs-arguments",
];

/** Puts the first cause first, and drops a finding that a second check has also made. */
export function inOrderOfCause(causes: readonly Cause[]): Cause[] {
  const when = ({ showedAt }: Cause): number => showedAt ?? Number.MAX_SAFE_INTEGER;
  const rank = ({ showedAt, code }: Cause): number => (showedAt === undefined ? AT_THE_END : AT_ONE_MOVE).indexOf(code);
  const unique = new Map<string, Cause>();
  for (const { showedAt: _, requirement, ...finding } of causes.toSorted(
    (a, b) => when(a) - when(b) || rank(a) - rank(b),
  )) {
    const key = JSON.stringify([finding.code, finding.move ?? finding.message, finding.file, finding.line]);
    if (!unique.has(key))
      unique.set(
        key,
        requirement && !BEFORE_ANY_RULE.includes(finding.code)
          ? { ...finding, message: `${requirement}: ${finding.message}` }
          : finding,
      );
  }
  return [...unique.values()];
}
