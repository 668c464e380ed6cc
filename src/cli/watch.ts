import { once } from "node:events";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { watch as watchFiles } from "chokidar";
import { isClutter } from "../disk/entries.js";
import { statOf } from "../disk/submissions.js";
import { languageOfFile } from "../languages/languages.js";
import { explainError, InputError } from "../text/errors.js";
import { isArchiveName } from "../text/paths.js";
import { printableLine } from "../text/printable.js";
import { complain, paintErr, warn } from "./terminal.js";

/** An editor may save in several writes, or several files at once. */
const SETTLE_MS = 50;
const CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H";

/** Grades now, and again after each save, until interrupted. A save during a run is graded after it. */
export async function watch(path: string, out: string | undefined, grade: () => Promise<unknown>): Promise<never> {
  const isFolder = statOf(path).isDirectory();
  const root = resolve(isFolder ? path : dirname(path));
  const watcher = watchFiles(root, {
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    // The folder around a lone file may be a whole home folder.
    depth: isFolder ? 10 : 1,
    ignored: (file: string): boolean => isClutter(relative(root, file).replaceAll(sep, "/")),
  });
  let onSave = (): void => undefined;
  watcher.on("error", (error) => warn(`some files cannot be watched: ${explainError(error)}.`));
  watcher.on("all", (_event, file) => {
    const isWork = languageOfFile(file) !== undefined || isArchiveName(file) || basename(file) === basename(path);
    if (isWork && file !== resolve(out ?? "")) onSave();
  });
  await once(watcher, "ready").catch(() => undefined);
  for (;;) {
    const saved = new Promise<void>((wake) => {
      onSave = wake;
    });
    if (process.stdout.isTTY) process.stdout.write(CLEAR_SCREEN);
    await grade().catch((error: unknown) => {
      // The file may be gone for a moment, as when an editor replaces it.
      if (!(error instanceof InputError)) warn("this run failed through no fault of the program.");
      complain(explainError(error));
    });
    process.stderr.write(
      paintErr.dim(
        `\nWatching ${path === "." ? "this folder" : printableLine(path)}. Save to test again, or press Ctrl+C to stop.\n`,
      ),
    );
    await saved;
    await sleep(SETTLE_MS);
  }
}
