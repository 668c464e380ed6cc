import * as z from "zod";
import type { SourceFile } from "../../sandbox/program.js";
import { strict } from "../../text/schema.js";
import { allOf } from "../../text/words.js";
import { type Cause, CODES } from "../findings/finding.js";
import type { GradingContext } from "../grading-context.js";
import type { Test } from "../rubric/rubric.js";
import type { Syntax } from "../syntax/tokens.js";
import type { Check, Verdict } from "./check.js";
import { normalLabel, readHeader } from "./header-comment.js";

const LABEL = strict({
  label: z.string().min(1),
  also: z.array(z.string()).default([]).describe("Other words that count as this label."),
  needsValue: z.boolean().default(false),
});
const OPTIONS = {
  labels: z.array(LABEL).min(1),
  placeholders: z.array(z.string()).default([]).describe("Texts of the starter code that are no value."),
};

type Options = z.infer<z.ZodObject<typeof OPTIONS>>;

const USUAL_PLACEHOLDERS =
  /^(<[^<>@]*>|\[[^[\]]*\]|\{[^{}]*\}|\(?((put |insert |enter )?(your|student)[ _](full )?name( goes)?( here)?|(today's|current) date|(insert|enter) (name|date|purpose)( here)?|(name|date|purpose) here|todo|tbd|x{3,}|[mdy]{2,4}([/.-][mdy]{2,4}){2})\)?)\.?$/i;

/** Each required file begins with a comment that has the labels. Each label of each file is an equal share. */
export const header: Check<Options> = {
  name: "header",
  title: "Every file has its header comment",
  looksAt: "source",
  options: OPTIONS,
  async judge({ rubric, work, language }: GradingContext, _test: Test, options: Options): Promise<Verdict> {
    const findings: Cause[] = [...work.missing];
    let present = 0;
    for (const file of work.required.values()) {
      const { absent, empty, line } = await faultsIn(file, language.syntax, options);
      present += options.labels.length - absent.length - empty.length;
      const faults = [
        absent.length > 0 ? [`lacks ${allOf(absent)}`] : [],
        empty.length > 0 ? [`has nothing filled in for ${allOf(empty)}`] : [],
      ].flat();
      if (faults.length === 0) continue;
      findings.push({
        code: CODES["incomplete-header"],
        message: `The comment at the top of ${file.path} ${faults.join(", and ")}.`,
        file: file.path,
        line,
        hint: `before any code, give each label a line, such as "${absent[0] ?? empty[0]}: ...".`,
      });
    }
    return { share: present / (rubric.files.length * options.labels.length), findings };
  },
};

async function faultsIn(
  file: SourceFile,
  syntax: Syntax,
  { labels, placeholders }: Options,
): Promise<{ absent: string[]; empty: string[]; line: number }> {
  const wordsOf = ({ label, also }: Options["labels"][number]): string[] => [label, ...also].map(normalLabel);
  const headings = labels.filter(({ needsValue }) => !needsValue).flatMap(wordsOf);
  const entries = await readHeader(file, syntax, new Set(labels.flatMap(wordsOf)), headings);
  const isValue = (value: string): boolean =>
    /[\p{L}\p{N}]/u.test(value) &&
    !USUAL_PLACEHOLDERS.test(value) &&
    !placeholders.some((text) => text.toLowerCase() === value.toLowerCase());
  const faults = { absent: [] as string[], empty: [] as string[], line: 1 };
  for (const wanted of labels) {
    const found = entries.filter(({ label }) => wordsOf(wanted).includes(label));
    if (!found[0]) faults.absent.push(wanted.label);
    else if (wanted.needsValue && !found.some(({ value }) => isValue(value))) {
      if (faults.empty.length === 0) faults.line = found[0].line;
      faults.empty.push(wanted.label);
    }
  }
  return faults;
}
