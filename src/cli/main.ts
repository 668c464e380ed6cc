import { constants } from "node:os";
import { type Command, CommanderError } from "commander";
import { buildInfo, shippedRubrics } from "../io/package-paths.js";
import { WriteError } from "../io/write-atomically.js";
import { errorCode, explainError, InputError, isAboutPath } from "../text/errors.js";
import { HelpfulCommand } from "./command.js";
import { EXIT, EXIT_CODES_HELP, type ExitCode, STOP_SIGNALS } from "./exit-codes.js";
import { addStaffCommands } from "./staff-commands.js";
import { addStudentCommands } from "./student-commands.js";
import { complain } from "./terminal.js";

// Leaving through `exit` lets locks and the terminal be given back. Children end when their pipes close.
for (const signal of STOP_SIGNALS) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}
process.stdout.on("error", (error) => process.exit(errorCode(error) === "EPIPE" ? process.exitCode : explain(error)));
process.on("uncaughtException", (error) => process.exit(explain(error)));

void main();

async function main(): Promise<void> {
  try {
    await buildProgram((code) => {
      process.exitCode = code;
    }).parseAsync();
  } catch (error) {
    process.exitCode = explain(error);
  }
}

function explain(error: unknown): ExitCode {
  // Commander has already printed its message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  complain(explainError(error));
  if (process.env.MAZEGRADE_DEBUG) console.error(error);
  const isCallers = error instanceof InputError || (error instanceof WriteError && isAboutPath(error.cause));
  return isCallers ? EXIT.badInput : EXIT.ourFault;
}

/** Declares the commands. Each one's code is loaded only when it is run, which keeps start-up short. */
function buildProgram(finish: (code: ExitCode) => void): HelpfulCommand {
  const program = new HelpfulCommand("mazegrade")
    .description("An autograder for student maze solvers in Java, TypeScript, JavaScript and Python.")
    .version(buildInfo().version)
    .showSuggestionAfterError(false)
    .showHelpAfterError("Add --help to see how it is used.")
    .examples("test P6.java", "help sweep")
    .addHelpText("afterAll", ({ command }) => rubricsHelp(command))
    .addHelpText("after", `\n${EXIT_CODES_HELP}`)
    .exitOverride();

  addStudentCommands(program, finish);
  addStaffCommands(program, finish);
  return program;
}

/** Goes below any help that speaks of the shipped rubrics, and below the list of commands. */
function rubricsHelp(command: Command): string {
  const names = shippedRubrics();
  const isWanted = !command.parent || command.helpInformation().includes("shipped");
  return isWanted && names.length > 0 ? `\nShipped rubrics:\n  ${names.join(", ")}` : "";
}
