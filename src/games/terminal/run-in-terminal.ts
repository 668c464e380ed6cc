import { emitKeypressEvents, type Interface, type Key as Keypress } from "node:readline";
import type { WriteStream } from "node:tty";
import type { ChalkInstance } from "chalk";
import type { Key } from "../apples/keys.js";
import type { Session } from "../apples/session.js";
import { screenLines } from "./screen-lines.js";

/** Beeps that come at once sound like one. */
const BEEP_GAP_MS = 200;
const ESCAPE_WAIT_MS = 100;

/** Plays until the session ends, and gives its last words. The terminal is given back however the process ends. */
export async function runInTerminal(session: Session, paint: ChalkInstance): Promise<readonly string[]> {
  const { stdin, stdout } = process;
  const display = new Display(stdout);
  const draw = (): void => {
    display.show(screenLines(session, { width: stdout.columns || 80, height: stdout.rows || 24 }, paint));
  };
  const redraw = (): void => {
    display.forget();
    draw();
  };
  const take = (): void => {
    stdin.setRawMode(true);
    display.open();
    draw();
  };
  const giveBack = (): void => {
    display.close();
    stdin.setRawMode(false);
  };
  const suspend = (): void => {
    giveBack();
    process.kill(process.pid, "SIGTSTP");
    take();
  };
  const press = (key: Key): void => {
    const beeps = session.press(key).filter((sound) => sound === "beep");
    for (const index of beeps.keys()) setTimeout(() => stdout.write("\x07"), index * BEEP_GAP_MS);
    if (session.screen.kind !== "ended") draw();
  };

  emitKeypressEvents(stdin, { escapeCodeTimeout: ESCAPE_WAIT_MS } as unknown as Interface);
  process.on("exit", giveBack);
  process.on("SIGQUIT", () => process.exit(131));
  stdout.on("resize", redraw);
  try {
    take();
    return await new Promise((resolve, reject) => {
      stdin.on("end", () => resolve([])).on("error", reject);
      stdin.on("keypress", (text: string | undefined, keypress: Keypress) => {
        try {
          // In raw mode the terminal sends these as keys, and no signal.
          if (keypress.ctrl && keypress.name === "c") process.exit(130);
          else if (keypress.ctrl && keypress.name === "z" && process.platform !== "win32") suspend();
          else if (keypress.ctrl && keypress.name === "l") redraw();
          else press(keyOf(text, keypress));
          const { screen } = session;
          if (screen.kind === "ended") resolve(screen.lines);
        } catch (error) {
          reject(error);
        }
      });
    });
  } finally {
    stdout.off("resize", redraw);
    process.off("exit", giveBack);
    giveBack();
    stdin.removeAllListeners("keypress").pause();
  }
}

function keyOf(text: string | undefined, { name = "unknown", ctrl, meta }: Keypress): Key {
  if (name === "return") return "enter";
  if (name !== "escape" && (ctrl || meta)) return "unknown";
  return text !== undefined && /^\P{Cc}$/u.test(text) ? text : name;
}

/** The other screen, with no cursor, and with long lines cut instead of wrapped. */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/** Shows whole screens without flicker: it never clears, and sends only the lines that changed, in one write. */
class Display {
  readonly #output: WriteStream;
  #shown: readonly string[] = [];

  constructor(output: WriteStream) {
    this.#output = output;
  }

  open(): void {
    this.#output.write(ENTER);
    this.forget();
  }

  close(): void {
    this.#output.write(LEAVE);
  }

  /** For when the terminal may have moved what it showed. */
  forget(): void {
    this.#shown = [];
  }

  show(lines: readonly string[]): void {
    const changes = lines.map((line, row) => (line === this.#shown[row] ? "" : `\x1b[${row + 1};1H${line}\x1b[K`));
    this.#shown = lines;
    this.#output.write(changes.join(""));
  }
}
