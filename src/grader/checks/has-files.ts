import type { Examination } from "../examination.js";
import type { Check, Verdict } from "./check.js";

/** Each required file is an equal share, whether or not it compiles. */
export const hasFiles: Check = {
  name: "has-files",
  title: "The required files are there",
  looksAt: "source",
  options: {},
  judge: async ({ rubric, work }: Examination): Promise<Verdict> => ({
    share: work.required.size / rubric.files.length,
    findings: work.missing,
  }),
};
