import { extname } from "node:path";
import { type Command, Option } from "commander";
import { FORMATS } from "../reports/formats.js";
import type { HelpfulCommand } from "./command.js";
import type { ExitCode } from "./exit-codes.js";
import { formatOption, rubricOption, speedOption, wholeNumber, withJailOptions } from "./options.js";
import { warmUpFor, withSandbox } from "./with-sandbox.js";

const FORMAT_BY_ENDING: Record<string, string> = { html: "html", json: "json", md: "markdown", xml: "junit" };

/** The commands that the build in a handout has too. */
export function addStudentCommands(program: HelpfulCommand, finish: (code: ExitCode) => void): void {
  withJailOptions(
    program
      .command("test")
      .description("test one student's program")
      .argument("[path]", "a file, folder, zip or tar", ".")
      .addOption(rubricOption())
      .option("--final", "run the final tests too, which are hidden from students")
      .option("--as-student", "with --final, show those tests as a student's feedback would")
      .addOption(
        new Option("--reveal", "with --format gradescope, keep the final tests' details").conflicts("asStudent"),
      )
      .addOption(formatOption(Object.keys(FORMATS)))
      .option("--out <file>", "write the report to a file, whose ending can choose the format, and print it as text")
      .option("--watch", "grade again whenever a file is saved")
      .option("--open", "show the replay page in a browser. With --watch, it follows each save"),
  )
    .examples("test P6.java --rubric chihiro", "test --watch --open", "test --format html --out report.html")
    .action((path, flags, command: Command) =>
      withSandbox(flags, async (sandbox) => {
        await warmUpFor(path, sandbox);
        const implied =
          command.getOptionValueSource("format") === "default" &&
          FORMAT_BY_ENDING[
            extname(flags.out ?? "")
              .slice(1)
              .toLowerCase()
          ];
        finish(
          await (await import("./commands/test.js")).test(path, { ...flags, format: implied || flags.format }, sandbox),
        );
      }),
    );

  withJailOptions(
    program
      .command("run")
      .description("run a solver on one maze, and print its moves")
      .argument("<solver>", "a .java, .ts, .js or .py file")
      .argument("<maze>", "a maze file")
      .addOption(rubricOption())
      .option("--trace <file>", "also save the run, for mazegrade replay")
      .option("--animate", "first play the moves in the terminal")
      .addOption(speedOption()),
  )
    .examples("run P6.java mazes/Maze1.txt", "run P6.java mazes/Maze1.txt --animate")
    .action((solver, maze, flags) =>
      withSandbox(flags, async (sandbox) => {
        await warmUpFor(solver, sandbox);
        finish(await (await import("./commands/run.js")).run(solver, maze, flags, sandbox));
      }),
    );

  program
    .command("replay")
    .description("play a saved run in the terminal, or write it as a page")
    .argument("<trace>", "a file from mazegrade run --trace")
    .addOption(formatOption(["text", "html"]))
    .option("--out <file>", "write the page to this file")
    .addOption(speedOption())
    .examples("replay run.json", "replay run.json --out replay.html")
    .action(async (trace, flags) => finish(await (await import("./commands/replay.js")).replay(trace, flags)));

  withJailOptions(
    program
      .command("sweep")
      .description("try many made-up mazes, and print the smallest that fails")
      .argument("<solver>", "a .java, .ts, .js or .py file, or a folder, zip or tar")
      .addOption(rubricOption())
      .option("--max-size <n>", "try no larger maze, unless with --large", wholeNumber(2, 50))
      .option("--rectangles", "also try mazes that are not square")
      .option("--large", "go on to a few mazes of sizes up to 100")
      .addOption(formatOption()),
  )
    .examples("sweep P6.java", "sweep P6.java --large > fail.txt")
    .action((solver, flags) =>
      withSandbox(flags, async (sandbox) =>
        finish(await (await import("./commands/sweep.js")).sweep(solver, flags, sandbox)),
      ),
    );

  program
    .command("doctor")
    .description("show what this machine can run, and how well it isolates")
    .addOption(formatOption())
    .examples("doctor")
    .action(async (flags) => finish(await (await import("./commands/doctor.js")).doctor(flags)));
}
