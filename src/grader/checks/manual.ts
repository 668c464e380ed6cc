import { CODES } from "../findings/finding.js";
import { type Check, undecided, type Verdict } from "./check.js";

/** The one check of a test that has the key `manual`. No rubric names it. */
export const manual: Check = {
  name: "manual",
  title: "Marked by a person",
  looksAt: "source",
  options: {},
  async judge(_context, { title, manual: about }): Promise<Verdict> {
    const message = `A person will read your work and give these marks${about === title ? "" : `, for: ${about}`}`;
    return undecided({ code: CODES.manual, message: message.replace(/[^.!?]$/, "$&.") });
  },
};
