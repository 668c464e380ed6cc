import { isArchiveName } from "../../io/archive-name.js";
import { languageOf } from "../../sandbox/languages.js";
import type { Attempt, Student } from "./layout.js";

/**
 * One student's attempts, the oldest first. Students use a further attempt to add a comment or a report, so one that
 * holds no program does not take the place of one that does.
 */
export function timedAttempts(all: readonly Attempt[]): Required<Pick<Student, "attempts" | "remarks">> {
  const sorted = all.toSorted((first, second) => (first.timing.submittedMs ?? 0) - (second.timing.submittedMs ?? 0));
  const withProgram = sorted.length > 1 ? sorted.filter(mayHoldProgram) : sorted;
  const attempts = withProgram.length > 0 ? withProgram : sorted;
  const remarks = sorted
    .filter((attempt) => !attempts.includes(attempt))
    .map(({ origin }) => `${origin} holds no program, so it was passed over.`);
  return { attempts, remarks };
}

function mayHoldProgram({ entries }: Attempt): boolean {
  try {
    return [...entries()].some(({ path }) => languageOf(path) || isArchiveName(path));
  } catch {
    // If this is the attempt that counts, the student's report says why it could not be read.
    return true;
  }
}
