import type { SourceFile } from "../../sandbox/program.js";
import type { Examination } from "../examination.js";
import type { Test } from "../rubric/rubric.js";
import type { Work } from "../submission/work.js";
import { codeOf, type Token } from "../syntax/parser.js";
import { type Check, failed, type Verdict } from "./check.js";

export interface SourceFacts {
  readonly work: Work;
  readonly file: SourceFile;
  /** Without comments. Each string is one token, so neither can pass for code. */
  readonly code: readonly Token[];
}

/** A check on the required file that its `file` option names. It is judged even when the program does not compile. */
export function sourceCheck<Options extends { readonly file: string }>(
  about: Pick<Check, "name" | "title" | "options">,
  judge: (facts: SourceFacts, options: Options) => Verdict | Promise<Verdict>,
): Check<Options> {
  return {
    looksAt: "source",
    ...about,
    async judge({ work }: Examination, _test: Test, options: Options): Promise<Verdict> {
      const file = work.required.get(options.file);
      return file ? judge({ work, file, code: await codeOf(file) }, options) : failed(...work.missing);
    },
  };
}
