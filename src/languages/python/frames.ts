import { NO_SITE, packSite } from "../../sandbox/protocol.js";
import type { Memory } from "./memory.js";

/** Where CPython keeps its calls, from the offsets that it publishes for debuggers. */
export interface FrameLayout {
  /** The address of the pointer to the innermost frame. */
  readonly innermostAt: number;
  readonly previousAt: number;
  readonly codeAt: number;
  readonly instructionAt: number;
  readonly bytecodeAt: number;
}

/** One compiled function or module of the program's. */
export interface ProgramCode {
  readonly fileIndex: number;
  readonly isProvided: boolean;
  /** What `co_lines()` gives, as Python shows it. */
  readonly ranges: string;
  /** The line of each instruction, worked out from those when it is first needed. */
  lines?: Int32Array;
}

const BYTES_PER_INSTRUCTION = 2;
/** The lowest bits of a reference on the stack are flags. */
const ADDRESS_BITS = ~3;
/** More than the memory can hold, so that only a chain which a program has damaged is cut off. */
const MAX_FRAMES = 2 ** 24;

/**
 * Reads the program's calls straight from the memory. That costs the program nothing, works wherever it was stopped,
 * and goes by which code is running, so it cannot be misled by the names that code gives itself.
 */
export class Frames {
  readonly #memory: Memory;
  readonly #layout: FrameLayout;
  /** By the address of the code object. */
  readonly #codes: Map<number, ProgramCode>;

  constructor(memory: Memory, layout: FrameLayout, codes: Map<number, ProgramCode>) {
    this.#memory = memory;
    this.#layout = layout;
    this.#codes = codes;
  }

  /** As against the standard library's code, or the guest's. */
  get isInProgram(): boolean {
    const frame = this.#memory.word(this.#layout.innermostAt);
    return frame !== 0 && this.#codes.has(this.#codeOf(frame));
  }

  /** Innermost first. The instructor's code is passed over, unless it is asked for. */
  sites(most: number, { withProvided = false } = {}): number[] {
    const { innermostAt, previousAt, instructionAt, bytecodeAt } = this.#layout;
    const sites: number[] = [];
    let frame = this.#memory.word(innermostAt);
    for (let seen = 0; frame !== 0 && sites.length < most && seen < MAX_FRAMES; seen++) {
      const code = this.#codeOf(frame);
      const site = this.siteIn(code, this.#memory.word(frame + instructionAt) - code - bytecodeAt, withProvided);
      if (site !== NO_SITE) sites.push(site);
      frame = this.#memory.word(frame + previousAt);
    }
    return sites;
  }

  siteIn(address: number, offset: number, withProvided = false): number {
    const code = this.#codes.get(address);
    if (!code || (code.isProvided && !withProvided)) return NO_SITE;
    code.lines ??= linesOf(code.ranges);
    const line = code.lines[offset / BYTES_PER_INSTRUCTION];
    return line ? packSite(code.fileIndex, line) : NO_SITE;
  }

  #codeOf(frame: number): number {
    return this.#memory.word(frame + this.#layout.codeAt) & ADDRESS_BITS;
  }
}

/** An instruction with no line of its own goes with the one before it. */
function linesOf(ranges: string): Int32Array {
  const found = [...ranges.matchAll(/\((\d{1,7}), (\d{1,7}), (\d{1,6}|None)\)/g)];
  const lines = new Int32Array(Number(found.at(-1)?.[2] ?? 0) / BYTES_PER_INSTRUCTION);
  let line = 0;
  for (const [, start, end, own] of found) {
    line = Number(own) || line;
    lines.fill(line, Number(start) / BYTES_PER_INSTRUCTION, Number(end) / BYTES_PER_INSTRUCTION);
  }
  return lines;
}
