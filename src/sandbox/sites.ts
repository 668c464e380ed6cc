import { MAX_CALLERS, type Site } from "../maze-api/trace.js";
import { cached } from "../text/maps.js";
import { unpackSite } from "./protocol.js";

/** Gives the line that the student wrote, where a translation has moved it. */
export type SourceLine = (fileIndex: number, line: number) => number;

/** Turns a guest's packed sites into places in the student's files. Equal places are one object, which keeps a trace small. */
export class Sites {
  readonly #files: readonly string[];
  readonly #sourceLine: SourceLine;
  readonly #plain = new Map<number, Site | undefined>();
  readonly #called = new Map<string, Site>();

  constructor(files: readonly string[], sourceLine: SourceLine) {
    this.#files = files;
    this.#sourceLine = sourceLine;
  }

  at(packed: number): Site | undefined {
    if (!this.#plain.has(packed)) {
      const { fileIndex, line: translated } = unpackSite(packed);
      const [file, line] = [this.#files[fileIndex], this.#sourceLine(fileIndex, translated)];
      this.#plain.set(packed, file === undefined || line < 1 ? undefined : { file, line });
    }
    return this.#plain.get(packed);
  }

  /**
   * A site with the calls that led to it. The first of `stack` is the method that the site itself is in.
   * A recursion is followed only until it comes round, since naming a line again says nothing new.
   */
  withCallers(packed: number, stack: readonly number[]): Site | undefined {
    const site = this.at(packed);
    if (!site || stack.length < 2) return site;
    const chain = [packed];
    for (const caller of stack.slice(1)) {
      if (caller === chain.at(-1) || !this.at(caller)) continue;
      if (chain.includes(caller) || chain.length > MAX_CALLERS) break;
      chain.push(caller);
    }
    if (chain.length === 1) return site;
    return cached(this.#called, chain.join(), () => ({
      ...site,
      callers: chain.slice(1).flatMap((caller) => this.at(caller) ?? []),
    }));
  }
}
