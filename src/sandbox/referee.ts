import { type ApiMethod, isPlainQuery, type Value } from "../maze-api/api.js";
import { cellsOf, type Position } from "../maze-api/position.js";
import { type Ending, type Site, type Stream, TRACE_VERSION, type Trace } from "../maze-api/trace.js";
import type { World } from "../maze-api/world.js";
import { openMaze } from "../maze-api/worlds.js";
import { cached } from "../text/maps.js";
import { shortened } from "../text/words.js";
import { EventLog } from "./event-log.js";
import { WALL_TIMES_IN_ALL } from "./limits.js";
import type { Message, Reply } from "./protocol.js";
import { inputLinesOf, type RunRequest } from "./runtime.js";
import { Sites, type SourceLine } from "./sites.js";

const MAX_MESSAGE_LENGTH = 500;
const MAX_ARGUMENT_LENGTH = 100;
const MAX_COUNTED_CLASSES = 200;
/** A cell's key is its row times this, plus its column. No maze has so many columns. */
const CELL_KEY_STRIDE = 2 ** 14;
const NONE: readonly never[] = [];

/** Holds the maze for one run, answers the guest and keeps the trace. It takes nothing from the guest but its calls. */
export class Referee {
  readonly #request: RunRequest;
  readonly #sites: Sites;
  readonly #world: World | undefined;
  readonly #plainQueries: readonly { method: string }[];
  readonly #log = new EventLog();
  /** For each method, the cells from which it has been used. */
  readonly #movesMade = new Map<string, Set<number>>();
  readonly #made = new Map<string, number>();
  readonly #input: string[];
  readonly #printed: Record<Stream, number> = { out: 0, err: 0 };
  #state: unknown;
  /** The sites of the last `stack` message, which belong to the next message alone. */
  #stack: readonly number[] = NONE;
  #ending: Ending | undefined;
  #entry: Trace["entry"] = "main";
  #calls = 0;
  #newMoves = 0;
  #callsAtNewMove = 0;
  #startMs = performance.now();
  #newMoveMs = this.#startMs;
  #moves = 0;
  #outputCut = false;

  constructor(request: RunRequest, files: readonly string[], sourceLine: SourceLine = (_, line) => line) {
    const opened = request.maze && openMaze(request.maze);
    this.#request = request;
    this.#sites = new Sites(files, sourceLine);
    this.#world = opened?.world;
    this.#state = opened?.start;
    this.#plainQueries = (opened?.world.api ?? []).filter(isPlainQuery).map(({ name }) => ({ method: name }));
    this.#input = inputLinesOf(request).reverse();
  }

  /** How many different moves the walker has made. A guest's fuel starts afresh whenever this grows. */
  get newMoves(): number {
    return this.#newMoves;
  }

  get timeLeftMs(): number {
    const { wallMs } = this.#request.limits;
    return Math.min(this.#newMoveMs + wallMs, this.#startMs + WALL_TIMES_IN_ALL * wallMs) - performance.now();
  }

  /** For a guest that has had to get ready first, which is not the program's time. */
  startClock(): void {
    this.#startMs = performance.now();
    this.#newMoveMs = this.#startMs;
  }

  get isOver(): boolean {
    return this.#ending !== undefined;
  }

  exchange(messages: readonly Message[]): Reply | undefined {
    let answer: Value | undefined;
    for (const message of messages) answer = this.hear(message);
    if (this.#ending) return undefined;
    const reply: [Value, ...Value[]] = [answer ?? ""];
    for (const call of this.#plainQueries) reply.push(this.#world?.step(this.#state, call).answer ?? "");
    return reply;
  }

  /** The first ending stands: whatever a program does after its exit or a halt is ignored. */
  end(ending: Ending): undefined {
    this.#ending ??= ending;
  }

  siteAt(packed: number): Site | undefined {
    return this.#sites.at(packed);
  }

  trace(): Trace {
    if (!this.#ending) throw new Error("The program stopped without the referee hearing how");
    return {
      version: TRACE_VERSION,
      maze: this.#request.maze,
      entry: this.#entry,
      events: this.#log.events(),
      outputCut: this.#outputCut,
      hasFiles: this.#request.files && true,
      callsLeftOut: this.#log.callsLeftOut || undefined,
      made: this.#world ? undefined : [...this.#made].map(([className, count]) => ({ className, count })),
      ending: this.#ending,
    };
  }

  /** Takes one message. A guest in the referee's own thread calls this itself, since it gains nothing by batches. */
  hear(message: Message): Value | undefined {
    if (this.#ending) return undefined;
    const at = this.#sites.withCallers(message[1], this.#stack);
    this.#stack = NONE;
    if (isCall(message)) return this.#call(message[0], message.length > 2 ? message.slice(2) : NONE, at);
    switch (message[0]) {
      case "stack":
        this.#stack = message.slice(2) as number[];
        return undefined;
      case "open":
        if (message[3]) this.#entry = "solve";
        return this.#open(message[2], at);
      case "table":
        return this.#table(message[2]);
      case "out":
      case "err":
        return this.#print(message[0], message[2], at);
      case "made":
        if (this.#made.size < MAX_COUNTED_CLASSES || this.#made.has(message[2])) {
          this.#made.set(message[2], (this.#made.get(message[2]) ?? 0) + 1);
        }
        return undefined;
      case "cut":
        this.#outputCut = true;
        return undefined;
      case "read":
        return this.#read(at);
      case "read-or-end":
        return this.#input.length > 0 && this.#read(at);
      case "returned":
      case "waiting":
      case "no-entry":
        return this.end({ kind: message[0], at });
      case "exited":
        return this.end({ kind: "exited", code: message[2], at });
      case "limit":
        return this.end({ kind: "limit", limit: message[2], at });
      case "forbidden":
        return this.end({ kind: "forbidden", what: shortened(message[2], MAX_MESSAGE_LENGTH), at });
      case "crashed": {
        const [, , error, ...packed] = message;
        const stack = packed.flatMap((site) => this.siteAt(site) ?? []);
        return this.end({ kind: "crashed", error: shortened(error, MAX_MESSAGE_LENGTH), stack, at: stack[0] ?? at });
      }
      default:
        throw new Error(`The guest sent the message ${message[0]}, which does not exist`);
    }
  }

  #isBeyondCalls(at: Site | undefined): boolean {
    const { calls, callsInAll } = this.#request.limits;
    if (++this.#calls > Math.min(callsInAll, this.#callsAtNewMove + calls))
      this.end({ kind: "limit", limit: "calls", at });
    return this.isOver;
  }

  #noteMove(method: string, { row, column }: Position): void {
    const cells = cached(this.#movesMade, method, () => new Set<number>());
    if (cells.has(row * CELL_KEY_STRIDE + column)) return;
    cells.add(row * CELL_KEY_STRIDE + column);
    this.#newMoves++;
    this.#callsAtNewMove = this.#calls;
    this.#newMoveMs = performance.now();
  }

  #open(given: string, at: Site | undefined): undefined {
    if (this.#isBeyondCalls(at)) return;
    const name = shortened(given, MAX_ARGUMENT_LENGTH);
    if (given === this.#request.maze?.name) {
      this.#log.query("open", { kind: "open", name, at });
    } else {
      this.#log.add({ kind: "open", name, at });
      const message = `Your program asked for the maze "${name}", but it was given "${this.#request.maze?.name}".`;
      this.end({ kind: "halted", code: "wrong-maze-name", message, at });
    }
  }

  /** It tells a guest nothing that the program could not ask cell by cell, and the guest still reports each call. */
  #table(index: number): string {
    const world = this.#world;
    const method = world?.api[index];
    if (!world || !method?.isFixed || method.refusal) throw new Error(`The guest asked for a table of method ${index}`);
    const scene = world.scene(this.#state);
    const answerAt = ({ row, column }: Position): number =>
      Number(world.step(this.#state, { method: method.name, args: [row, column] }).answer);
    return `${scene.width} ${cellsOf(scene).map(answerAt).join("")}`;
  }

  #call(index: number, args: readonly Value[], at: Site | undefined): Value | undefined {
    const method = this.#world?.api[index];
    if (!this.#world || !method) throw new Error(`The guest called method ${index}, which does not exist`);
    if (this.#isBeyondCalls(at)) return undefined;
    if (method.effect === "move" && ++this.#moves > this.#request.limits.moves) {
      return this.end({ kind: "limit", limit: "moves", at });
    }
    const complaint = method.refusal ?? (method.parameters.length > 0 && complaintAboutArguments(method, args));
    if (complaint) return this.end({ kind: "halted", code: "bad-call", message: complaint, at });
    const call = { method: method.name, args: args.length > 0 ? args : undefined };
    const from = this.#world.position(this.#state);
    const { state, answer, halt, exits } = this.#world.step(this.#state, call);
    this.#state = state;
    const event = { kind: "call", method: call.method, args: call.args, answer, at } as const;
    if (halt || method.effect !== "none") {
      this.#log.move(event);
      this.#noteMove(method.name, from);
    } else {
      this.#log.query(method.name, event);
    }
    if (halt) this.end({ kind: "halted", ...halt, at });
    if (exits) this.end({ kind: "arrived", at });
    return answer;
  }

  #print(stream: Stream, whole: string, at: Site | undefined): undefined {
    // Where standard output may be marked, what is printed for debugging has an allowance of its own.
    const chargedTo = this.#request.files ? stream : "out";
    const text = whole.slice(0, this.#request.limits.outputCharacters - this.#printed[chargedTo]);
    this.#printed[chargedTo] += text.length;
    this.#outputCut ||= chargedTo === "out" && text.length < whole.length;
    if (text !== "") this.#log.print(stream, text, at);
  }

  #read(at: Site | undefined): string | undefined {
    const text = this.#input.pop();
    if (text === undefined) return this.end({ kind: "waiting", at });
    this.#log.add({ kind: "read", text, at });
    return text;
  }
}

function isCall(message: Message): message is Extract<Message, readonly [number, ...unknown[]]> {
  return typeof message[0] === "number";
}

function complaintAboutArguments({ name, parameters }: ApiMethod, args: readonly Value[]): string | undefined {
  for (const [index, parameter] of parameters.entries()) {
    const value = args[index];
    const fits =
      parameter.type === "int"
        ? Number.isInteger(value)
        : typeof value === parameter.type && String(value).length <= MAX_ARGUMENT_LENGTH;
    if (!fits) {
      const wanted = { int: "a whole number", boolean: "true or false", string: "a short text" }[parameter.type];
      return `${name}() needs ${wanted} as its ${parameter.name}, but it was given ${shortened(JSON.stringify(value) ?? "nothing", 30)}.`;
    }
  }
  return undefined;
}
