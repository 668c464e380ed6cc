import * as z from "zod";
import { ANSWER_FORMS } from "../../maze-api/answer/answer.js";
import { WORLD_NAMES } from "../../maze-api/worlds.js";
import { strict } from "../../text/schema.js";
import type { Catalogue } from "../assignment.js";
import type { Check } from "../checks/check.js";
import { GENERAL_CHECKS } from "../checks/checks.js";
import { DEADLINE_ADVICE, LIMITS_ADVICE, RUBRIC_ADVICE, TEST_ADVICE } from "./advice.js";
import { ACCESS, PARTIAL_CREDIT } from "./rubric.js";

export const RUBRIC_VERSION = 1;

const text = z.string().min(1).max(500);
const count = (max: number): z.ZodNumber => z.int().min(1).max(max);
/** YAML reads `id: 1` as a number, which nobody means. */
const id = z.union([text, z.int()], {
  error: (issue) => (issue.input === undefined ? "is missing" : "must be a name"),
});

const stem = text.regex(/^[\p{L}\p{N}_$-]+$/u, "must be a file's name without its ending, such as P6");
/** It arrives as text however it was typed. The number is for an editor that checks the rubric. */
const typed = (max: number): z.ZodType<string | number> =>
  z.union([z.string().max(max), z.number()], {
    error: `must be text of up to ${max} characters`,
  });

/** A guest has room for the answers to only so many questions with each move. */
const MAX_ALIASES = 40;
const aliases = z
  .record(text, text)
  .refine((given) => Object.keys(given).length <= MAX_ALIASES, `has more than ${MAX_ALIASES} names`);

const answer = strict({
  as: z
    .enum(ANSWER_FORMS)
    .describe("letters: UDLR or NSWE. cells: pairs of numbers. drawing: the maze, with the way marked."),
  noWay: text
    .regex(/^.*\S.*$/, "must be one line of text")
    .optional()
    .describe("What a program prints where there is no way."),
  mark: z
    .string()
    .regex(/^\S$/u, "must be one character")
    .optional()
    .describe("In a drawing, the symbol on the way. * by default."),
  pair: z
    .array(z.enum(["row", "column"]))
    .refine((order) => order.length === 2 && order[0] !== order[1], "must be [row, column] or [column, row]")
    .optional()
    .describe("For cells, the order of the two numbers. [row, column] by default."),
  countFrom: z
    .int()
    .min(0)
    .max(1)
    .optional()
    .describe("For cells, the number of the first row and column. 0 by default."),
});

export const partKeys = {
  check: text,
  id: text.optional().describe("Names this part in reports and adjustments. The check's name by default."),
  requirement: text
    .optional()
    .describe("The assignment's name for this rule, such as R4, with which findings then start."),
  weight: z
    .number()
    .positive()
    .optional()
    .describe("Its share of the test's points, against the others'. 1 by default."),
};

/** Each check has options of its own, which are checked once its name is known. */
const checks = z
  .array(
    z.union([text, z.looseObject({ check: text })], {
      error: 'must be a name, or keys that include "check", as in { check: uses, what: [recursion] }',
    }),
  )
  .min(1)
  .max(50);

const partialCredit = z
  .enum(PARTIAL_CREDIT)
  .describe("none: all or nothing. checks: by check. progress: also by how far.");

const limits = strict(
  {
    calls: count(2_000_000).optional(),
    moves: count(1_000_000).optional(),
    fuel: count(100_000_000_000).optional(),
    memoryMb: z.int().min(16).max(1024).optional(),
    outputCharacters: count(10_000_000).optional(),
    filesMb: count(64).optional(),
    wallMs: count(600_000).optional(),
  },
  LIMITS_ADVICE,
);

const percent = z.number().min(0).max(100);

const deadline = strict(
  {
    due: text.describe("A date and time, such as 2015-03-09 18:00."),
    lateUntil: text.describe("Later work earns nothing."),
    timeZone: text.describe("Of both dates, such as America/Denver."),
    latePenaltyPercent: percent.describe("The share of the marks earned that late work loses."),
    latePenaltyPercentPerDay: percent.describe("The same, for each day begun."),
    late: z
      .enum(["reject"], {
        error: 'can only be reject. To accept late work, leave it out, or give a "latePenaltyPercent".',
      })
      .describe("Late work earns nothing."),
  },
  DEADLINE_ADVICE,
).partial();

const test = strict({
  id,
  title: text.optional(),
  points: z.number().min(0).max(1_000_000),
  stage: z.enum(["preliminary", "final"]).optional().describe("Final tests are hidden from students."),
  maze: text.optional().describe("A maze file, relative to this rubric."),
  unsolvable: z.boolean().optional().describe("The maze has no way, and a program passes by finding that out."),
  args: z.array(typed(500)).max(100).optional().describe("The program's arguments. They follow the maze's name."),
  input: typed(200_000).optional().describe("The program's standard input."),
  inputFiles: z.array(text).max(100).optional().describe("Files that the program can read by their base names."),
  checks: checks.optional(),
  manual: z
    .string({ error: 'must say what a person is to mark, such as "Comments and names"' })
    .trim()
    .min(1)
    .max(500)
    .optional()
    .describe("What a person is to mark, such as Comments and names. The test then has no maze and no checks."),
  needs: z.array(id).optional().describe("Earlier tests that must pass, or this one is skipped."),
  partialCredit: partialCredit.optional(),
});

/** One rubric file, with the keys of each language and assignment. Every key may be left to the rubric that it extends. */
export function rubricSchemaOf({ languages, assignments }: Catalogue) {
  const settings = languages.flatMap((language) => Object.entries(language.settings ?? {}));
  const ownKeys = (which: "keys" | "testKeys"): object => Object.assign({}, ...assignments.map((one) => one[which]));
  return strict(
    {
      $schema: text,
      version: z.literal(RUBRIC_VERSION, {
        error: `must be ${RUBRIC_VERSION}: a later one needs a newer mazegrade. It is the version of the format, not of your assignment.`,
      }),
      extends: text.describe("A shipped rubric or a file. A key given here replaces that one's whole."),
      title: text.describe("Heads each student's feedback."),
      task: z.string().max(20_000).describe("What students are asked to do, in Markdown, for the handout's README."),
      world: z.enum(WORLD_NAMES).describe("The kind of maze that programs walk."),
      aliases: aliases.describe("Your names for the maze's methods, such as { atExit: isDone }."),
      methods: z.array(text).min(1).max(100).describe("Offers only these methods, and their aliases."),
      access: z.enum(ACCESS).describe("api: programs get a Maze. file or input: they read the maze themselves."),
      answer: answer.describe("How the way that a program prints is read."),
      allowFiles: z.boolean().describe("Gives programs a file system in memory, even if no test needs one."),
      files: z
        .array(stem)
        .min(1)
        .max(50)
        .describe(
          "The required files, without their endings. The first starts the program, unless main names another.",
        ),
      provided: z
        .array(text)
        .max(100)
        .describe("Your own source files. They replace a student's copy, and are never blamed."),
      main: stem.describe("The file that starts the program, where it is not the first of the required ones."),
      languages: z
        .array(z.enum(languages.map(({ name }) => name)))
        .min(1)
        .describe("In order of preference."),
      ...(Object.fromEntries(
        settings.map(([key, { least, most, doc }]) => [key, z.int().min(least).max(most).describe(doc)]),
      ) as object),
      starters: z.array(text).max(150).describe("The starter files, which are passed over if handed in untouched."),
      misnamedPenaltyPercent: percent.describe("Forgives a wrong file name at this price."),
      counterexamples: z
        .boolean()
        .describe("Shows the smallest failing maze in place of a hidden one. True by default."),
      deadline: deadline.describe("What late work costs."),
      seed: z.int().min(0).max(1_000_000).describe("Fixes all chance in the students' programs."),
      limits: limits.describe("What one run may use."),
      ...ownKeys("keys"),
      checks: checks.describe("For each maze test that has none of its own."),
      partialCredit,
      tests: z
        .array(strict({ ...test.shape, ...ownKeys("testKeys") }, TEST_ADVICE))
        .min(1)
        .max(1000)
        .describe("Each has an id, points, and a maze, checks of its own or manual."),
      examples: z
        .array(strict({ path: text, score: z.number().min(0) }))
        .max(1000)
        .describe(
          "Programs for mazegrade verify, with the score that each must get, leaving out any manual test. They are not inherited.",
        ),
    },
    RUBRIC_ADVICE,
  ).partial();
}

export type RubricKeys = z.infer<ReturnType<typeof rubricSchemaOf>>;
export type TestKeys = z.infer<typeof test>;

export function checksOf({ assignments }: Catalogue): Check[] {
  return [...GENERAL_CHECKS, ...assignments.flatMap((assignment) => assignment.checks)];
}

/** The rubric's keys for an editor to complete and check, with each check's own options spelt out. */
export function rubricJsonSchema(catalogue: Catalogue): object {
  const withOptions = checksOf(catalogue).map(({ name, title, options }) =>
    strict({ ...options, ...partKeys, check: z.literal(name) }).describe(title),
  );
  const part = z.union([z.enum(checksOf(catalogue).map(({ name }) => name)), ...withOptions]);
  const settings = { target: "draft-7", io: "input" } as const;
  const { $schema: _, ...partSchema } = z.toJSONSchema(part, settings);
  const whole = z.toJSONSchema(rubricSchemaOf(catalogue), {
    ...settings,
    override({ zodSchema, jsonSchema }): void {
      if (zodSchema !== checks.element) return;
      for (const key of Object.keys(jsonSchema)) delete jsonSchema[key];
      jsonSchema.$ref = "#/definitions/check";
    },
  });
  return { title: "A mazegrade rubric", ...whole, definitions: { check: partSchema } };
}
