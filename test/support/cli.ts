import { resolve } from "node:path";
import { execa } from "execa";

export const BIN = resolve("dist/mazegrade.cjs");

/** Runs the built command. A non-zero exit is a result, not an error. */
export function mazegrade(args: string[], options: { cwd?: string; env?: Record<string, string> } = {}) {
  return execa(process.execPath, [BIN, ...args], { reject: false, stripFinalNewline: false, ...options });
}
