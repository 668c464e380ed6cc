import { Command } from "commander";
import { buildInfo } from "../io/package-paths.js";
import { EXIT_CODES_HELP, type ExitCode } from "./exit-codes.js";
import { examples } from "./options.js";
import { addStaffCommands } from "./staff-commands.js";
import { addStudentCommands } from "./student-commands.js";

/** Declares the commands. Each one's code is loaded only when it is run, which keeps start-up short. */
export function buildProgram(finish: (code: ExitCode) => void): Command {
  const program = new Command("mazegrade")
    .description("An autograder for student maze solvers in Java, TypeScript and JavaScript.")
    .version(buildInfo().version)
    .showHelpAfterError("(add --help to see how it is used)")
    .addHelpText("after", `${examples("test P6.java", "help sweep")}\n\n${EXIT_CODES_HELP}`)
    .exitOverride();

  addStudentCommands(program, finish);
  addStaffCommands(program, finish);
  return program;
}
