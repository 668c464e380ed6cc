import type { WriteStream } from "node:tty";

/** The other screen, with no cursor, and with long lines cut instead of wrapped. */
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";

/** Shows whole screens without flicker: it never clears, and sends only the lines that changed, in one write. */
export class Display {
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
