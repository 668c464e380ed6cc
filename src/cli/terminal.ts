import { Chalk, type ChalkInstance, supportsColor, supportsColorStderr } from "chalk";
import { printable, withoutWorkflowCommands } from "../text/printable.js";

/** chalk does not follow NO_COLOR by itself. */
function paintFor(support: typeof supportsColor): ChalkInstance {
  return new Chalk({ level: support && !process.env.NO_COLOR ? support.level : 0 });
}

export const paintOut: ChalkInstance = paintFor(supportsColor);
export const paintErr: ChalkInstance = paintFor(supportsColorStderr);

/** In a GitHub workflow, a student's text could be obeyed as a command. Anywhere else it stays exact. */
export function forThisLog(text: string): string {
  return process.env.GITHUB_ACTIONS ? withoutWorkflowCommands(text) : text;
}

/** The caller has printed the address, so a machine with no browser is no fault. */
export async function openInBrowser(address: string): Promise<void> {
  const hasScreen = process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (!process.stdout.isTTY || !hasScreen) return;
  await (await import("open")).default(address).then(
    (opener) => opener.on("error", () => undefined),
    () => undefined,
  );
}

export function warn(message: string): void {
  process.stderr.write(`${paintErr.yellow("warning:")} ${forThisLog(printable(message))}\n`);
}

export function complain(message: string): void {
  process.stderr.write(`${paintErr.red("error:")} ${forThisLog(printable(message))}\n`);
}
