import type { Finding } from "../report.js";

export const OUR_LIMIT =
  "This is a limit of the grader, so it is not counted as your mistake. Your instructor will decide the mark.";

/** For what may be a correct program that we could not read or run. `judgeTest` holds its marks for review. */
export function ourLimit(finding: Finding): Finding {
  return { ...finding, message: `${finding.message}\n${OUR_LIMIT}`, ourLimit: true };
}

export function isOurLimit(finding: Finding | undefined): finding is Finding & { ourLimit: true } {
  return finding?.ourLimit === true;
}
