import { distance } from "fastest-levenshtein";
import * as z from "zod";
import type { SourceFile } from "../../sandbox/program.js";
import { isTypoOf } from "../../text/nearest.js";
import { stemOf } from "../../text/paths.js";
import { allOf } from "../../text/words.js";
import { type Cause, declareCodes, WILL_DECIDE } from "../findings/finding.js";
import type { GradingContext } from "../grading-context.js";
import { languageOf } from "../language.js";
import type { Test } from "../rubric/rubric.js";
import { findUse } from "../syntax/library-uses.js";
import { findRecursion } from "../syntax/recursion.js";
import { enclosing, hasRole, type Token } from "../syntax/tokens.js";
import { type Code, classesIn, usedCode } from "../syntax/used-code.js";
import { type Check, failed, type OptionReader, PASSED, undecided, type Verdict } from "./check.js";

const CONSTRUCT_CODES = declareCodes({
  "not-used": { standsAlone: true },
  "not-allowed": { standsAlone: true },
  "may-be-recursion": { standsAlone: true },
});

const KEYWORDS = ["for", "while", "do", "if", "break", "continue", "switch", "try"];
/** Not every language has these. Words such as "of" and "get" are left out, since they name methods too. */
const OTHER_KEYWORDS = "else elif case return lambda catch except finally throw raise global static new class".split(
  " ",
);
const CONSTRUCTS = ["loop", "recursion", ...KEYWORDS];

const OPTIONS = {
  what: z
    .array(
      z
        .string()
        .regex(
          /^[\p{L}@_$][\p{L}\p{N}_$./:-]*$/u,
          "must be loop, recursion, a keyword, or the name of a class or module",
        ),
    )
    .min(1)
    .max(50)
    .describe(`${CONSTRUCTS.join(", ")}, or a class or module by its name.`),
  file: z.string().optional().describe("Looks only at this required file."),
};

type Options = z.infer<z.ZodObject<typeof OPTIONS>>;

interface Sighting {
  readonly what: string;
  /** Absent where the code does not have it. */
  readonly place?: Pick<Cause, "file" | "line">;
  readonly isSure: boolean;
}

export const uses: Check<Options> = constructCheck(
  "uses",
  "Uses what the assignment asks for",
  true,
  (sightings, files) =>
    sightings.flatMap(({ what, place }) =>
      place
        ? []
        : {
            code: CONSTRUCT_CODES["not-used"],
            message: `The assignment asks for ${nounFor(what)}, but the grader found none in ${allOf(files)}.`,
            hint:
              what === "recursion"
                ? "a recursive method calls itself, directly or through another. A loop with a stack is not recursion."
                : "comments, text in quotes, unused imports and the course's own files do not count.",
          },
    ),
);

export const avoids: Check<Options> = constructCheck(
  "avoids",
  "Avoids what the assignment rules out",
  false,
  (sightings) =>
    sightings.flatMap(({ what, place, isSure }) =>
      place && isSure
        ? {
            code: CONSTRUCT_CODES["not-allowed"],
            message: `The assignment does not allow ${nounFor(what)}, but your code has ${what === "loop" ? "one" : "it"} here.`,
            ...place,
            hint: "write this part in another way. This is the first place, so look for others too.",
          }
        : [],
    ),
);

function nounFor(what: string): string {
  return what === "loop" ? "a loop" : KEYWORDS.includes(what) ? `"${what}"` : what;
}

/** `countsOwn` says whether a class that the student wrote passes for the one that is named. */
function constructCheck(
  name: string,
  title: string,
  countsOwn: boolean,
  mistakesIn: (sightings: readonly Sighting[], files: readonly string[]) => Cause[],
): Check<Options> {
  return {
    name,
    title,
    looksAt: "source",
    options: OPTIONS,
    read(options: Options, { refuse, source }: OptionReader): Options {
      for (const what of options.what.filter((one) => !CONSTRUCTS.includes(one))) {
        // Any other word is taken for a class, which no program has, so a slip here would decide every mark.
        const meant = meantBy(
          what,
          source.catalogue.languages.flatMap(({ syntax }) => [...(syntax.knownNames ?? [])]),
        );
        if (meant) throw refuse(`"${what}" would be a class or module that no program has. Did you mean "${meant}"?`);
      }
      return options;
    },
    async judge(context: GradingContext, _test: Test, options: Options): Promise<Verdict> {
      if (context.work.missing.length > 0) return failed(...context.work.missing);
      const all = await ownCode(context);
      const only = options.file === undefined ? undefined : context.work.required.get(options.file);
      const codes = only ? all.filter(({ file }) => file === only) : all;
      const classes = all.flatMap(({ tokens }) => classesIn(tokens));
      // A class within another is not in sight of other files.
      const own = new Set(
        classes.flatMap(([node, className]) => (hasRole(node.outer?.outer, "class") ? [] : className)),
      );
      const sightings = options.what.map((what) =>
        findConstruct(
          what,
          codes,
          countsOwn && classes.some(([, className]) => className === what) ? undefined : own,
          context,
        ),
      );
      const mistakes = mistakesIn(
        sightings,
        codes.map(({ file }) => file.path),
      );
      if (mistakes.length > 0) return failed(...mistakes);
      const unsure = sightings.find(({ isSure }) => !isSure);
      const message = `The grader cannot tell from the syntax whether this call is recursive.\n${WILL_DECIDE}`;
      return unsure ? undecided({ code: CONSTRUCT_CODES["may-be-recursion"], message, ...unsure.place }) : PASSED;
    },
  };
}

function meantBy(what: string, classes: readonly string[]): string | undefined {
  const typed = what.toLowerCase();
  if (classes.some((name) => `${name}.`.startsWith(`${what}.`) || what.startsWith(`${name}.`))) return undefined;
  const isClassName = /^[A-Z][a-z]+[A-Z][a-z]+$/.test(what);
  const bare = isClassName
    ? typed
    : typed.replace(/(?<=.)[-_/]?(loops?|statements?|blocks?|while|else|catch|case)$/, "");
  const construct = CONSTRUCTS.find((word) => word === bare || (word.length > 3 && isTypoOf(typed, word)));
  return construct ?? classes.find((name) => distance(typed, name.toLowerCase()) <= 1);
}

function ownCode({ work, rubric, language }: GradingContext): Promise<Code[]> {
  // The Maze that a handout has for the IDE is ours.
  const isOwn = ({ path }: SourceFile): boolean =>
    languageOf(path, rubric.catalogue.languages) !== undefined &&
    !/\.d$/.test(stemOf(path)) &&
    !(work.program?.world && stemOf(path) === "Maze");
  return usedCode([...work.required.values()], work.sources.slice(work.required.size).filter(isOwn), language.syntax);
}

/** With no `own` classes to tell it from, any mention of the name counts. */
function findConstruct(
  what: string,
  codes: readonly Code[],
  own: ReadonlySet<string> | undefined,
  { language, work }: GradingContext,
): Sighting {
  if (what === "recursion") {
    const call = findRecursion(codes, language.syntax);
    return { what, place: call && { file: call.code.file.path, line: call.token.line }, isSure: call?.isSure ?? true };
  }
  const find = (tokens: readonly Token[]): Token | undefined => {
    if (what === "loop") return tokens.find((token) => enclosing(token, "loop"));
    const word = (KEYWORDS.includes(what) && language.syntax.keywords?.[what]) || what;
    if (!own) return tokens.find(({ text }) => text === word);
    const asKeyword = (): Token | undefined => tokens.find(({ kind, text }) => kind === "sign" && text === word);
    if (KEYWORDS.includes(what)) return asKeyword();
    const keyword = OTHER_KEYWORDS.includes(what) ? asKeyword() : undefined;
    return keyword ?? findUse(tokens, what, own, work.sources, language.syntax);
  };
  for (const { file, tokens } of codes) {
    const token = find(tokens);
    if (token) return { what, place: { file: file.path, line: token.line }, isSure: true };
  }
  return { what, isSure: true };
}
