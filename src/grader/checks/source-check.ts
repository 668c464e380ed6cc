import type { SourceFile } from "../../sandbox/program.js";
import type { Examination } from "../examination.js";
import type { Test } from "../rubric/rubric.js";
import type { Work } from "../submission/work.js";
import { withOwnNames } from "../syntax/aliases.js";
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
    async judge({ rubric, work }: Examination, _test: Test, options: Options): Promise<Verdict> {
      const file = work.required.get(options.file);
      if (!file) return failed(...work.missing);
      const code = await codeOf(file);
      return judge(
        { work, file, code: work.language === "java" ? code : withOwnNames(code, new Set(rubric.files)) },
        options,
      );
    },
  };
}

/** The student's further files that this code names. */
export function helpersOf({ sources, required }: Work, code: readonly Token[]): SourceFile[] {
  return sources.slice(required.size).filter(({ path }) => {
    const stem = path.replace(/^.*\/|\.\w+$/g, "");
    return !required.has(stem) && code.some(({ text }) => text === stem);
  });
}
