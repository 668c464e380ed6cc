import { randomInt } from "node:crypto";
import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import envPaths from "env-paths";
import { nameComplaint, tidyName } from "../../games/apples/player-name.js";
import { GAME_TITLE } from "../../games/apples/screen.js";
import { type PageSetup, Session } from "../../games/apples/session.js";
import { FolderStore } from "../../games/disk/folder-store.js";
import { levelsInFile, shippedLevels } from "../../games/disk/level-entries.js";
import { runInTerminal } from "../../games/terminal/run-in-terminal.js";
import { htmlPage } from "../../io/page.js";
import { writeAtomically } from "../../io/write-atomically.js";
import { errorCode, explainError, InputError } from "../../text/errors.js";
import { printable, printableLine } from "../../text/printable.js";
import { counted } from "../../text/words.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { refuseToOverwrite } from "../output-file.js";
import { openInBrowser, paintOut } from "../terminal.js";

interface Flags {
  readonly name?: string;
  readonly level?: number;
  readonly dataDir?: string;
  readonly seed?: number;
  readonly cheese: boolean;
  readonly web?: boolean;
  readonly out?: string;
}

export async function play(file: string | undefined, flags: Flags): Promise<ExitCode> {
  const setup = setupOf(file, flags);
  const folder = flags.dataDir ?? envPaths("mazegrade", { suffix: "" }).data;
  checkFolder(folder);
  if (flags.web || flags.out) {
    // A browser may tie a page's storage to its path, so the path stays the same from run to run.
    const page = resolve(flags.out ?? join(folder, "mouse-and-apples.html"));
    refuseToOverwrite(page, file ? [file] : []);
    writeAtomically(page, htmlPage("game", GAME_TITLE, setup));
    process.stderr.write("Open this page in a browser. It works offline:\n");
    process.stdout.write(`${printableLine(page)}\n`);
    if (!flags.out) await openInBrowser(pathToFileURL(page).href);
    return EXIT.ok;
  }
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.TERM === "dumb") {
    throw new InputError("the game needs a terminal, and there is none here. Run it in one, or add --web for a page.");
  }
  const session = new Session({ ...setup, seed: setup.seed ?? randomInt(2 ** 31) }, new FolderStore(folder));
  for (const line of await runInTerminal(session, paintOut)) process.stdout.write(`${printable(line)}\n`);
  return EXIT.ok;
}

function setupOf(file: string | undefined, flags: Flags): PageSetup {
  const levels = file === undefined ? shippedLevels() : levelsInFile(file);
  const name = flags.name === undefined ? undefined : tidyName(flags.name);
  const complaint = name === undefined ? undefined : nameComplaint(name);
  if (complaint) throw new InputError(`--name cannot be "${printableLine(flags.name ?? "")}". ${complaint}`);
  const chosen = flags.level === undefined ? undefined : levels.findIndex(({ number }) => number === flags.level);
  if (chosen === -1) {
    const count = new Set(levels.map(({ number }) => number)).size;
    throw new InputError(
      `there is no level ${flags.level} among the ${counted(count, "level")} of ${file ?? "the game"}`,
    );
  }
  const startAt = chosen ?? (file !== undefined && (name !== undefined || levels.length === 1) ? 0 : undefined);
  return { levels, name, startAt, seed: flags.seed, hasCheese: flags.cheese };
}

/** One that is missing is made by the first record or save. */
function checkFolder(folder: string): void {
  try {
    if (!statSync(folder).isDirectory()) throw new Error("this is a file");
  } catch (error) {
    if (errorCode(error) === "ENOENT") return;
    throw new InputError(`records and saves cannot be kept here: ${explainError(error)}`, { file: folder });
  }
}
