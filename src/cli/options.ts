import { type Command, InvalidArgumentError, Option } from "commander";
import { didYouMean } from "../text/nearest.js";

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) < min || Number(text) > max) {
      throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
    }
    return Number(text);
  };
}

export function seconds(text: string): number {
  if (!/^\d*\.?\d+$/.test(text) || Number(text) === 0) {
    throw new InvalidArgumentError("It must be a number of seconds above 0, such as 10 or 0.5.");
  }
  return Number(text);
}

export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).argParser((text: string): string => {
    if (choices.includes(text)) return text;
    throw new InvalidArgumentError(`Allowed choices are ${choices.join(", ")}.${didYouMean(text, choices)}`);
  });
}

export function rubricOption(): Option {
  return new Option(
    "--rubric <rubric>",
    "a shipped rubric's name, a file or a folder (default: the nearest mazegrade.yaml)",
  );
}

export function formatOption(formats: readonly string[] = ["text", "json"]): Option {
  return choiceOption("--format <format>", "what to print", formats).default("text");
}

export function speedOption(): Option {
  return new Option("--speed <n>", "moves a second (default: 6, or more for a long run)").argParser(
    wholeNumber(1, 1000),
  );
}

export function withJailOptions<Own extends Command>(command: Own): Own {
  return command
    .addOption(
      new Option("--require-jail", "stop unless Java can run inside bubblewrap, Linux's sandbox").conflicts("jail"),
    )
    .option("--no-jail", "run Java without bubblewrap. This is less safe, but forbidden calls are still refused");
}

/** Collects the values of an option that can be given more than once. */
export function oneMore(value: string, earlier: readonly string[] | false | undefined): string[] {
  return [...(earlier || []), value];
}
