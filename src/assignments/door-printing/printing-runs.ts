import type { GradingContext } from "../../grader/grading-context.js";
import { readSummary, type Summary } from "../../maze-api/doors/summary.js";
import { printedText, type Trace } from "../../maze-api/trace.js";
import type { Program } from "../../sandbox/program.js";
import { cached } from "../../text/maps.js";
import { type Copier, copiesWithSize } from "./resize.js";

/** One run of a program that prints a door maze. */
export interface Printout {
  readonly trace: Trace;
  readonly summary: Summary;
  /** How many rows or columns its tiles span, whichever is more. 0 when it printed no tile. */
  readonly size: number;
  readonly tileCount: number;
}

/** How the program could be made to use another n. */
export type Resizer =
  | { readonly way: "input" | "copy"; at(n: number): Promise<Printout> }
  | { readonly way: "none"; readonly reason: string };

const runs = new WeakMap<GradingContext, Map<number, PrintingRuns>>();

/** The runs of one student's door-maze program. Each is made when a check first asks for it. */
export class PrintingRuns {
  readonly n: number;
  readonly #context: GradingContext;
  readonly #program: Program;
  readonly #input: readonly string[];
  readonly #printouts = new Map<Program, Map<string, Promise<Printout>>>();
  #copiers: Promise<Copier[]> | undefined;
  #resizer: Promise<Resizer> | undefined;

  static of(context: GradingContext, n: number): PrintingRuns {
    const bySize = cached(runs, context, () => new Map<number, PrintingRuns>());
    return cached(bySize, n, () => new PrintingRuns(context, n));
  }

  private constructor(context: GradingContext, n: number) {
    const { program } = context.work;
    if (!program) throw new Error("There is no program to try");
    this.n = n;
    this.#context = context;
    this.#program = program;
    this.#input = context.input?.replace(/\n$/, "").split("\n") ?? [String(n)];
  }

  /** The next odd size, which shows whether the program works in general. */
  get otherN(): number {
    return this.n + 2;
  }

  /** The program as it was handed in, with n on its standard input. */
  usual(): Promise<Printout> {
    return this.#run(this.#program, this.#input);
  }

  /** Whether it wanted input before printing any tile. A pause at the end is no question. */
  async asks(): Promise<boolean> {
    const { trace, summary } = await this.usual();
    const firstRead = trace.events.findIndex(({ kind }) => kind === "read");
    if (firstRead === -1) return trace.ending.kind === "waiting" && summary.tiles.length === 0;
    return printoutOf({ ...trace, events: trace.events.slice(0, firstRead) }).size === 0;
  }

  /** Whether what it asked for changes its size, or at least can be refused. */
  async readsN(): Promise<boolean> {
    return (await this.asks()) && (await this.#answering(this.otherN)).size !== (await this.usual()).size;
  }

  resizer(): Promise<Resizer> {
    this.#resizer ??= this.#findResizer();
    return this.#resizer;
  }

  /** Each way of changing the program's literals that gives a whole maze at the next odd size, the likeliest first. */
  async *workingCopies(): AsyncGenerator<(n: number) => Promise<Printout>> {
    for (const copyWith of await this.#copies()) {
      const at = (n: number): Promise<Printout> => this.#run(copyWith(n), this.#input);
      const { size, tileCount } = await at(this.otherN);
      if (size === this.otherN && tileCount === size * size) yield at;
    }
  }

  #copies(): Promise<Copier[]> {
    this.#copiers ??= copiesWithSize(this.#program, this.n, this.#context.language.syntax);
    return this.#copiers;
  }

  async #findResizer(): Promise<Resizer> {
    if (await this.readsN()) return { way: "input", at: (n: number): Promise<Printout> => this.#answering(n) };
    for await (const at of this.workingCopies()) return { way: "copy", at };
    const reason =
      (await this.#copies()).length > 0
        ? `a copy with ${this.n} changed to ${this.otherN} does not print a maze of that size`
        : `it has no ${this.n} to change`;
    return { way: "none", reason: `The program does not read n, and ${reason}.` };
  }

  /** An even answer is followed by the usual one, in case the program asks again. */
  #answering(n: number): Promise<Printout> {
    const isN = (line: string): boolean => line.trim() === String(this.n);
    const changed = this.#input.map((line) => (isN(line) ? String(n) : line));
    if (n % 2 === 0) changed.splice(this.#input.findLastIndex(isN) + 1, 0, ...this.#input.filter(isN));
    return this.#run(this.#program, changed);
  }

  #run(program: Program, lines: readonly string[]): Promise<Printout> {
    const input = `${lines.join("\n")}\n`;
    const byInput = cached(this.#printouts, program, () => new Map<string, Promise<Printout>>());
    return cached(byInput, input, () => this.#record(program, input));
  }

  async #record(program: Program, input: string): Promise<Printout> {
    const { seed, limits } = this.#context.rubric;
    const runner = this.#context.runnerOf(program);
    const isCopy = program !== this.#program;
    try {
      if ((await runner.problems()).length > 0) return NOT_COMPILED;
      return printoutOf(await runner.run({ input, seed, limits }));
    } finally {
      // A copy is run once, and its JVM need not wait for the last test.
      if (isCopy) runner.close();
    }
  }
}

/** What a copy gives when changing a number has broken it, as with two equal `case` labels. */
export const NOT_COMPILED: Printout = {
  trace: { version: 1, entry: "main", events: [], outputCut: false, ending: { kind: "no-entry" } },
  summary: { tiles: [] },
  size: 0,
  tileCount: 0,
};

function printoutOf(trace: Trace): Printout {
  // Debug lines on the other stream could land in the middle of a line, so it is read only if this one has no tile.
  const onOut = readSummary(printedText(trace, "out"));
  const summary = onOut.tiles.some(({ locks }) => locks !== undefined) ? onOut : readSummary(printedText(trace));
  const tiles = summary.tiles.filter(({ locks }) => locks !== undefined);
  const span = (key: "row" | "column"): number => new Set(tiles.map((tile) => tile[key])).size;
  const tileCount = new Set(tiles.map(({ row, column }) => `${row} ${column}`)).size;
  return { trace, summary, size: Math.max(span("row"), span("column")), tileCount };
}
