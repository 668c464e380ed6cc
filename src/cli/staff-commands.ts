import { availableParallelism } from "node:os";
import { Option } from "commander";
import { LANGUAGES } from "../languages/languages.js";
import type { HelpfulCommand } from "./command.js";
import type { ExitCode } from "./exit-codes.js";
import { choiceOption, formatOption, oneMore, rubricOption, seconds, wholeNumber, withJailOptions } from "./options.js";
import { withSandbox } from "./with-sandbox.js";

/** The commands that the build in a handout leaves out, along with all code that only they use. */
export function addStaffCommands(program: HelpfulCommand, finish: (code: ExitCode) => void): void {
  withJailOptions(
    program
      .command("grade")
      .description("grade a whole class, on all tests")
      .argument(
        "[class]",
        "a download from Canvas, Moodle, Blackboard, Brightspace or Gradescope, or a folder, zip or tar of student folders",
      )
      .addOption(rubricOption())
      .requiredOption("--out <folder>", "where the results go (required). To grade again, give this alone")
      .option("--jobs <n>", "how many students to grade at once", wholeNumber(1, 256), availableParallelism())
      .option("--gradebook <file>", "the LMS's gradebook or Moodle's worksheet, to fill in")
      .option("--no-gradebook", "go without the gradebook of the last run")
      .option("--column <name>", "which of the gradebook's assignments, by its name or the LMS's id for it")
      .option("--scale", "scale the marks to the points of the gradebook's column")
      .addOption(choiceOption("--missing <rule>", "for students with no work (default: skip)", ["skip", "zero"]))
      .option("--roster <file>", 'a CSV with the columns "work" and "student", which says whose each work is')
      .option("--no-roster", "go without the roster of the last run")
      .option(
        "--adjustments <file>",
        "your own marks and extensions, in a CSV like adjustments.csv in the results, or a marker's file. Give it once for each file",
        oneMore,
      )
      .option("--no-adjustments", "go without the --adjustments of the last run")
      .addOption(choiceOption("--date-order <order>", "how to read a date such as 3/9/2015", ["dmy", "mdy"]))
      .option("--no-similarity", "do not compare the submissions with each other")
      .option("--reveal", "show students the details of the final tests too"),
  )
    .examples(
      "grade submissions --rubric chihiro --out results",
      "grade submissions.zip --rubric p6.yaml --out results --gradebook export.csv --column P6",
      "grade --out results",
    )
    .action((path, flags) =>
      withSandbox(flags, async (sandbox) =>
        finish(await (await import("./commands/grade.js")).grade(path, flags, sandbox)),
      ),
    );

  withJailOptions(
    program
      .command("review")
      .description("mark a graded class in the browser: manual tests, comments, regrades")
      .argument("<results folder>", "the --out of mazegrade grade")
      .option("--marker <name>", "who is marking; it names your file of decisions (default: your user name)")
      .option("--section <name>", "take one section of the class")
      .addOption(
        new Option("--share <k/n>", "take one of n equal shares of the class, such as 2/3").conflicts("section"),
      )
      .option("--port <n>", "listen on this port (default: any free one)", wholeNumber(0, 65_535))
      .option("--no-open", "only print the address"),
  )
    .examples("review results", "review results --marker ta2 --share 2/3")
    .action((out, flags) =>
      withSandbox(flags, async (sandbox) =>
        finish(await (await import("./commands/review.js")).review(out, flags, sandbox)),
      ),
    );

  withJailOptions(
    program
      .command("catch-up", { hidden: true })
      .description("what the marking app runs after a decision")
      .argument("<results folder>", "the --out of mazegrade grade"),
  )
    .examples("catch-up results")
    .action((out, flags) =>
      withSandbox(flags, async (sandbox) => finish(await (await import("./commands/review.js")).catchUp(out, sandbox))),
    );

  program
    .command("new")
    .description("start a private copy of an assignment, with fresh final mazes")
    .argument("<folder>", "a new or empty folder")
    .requiredOption("--from <rubric>", "what to copy (required): a shipped rubric's name, a file or a folder")
    .option("--secret <secret>", "the same secret gives the same mazes (default: a random one)")
    .examples("new spring-p6 --from chihiro")
    .action(async (folder, flags) => finish(await (await import("./commands/new.js")).newCommand(folder, flags)));

  withJailOptions(
    program
      .command("verify")
      .description("test an assignment: its mazes, its examples, and which mistakes it catches")
      .argument("[rubric]", "a shipped rubric's name, a file or a folder (default: the nearest mazegrade.yaml)")
      .addOption(formatOption()),
  )
    .examples("verify spring-p6", "verify chihiro")
    .action(async (rubric, flags) => finish(await (await import("./commands/verify.js")).verify(rubric, flags)));

  const languages = LANGUAGES.map(({ name }) => name);
  program
    .command("handout")
    .description("write the students' starter repository, or a Gradescope autograder")
    .argument("<rubric>", "a shipped rubric's name, a file or a folder")
    .requiredOption("--out <folder>", "a new or empty folder, or an earlier handout to refresh (required)")
    .addOption(
      choiceOption(
        "--language <language>",
        "of the starter code (default: the earlier handout's, or the rubric's first)",
        languages,
      ),
    )
    .addOption(choiceOption("--for <whom>", "who gets it", ["students", "gradescope"]).default("students"))
    .examples("handout spring-p6 --out handout", "handout spring-p6 --for gradescope --out upload")
    .action(async (rubric, flags) => finish(await (await import("./commands/handout.js")).handout(rubric, flags)));

  program
    .command("schema")
    .description("print the JSON Schema for rubrics, for an editor")
    .examples("schema > rubric.schema.json")
    .action(async () => finish((await import("./commands/schema.js")).schema()));

  program
    .command("autograde", { hidden: true })
    .description("what a Gradescope autograder's run_autograder calls")
    .argument("<root>", "the folder with source, submission and submission_metadata.json")
    .examples("autograde /autograder")
    .action(async (root) => finish(await (await import("./commands/autograde.js")).autograde(root)));

  program
    .command("play")
    .description("play Mouse and apples, in the terminal or the browser")
    .argument("[level file]", "a .maz or XSB file (default: the game's own levels)")
    .option("--name <name>", "your name, in one word")
    .option("--level <n>", "start on this level", wholeNumber(1, 1_000_000))
    .option("--data-dir <folder>", "where records and saves are kept (default: your data folder)")
    .option("--seed <n>", "puts the cheese in the same places each time", wholeNumber(0, 2 ** 32 - 1))
    .option("--no-cheese", "play without cheese")
    .option("--web", "write the graphical game as one offline page, and open it")
    .option("--out <file>", "write that page here instead")
    .examples("play", "play level1.maz --name student01", "play --web")
    .action(async (file, flags) => finish(await (await import("./commands/play.js")).play(file, flags)));

  program
    .command("solve")
    .description("find the fewest moves for levels of the apples game")
    .argument("<level file>", "a .maz or XSB file")
    .option("--level <n>", "only this level of the file", wholeNumber(1, 1_000_000))
    .option("--time-limit <seconds>", "give up on a level after so long", seconds, 30)
    .option("--memory-limit <MB>", "give up on a level at so much memory", wholeNumber(256, 8192), 1024)
    .addOption(formatOption())
    .examples("solve level1.maz", "solve collection.xsb --level 12 --time-limit 60")
    .action(async (file, flags) => finish(await (await import("./commands/solve.js")).solve(file, flags)));
}
