import { Chalk, type ChalkInstance, supportsColor, supportsColorStderr } from "chalk";
import { printable } from "../io/printable.js";

/** chalk does not follow NO_COLOR by itself. */
function paintFor(support: typeof supportsColor): ChalkInstance {
  return new Chalk({ level: support && !process.env.NO_COLOR ? support.level : 0 });
}

export const paintOut: ChalkInstance = paintFor(supportsColor);
export const paintErr: ChalkInstance = paintFor(supportsColorStderr);

export function warn(message: string): void {
  process.stderr.write(`${paintErr.yellow("warning:")} ${printable(message)}\n`);
}

export function complain(message: string): void {
  process.stderr.write(`${paintErr.red("error:")} ${printable(message)}\n`);
}
