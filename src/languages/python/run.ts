import type { ApiMethod, Value } from "../../maze-api/api.js";
import { type Random, seededRandom } from "../../maze-api/random.js";
import type { LimitName, Stream, Trace } from "../../maze-api/trace.js";
import { worldOf } from "../../maze-api/worlds.js";
import type { SourceFile } from "../../sandbox/program.js";
import { clockStartMs, MAX_STACK_SITES, type Message, NO_SITE, packSite } from "../../sandbox/protocol.js";
import { Referee } from "../../sandbox/referee.js";
import type { RunRequest } from "../../sandbox/runtime.js";
import { isMemoryShortage, isOverrun, isStackOverflow, OUT_OF_MEMORY } from "../../text/errors.js";
import { platform } from "../platform.js";
import type { Booted } from "./boot.js";
import { type Code, FileSystem } from "./file-system.js";
import { Frames, type ProgramCode } from "./frames.js";
import type { Host, Interpreter } from "./interpreter.js";
import { loopAmong } from "./loop-line.js";
import { Meter } from "./meter.js";
import { OpenFiles } from "./open-files.js";

/** What the host knows of a compiled program. */
export interface Loaded {
  /** The one that starts it comes first. */
  readonly files: readonly SourceFile[];
  readonly provided: readonly SourceFile[];
  readonly code: Code;
  readonly codes: ReadonlyMap<number, ProgramCode>;
}

/** Thrown through CPython to end a run. No Python code can catch it. */
const OVER = Object.freeze({});
/** The limit on recursion in guest/system.py. A program that fills its memory deeper down has raised it, and recursed on. */
const RUNAWAY_DEPTH = 50_000;
/** What the host keeps of the lines of modules that a run compiles. */
const MAX_RANGE_CHARACTERS = 2 ** 24;
const MAX_MEMORY_BYTES = 2 ** 31 - 2 ** 16;
const MAX_SLEEP_MS = 1e9;

/** One run of one program. It stands between CPython and the referee. */
export class Run implements Host {
  readonly files: OpenFiles;
  readonly random: Random;
  readonly #interpreter: Interpreter;
  readonly #booted: Booted;
  readonly #loaded: Loaded;
  readonly #request: RunRequest;
  readonly #referee: Referee;
  readonly #api: readonly ApiMethod[];
  readonly #codes: Map<number, ProgramCode>;
  readonly #frames: Frames;
  readonly #meter: Meter;
  readonly #allowedBytes: number;
  readonly #decoders = { out: new TextDecoder("utf-8", { ignoreBOM: true }), err: new TextDecoder() };
  /** Beside the instructor's files: where the student's code last returned, for when those act on their own. */
  #lastReturn = NO_SITE;
  #rangesLeft = MAX_RANGE_CHARACTERS;
  #hasActed = false;

  constructor(interpreter: Interpreter, booted: Booted, loaded: Loaded, request: RunRequest) {
    const { maze, files, limits, seed } = request;
    this.#interpreter = interpreter;
    this.#booted = booted;
    this.#loaded = loaded;
    this.#request = request;
    this.#referee = new Referee(
      request,
      loaded.files.map(({ path }) => path),
    );
    this.#api = worldOf(maze ?? {})?.api ?? [];
    this.#codes = new Map(loaded.codes);
    this.#frames = new Frames(interpreter.memory, booted.frames, this.#codes);
    this.#meter = new Meter(interpreter.exports, limits);
    this.#allowedBytes = Math.min(MAX_MEMORY_BYTES, interpreter.regions.heapEnd + limits.memoryMb * 2 ** 20);
    this.random = seededRandom(seed);
    const system = new FileSystem(loaded.code, {
      // Even with no files, a program may ask whether its maze is there.
      given: files ?? (maze ? [{ path: maze.name, text: "" }] : []),
      bytesAllowed: limits.filesMb * 2 ** 20,
      use: (what): void => (files ? this.#act() : this.refuse(what)),
      isProgramAsking: (): boolean => this.#frames.isInProgram,
      overflow: (): never => this.#stopAt("files"),
    });
    this.files = new OpenFiles(system, {
      print: (stream, bytes): void => this.#print(stream, bytes),
      readLine: (): string | undefined => this.#readLine(),
    });
  }

  toTheEnd(): Trace {
    const { maze, args = [], seed } = this.#request;
    this.#interpreter.connect(this);
    try {
      this.#interpreter.call(this.#booted.guest.run, JSON.stringify({ mazeName: maze?.name, args, seed }));
      this.#referee.end({ kind: "crashed", error: "An error that could not be shown", stack: [] });
    } catch (error) {
      if (error !== OVER) this.#explain(error);
    }
    return this.#referee.trace();
  }

  hear([kind, ...args]: readonly Value[]): Value | undefined {
    if (typeof kind === "number") return this.#callMaze(kind, args);
    const [first = "", second = ""] = args;
    switch (kind) {
      case "open":
        this.#hasActed = true;
        return this.#tell(["open", second === true ? NO_SITE : this.#site(), `${first}`, second === true]);
      case "has-moved":
        return this.#referee.newMoves > 0;
      case "returning":
        this.#lastReturn = this.#site();
        return undefined;
      case "sleep":
        return void this.#meter.sleep(Math.min(MAX_SLEEP_MS, Math.max(0, Number(first) * 1000 || 0)));
      case "source":
        return this.#loaded.files[Number(first)]?.text;
      case "compiled":
        return void this.#addCode(Number(first), Number(second), `${args[2]}`);
      case "finished":
        return this.#tell([first === true || this.#hasActed ? "returned" : "no-entry", NO_SITE]);
      case "exited":
        return this.#tell(["exited", this.#sitesIn(args.slice(1))[0] ?? NO_SITE, Number(first) | 0]);
      case "crashed":
        return this.#tell(["crashed", this.#lastReturn, `${first}`, ...this.#sitesIn(args.slice(1))]);
      case "does-not-compile":
        return this.#tell(["crashed", NO_SITE, `${first}`, this.#ownSite(Number(second), Number(args[2]))]);
      case "limit":
        return this.#tell(["limit", this.#sitesIn(args.slice(1))[0] ?? NO_SITE, first === "depth" ? first : "memory"]);
      case "lacks":
        return this.#tell(["forbidden", this.#sitesIn(args.slice(1), true)[0] ?? NO_SITE, `${first}`]);
      default:
        return this.refuse(kind === "forbidden" ? `${first}` : "the grader's own code");
    }
  }

  poll(): void {
    const limit = this.#meter.poll(this.#frames.isInProgram) ?? (this.#referee.timeLeftMs < 0 ? "time" : undefined);
    if (limit) this.#stopAt(limit);
  }

  nowMs(): number {
    return clockStartMs(this.#request.seed) + this.#meter.look();
  }

  allowMemory(bytes: number): number {
    return bytes > this.#allowedBytes ? this.#stopAt("memory") : this.#allowedBytes;
  }

  exit(code: number): never {
    return this.#end(["exited", this.#site(), code]);
  }

  /** The instructor's code gives its own line here, since the student is not to blame. */
  refuse(what: string): never {
    return this.#end(["forbidden", this.#frames.sites(1, { withProvided: true })[0] ?? NO_SITE, what]);
  }

  #callMaze(index: number, args: readonly Value[]): Value | undefined {
    const method = this.#api[index];
    if (method?.parameters.length !== args.length) return this.refuse("the grader's own code");
    if (method.effect === "none") return this.#tell([index, this.#site(), ...args]);
    const stack = this.#frames.sites(MAX_STACK_SITES);
    const newMoves = this.#referee.newMoves;
    this.#tell(["stack", NO_SITE, ...stack]);
    const answer = this.#tell([index, stack[0] ?? this.#lastReturn, ...args]);
    if (this.#referee.newMoves > newMoves) this.#meter.refuel();
    return method.returns === "void" ? undefined : answer;
  }

  #print(stream: Stream, bytes: Uint8Array): void {
    this.#act(bytes.length);
    this.#tell([stream, this.#site(), this.#decoders[stream].decode(bytes, { stream: true })]);
  }

  #readLine(): string | undefined {
    this.#act();
    const line = this.#tell([this.#request.inputEnds ? "read-or-end" : "read", this.#site()]);
    return typeof line === "string" ? line : undefined;
  }

  /** A program with a `Maze` has started only once it opens that. */
  #act(bytes?: number): void {
    this.#hasActed ||= !this.#request.maze;
    this.#meter.noteSystemCall(bytes);
  }

  /** A module that only the run has shown to be needed. The instructor's were all compiled before. */
  #addCode(fileIndex: number, address: number, ranges: string): void {
    if (this.#ownSite(fileIndex, 1) === NO_SITE || this.#codes.has(address)) return;
    this.#rangesLeft -= ranges.length + 100;
    if (this.#rangesLeft > 0) this.#codes.set(address, { fileIndex, isProvided: false, ranges });
  }

  #ownSite(fileIndex: number, line: number): number {
    const file = this.#loaded.files[fileIndex];
    return file && !this.#loaded.provided.includes(file) ? packSite(fileIndex, line) : NO_SITE;
  }

  #site(): number {
    return this.#frames.sites(1)[0] ?? this.#lastReturn;
  }

  /** Of a traceback, which the guest gives as pairs of a code's address and an offset in it. */
  #sitesIn(pairs: readonly Value[], withProvided = false): number[] {
    const sites: number[] = [];
    for (let at = 0; at < pairs.length; at += 2) {
      sites.push(this.#frames.siteIn(Number(pairs[at]), Number(pairs[at + 1]), withProvided));
    }
    return sites.filter((site) => site !== NO_SITE).slice(0, MAX_STACK_SITES);
  }

  #stopAt(limit: LimitName): never {
    const stack = this.#frames.sites(limit === "memory" ? RUNAWAY_DEPTH + 1 : MAX_STACK_SITES);
    if (stack.length > RUNAWAY_DEPTH) return this.#end(["limit", stack[0] ?? NO_SITE, "depth"]);
    const isLoop = limit !== "memory" && limit !== "files";
    const loop = isLoop ? loopAmong(stack, this.#loaded.files) : undefined;
    return this.#end(["limit", loop ?? stack[0] ?? this.#lastReturn, limit]);
  }

  #tell(message: Message): Value | undefined {
    const answer = this.#referee.hear(message);
    if (this.#referee.isOver) throw OVER;
    return answer;
  }

  #end(message: Message): never {
    this.#referee.hear(message);
    throw OVER;
  }

  /** CPython itself gave way, which a program can bring about by deep recursion or by bytecode of its own making. */
  #explain(error: unknown): void {
    if (isMemoryShortage(error)) throw new Error(OUT_OF_MEMORY);
    if (!(isOverrun(error) || error instanceof WebAssembly.RuntimeError)) throw error;
    if (isStackOverflow(error)) this.#referee.end({ kind: "limit", limit: platform.stackLimit });
    else this.#referee.end({ kind: "forbidden", what: "something that stops the Python interpreter" });
  }
}
