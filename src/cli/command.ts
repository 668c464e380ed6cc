import { Command, type ErrorOptions } from "commander";
import { type Advice, helpWith } from "../text/nearest.js";
import { printable } from "../text/printable.js";

/** What people try in place of a command or a flag, and ours for it. Each counts only where ours is offered. */
const OTHER_WORDS: Readonly<Record<string, readonly string[]>> = {
  test: ["check"],
  new: ["init", "create"],
  verify: ["validate"],
  review: ["mark", "serve"],
  "--final": ["--all", "--hidden"],
  "--format": ["--json", "--html"],
  "--out": ["--output"],
  "--require-jail": ["--jail"],
};

/** A command that answers a wrong call with examples of right ones. Commander's own guesses are too wild to follow. */
export class HelpfulCommand extends Command {
  #examples = "";

  override createCommand(name?: string): HelpfulCommand {
    return new HelpfulCommand(name);
  }

  examples(...lines: string[]): this {
    this.#examples = `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.map((line) => `  mazegrade ${line}`).join("\n")}`;
    return this.addHelpText("after", this.#examples);
  }

  override error(message: string, options?: ErrorOptions): never {
    const [, kind, word = ""] = /^error: unknown (command|option) '([^=]*).*'$/s.exec(message) ?? [];
    const help = kind ? `.${this.#helpWith(word, kind)}` : "";
    return super.error(`${printable(message)}${help}\n${this.#examples}\n`, options);
  }

  #helpWith(word: string, kind: string): string {
    const help = this.createHelp();
    const known =
      kind === "command"
        ? help.visibleCommands(this).map((command) => command.name())
        : help.visibleOptions(this).flatMap(({ long }) => long ?? []);
    const advice: Advice = Object.entries(OTHER_WORDS)
      .filter(([ours]) => known.includes(ours))
      .map(([ours, tried]) => [tried, `Did you mean "${ours}"?`]);
    return helpWith(word, known, `${kind}s`, advice);
  }
}
