import type { GradingContext } from "../grading-context.js";
import { type Check, failed, PASSED, type Verdict } from "./check.js";
import { avoids, uses } from "./constructs.js";
import { header } from "./header.js";
import { prints } from "./prints.js";

/** Each required file is an equal share, whether or not it compiles. */
const hasFiles: Check = {
  name: "has-files",
  title: "The required files are there",
  looksAt: "source",
  options: {},
  judge: async ({ rubric, work }: GradingContext): Promise<Verdict> => ({
    share: work.required.size / rubric.files.length,
    findings: work.missing,
  }),
};

const compiles: Check = {
  name: "compiles",
  title: "The program compiles",
  looksAt: "build",
  options: {},
  async judge(context: GradingContext): Promise<Verdict> {
    const findings = await context.buildFindings();
    return findings.length === 0 ? PASSED : failed(...findings);
  },
};

/** These checks suit any assignment. Each assignment lists its own. */
export const GENERAL_CHECKS: readonly Check[] = [hasFiles, header, compiles, prints, uses, avoids];
