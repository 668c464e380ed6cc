import type { Examination } from "../examination.js";
import { type Check, failed, PASSED, type Verdict } from "./check.js";

export const compiles: Check = {
  name: "compiles",
  title: "The program compiles",
  looksAt: "build",
  options: {},
  async judge(examination: Examination): Promise<Verdict> {
    const findings = await examination.buildFindings();
    return findings.length === 0 ? PASSED : failed(...findings);
  },
};
