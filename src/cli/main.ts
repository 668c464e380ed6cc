import { constants } from "node:os";
import { CommanderError } from "commander";
import { InputError } from "../io/input-error.js";
import { errorCode, explainError, isAboutPath } from "../io/system-error.js";
import { WriteError } from "../io/write-atomically.js";
import { EXIT, type ExitCode } from "./exit-codes.js";
import { buildProgram } from "./program.js";
import { complain } from "./terminal.js";

// Leaving through `exit` lets locks and the terminal be given back. Children end when their pipes close.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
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
