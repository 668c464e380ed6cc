import type { Move } from "../../maze-api/replay.js";
import type { Site, Trace } from "../../maze-api/trace.js";
import type { Halt } from "../../maze-api/world.js";
import type { Finding, Status, TestResult } from "../report.js";

/** How the findings of one code are ordered and shown. */
export interface CodeTraits {
  /** Of two findings that show at the same moment, the lower comes first. 0 by default. */
  readonly rank?: number;
  /** It stops several checks at once, so naming one requirement would mislead. */
  readonly stopsAll?: true;
  /** It does not follow from an earlier finding, so each one is shown. */
  readonly standsAlone?: true;
  /** It tells where marks were first lost, and the next finding of what went wrong later. So that one is shown too. */
  readonly leadsOn?: true;
  /** It says nothing of any run, so a hidden test may show it. */
  readonly isPublic?: true;
  /** It tells of no mistake, only of why there is nothing to show. */
  readonly isNotice?: true;
}

/** Only `declareCodes` gives one, so the compiler refuses a code that was never declared. */
export type Code = string & { readonly isDeclared: true };

const declared = new Map<string, CodeTraits>();

export function declareCodes<Name extends string>(table: Record<Name, CodeTraits>): Record<Name, Code> {
  for (const [code, traits] of Object.entries<CodeTraits>(table)) {
    if (declared.has(code)) throw new Error(`The code ${code} is declared twice`);
    declared.set(code, traits);
  }
  return Object.fromEntries(Object.keys(table).map((code) => [code, code])) as Record<Name, Code>;
}

export function traitsOf(finding: Finding | undefined): CodeTraits {
  return declared.get(finding?.code ?? "") ?? {};
}

/** The codes of the general checks, and those that several assignments share. */
export const CODES = declareCodes({
  "missing-file": { stopsAll: true, standsAlone: true, isPublic: true },
  "compile-error": { stopsAll: true, standsAlone: true, isPublic: true },
  "incomplete-header": { standsAlone: true },
  "missing-main": {},
  crashed: { stopsAll: true },
  "limit-exceeded": { stopsAll: true },
  forbidden: { stopsAll: true },
  "waited-for-input": { stopsAll: true },
  "wasted-move": { leadsOn: true },
  "blocked-move": {},
  "hit-wall": { rank: 3 },
  "hit-hazard": { rank: 3 },
  "moved-after-done": { rank: 2 },
  "stopped-early": { rank: 5 },
  "needs-test": { isPublic: true, isNotice: true },
  hidden: { isNotice: true },
  "mark-lowered": { isPublic: true, isNotice: true },
  manual: { isPublic: true, isNotice: true },
  "grader-error": {},
});

/** A finding, with the move at which it showed. Without one, it showed when the run ended. */
export interface Cause extends Finding {
  readonly code: Code | Halt["code"];
  readonly showedAt?: number;
  /** The assignment's name for the rule that it breaks, such as R4. */
  readonly requirement?: string;
  /** The run in which it showed, where that is not the test's usual one. */
  readonly run?: Trace;
}

/** Puts the first cause first, and drops a finding that a second check has also made. */
export function inOrderOfCause(causes: readonly Cause[]): Cause[] {
  const when = ({ showedAt }: Cause): number => showedAt ?? Number.MAX_SAFE_INTEGER;
  const rank = (cause: Cause): number => traitsOf(cause).rank ?? 0;
  const unique = new Map<string, Cause>();
  for (const { showedAt: _, requirement, ...finding } of causes.toSorted(
    (a, b) => when(a) - when(b) || rank(a) - rank(b),
  )) {
    const key = JSON.stringify([finding.code, finding.move ?? finding.message, finding.file, finding.line]);
    const isNamed = requirement && !traitsOf(finding).stopsAll;
    if (!unique.has(key))
      unique.set(key, isNamed ? { ...finding, message: `${requirement}: ${finding.message}` } : finding);
  }
  return [...unique.values()];
}

/** A status as reports show it. Marks that a person gave are no pass and no failure of the program. */
export type ShownStatus = Status | "marked" | "lowered";

export function shownStatus(
  result: Pick<TestResult, "status" | "marked"> & Partial<Pick<TestResult, "findings">>,
): ShownStatus {
  if (result.findings?.[0]?.code === CODES["mark-lowered"]) return "lowered";
  return result.marked ? "marked" : result.status;
}

/** A question for a person, a fault of ours and a word on the marks are no mistakes of the student's. */
export function isMistake({ reviewOf, code }: Finding): boolean {
  return reviewOf === undefined && code !== CODES["grader-error"] && code !== CODES["mark-lowered"];
}

export const WILL_DECIDE = "Your instructor will decide the mark.";
export const OUR_LIMIT = `This is a limit of the grader, so it is not counted as your mistake. ${WILL_DECIDE}`;

/** For what may be a correct program that we could not read or run. `judgeTest` holds its marks for review. */
export function ourLimit(finding: Cause): Cause {
  return { ...finding, message: `${finding.message}\n${OUR_LIMIT}`, ourLimit: true };
}

/** Adds what a person has to do: as a new sentence after a `fact` that ends in a full stop, or else as its last clause. */
export function withReviewRequest(fact: string, task: string): string {
  return fact.endsWith(".") ? `${fact} A person has to ${task}.` : `${fact}, so a person has to ${task}.`;
}

const REVIEW_REQUEST = /(\. A|, so a) person has to [^.]*\.$/;

/**
 * Takes off whatever asks for a person at the end of a message. It has to go by the words, since the raw reports in a
 * results folder hold only the whole message. So those words must still be known here after any rewording.
 */
export function withoutReviewRequest(message: string): string {
  return message.replace(OUR_LIMIT, "").replace(WILL_DECIDE, "").trimEnd().replace(REVIEW_REQUEST, ".");
}

/** For a limit of ours that a program met only after it had earned a check's marks. */
export function withNothingToDecide(finding: Cause): Cause {
  if (!finding.ourLimit) return finding;
  const message = finding.message.replace(OUR_LIMIT, "It had done its work by then, so that costs nothing here.");
  return { ...finding, message, hint: undefined, ourLimit: undefined };
}

export function isOurLimit<Found extends Finding>(finding: Found | undefined): finding is Found & { ourLimit: true } {
  return finding?.ourLimit === true;
}

export function placeOf(at: Site | undefined): Pick<Cause, "file" | "line" | "callers"> {
  return { file: at?.file, line: at?.line, callers: at?.callers };
}

/** The fields of a finding that blames one move. */
export function momentOf({ number, at }: Move): Pick<Cause, "move" | "showedAt" | "file" | "line" | "callers"> {
  return { move: number, showedAt: number, ...placeOf(at) };
}

export const CHECK_THE_LOOP =
  "look for a loop whose condition never becomes false, and check that its body changes what it tests.";
