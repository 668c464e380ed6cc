import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { buildInfo } from "../io/package-paths.js";
import { FORMATS } from "../reports/formats.js";
import type { ExitCode } from "./exit-codes.js";
import { examples, formatOption, rubricOption, seconds, speedOption, wholeNumber, withJailOptions } from "./options.js";

/** Declares the commands. Each one's code is loaded only when it is run, which keeps start-up short. */
export function buildProgram(finish: (code: ExitCode) => void): Command {
  const program = new Command("mazegrade")
    .description("An autograder for student maze solvers in Java, TypeScript and JavaScript.")
    .version(buildInfo().version)
    .showHelpAfterError("(add --help to see how it is used)")
    .exitOverride();

  withJailOptions(
    program
      .command("test")
      .description("grade one file, folder or zip")
      .argument("[path]", "the work to grade", ".")
      .addOption(rubricOption())
      .option("--final", "run the final tests too")
      .option("--as-student", "show the final tests as a student's feedback would")
      .addOption(
        new Option("--reveal", "with --format gradescope, keep the final tests' details").conflicts("asStudent"),
      )
      .addOption(formatOption(Object.keys(FORMATS)))
      .option("--out <file>", "write the report to a file, and print it as text")
      .option("--watch", "grade again whenever a file is saved"),
  )
    .addHelpText(
      "after",
      examples("test P6.java --rubric chihiro", "test --watch", "test --format html --out report.html"),
    )
    .action(async (path, flags) => finish(await (await import("./commands/test.js")).test(path, flags)));

  withJailOptions(
    program
      .command("run")
      .description("run a solver on one maze, and print its moves")
      .argument("<solver>", "a .java, .ts or .js file")
      .argument("<maze>", "a maze file")
      .addOption(rubricOption())
      .option("--trace <file>", "also save the run, for mazegrade replay")
      .option("--animate", "first play the moves in the terminal")
      .addOption(speedOption()),
  )
    .addHelpText("after", examples("run P6.java Maze1.txt", "run P6.java Maze1.txt --animate"))
    .action(async (solver, maze, flags) => finish(await (await import("./commands/run.js")).run(solver, maze, flags)));

  program
    .command("replay")
    .description("play a saved run in the terminal, or write it as a page")
    .argument("<trace>", "a file from mazegrade run --trace")
    .addOption(formatOption(["text", "html"]))
    .option("--out <file>", "write the page to this file")
    .addOption(speedOption())
    .addHelpText("after", examples("replay run.json", "replay run.json --out replay.html"))
    .action(async (trace, flags) => finish(await (await import("./commands/replay.js")).replay(trace, flags)));

  withJailOptions(
    program
      .command("sweep")
      .description("try every small maze, and print the smallest that fails")
      .argument("<solver>", "a .java, .ts or .js file, or a folder or zip")
      .addOption(rubricOption())
      .option("--max-size <n>", "the largest size of which every maze is tried", wholeNumber(2, 50), 6)
      .option("--rectangles", "also try mazes that are not square")
      .option("--large", "then try a few larger mazes, up to size 100")
      .addOption(formatOption()),
  )
    .addHelpText("after", examples("sweep P6.java", "sweep P6.java --large > fail.txt"))
    .action(async (solver, flags) => finish(await (await import("./commands/sweep.js")).sweep(solver, flags)));

  withJailOptions(
    program
      .command("grade")
      .description("grade a class on all tests")
      .argument("<class>", "a Canvas, Moodle or Gradescope download, or a folder or zip of student folders")
      .addOption(rubricOption())
      .requiredOption("--out <folder>", "where the results go")
      .option("--jobs <n>", "how many students to grade at once", wholeNumber(1, 256), availableParallelism())
      .option("--gradebook <file>", "a Canvas export or Moodle worksheet to fill in")
      .option("--column <name>", "which of the gradebook's assignments, by name or number")
      .option("--scale", "scale the marks to the points of the gradebook's column")
      .addOption(new Option("--missing <rule>", "for students with no work (default: skip)").choices(["skip", "zero"]))
      .option("--adjustments <file>", "a CSV of marks, times, extensions and input; later runs remember it")
      .addOption(new Option("--date-order <order>", "how to read a date such as 3/9/2015").choices(["dmy", "mdy"]))
      .option("--no-similarity", "do not compare the submissions with each other")
      .option("--reveal", "show students the details of the final tests too"),
  )
    .addHelpText(
      "after",
      examples(
        "grade submissions --rubric chihiro --out results",
        "grade submissions.zip --rubric p6.yaml --out results --gradebook export.csv --column P6",
      ),
    )
    .action(async (path, flags) => finish(await (await import("./commands/grade.js")).grade(path, flags)));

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
    .addHelpText("after", examples("play", "play level1.maz --name student01", "play --web"))
    .action(async (file, flags) => finish(await (await import("./commands/play.js")).play(file, flags)));

  program
    .command("solve")
    .description("find the fewest moves for levels of the apples game")
    .argument("<level file>", "a .maz or XSB file")
    .option("--level <n>", "only this level of the file", wholeNumber(1, 1_000_000))
    .option("--time-limit <seconds>", "give up on a level after so long", seconds, 30)
    .option("--memory-limit <MB>", "give up on a level at so much memory", wholeNumber(256, 8192), 1024)
    .addOption(formatOption())
    .addHelpText("after", examples("solve level1.maz", "solve collection.xsb --level 12 --time-limit 60"))
    .action(async (file, flags) => finish(await (await import("./commands/solve.js")).solve(file, flags)));

  program
    .command("doctor")
    .description("show what this machine can run, and how well it isolates")
    .addOption(formatOption())
    .addHelpText("after", examples("doctor"))
    .action(async (flags) => finish(await (await import("./commands/doctor.js")).doctor(flags)));

  return program;
}
