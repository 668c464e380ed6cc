import type { CallEvent, Site, Stream, Trace, TraceEvent } from "../maze-api/trace.js";

/** After so many in one run, a query is kept only if it is the first of its method since the last move. */
const MAX_REPEATED_QUERIES = 5_000;

/** The events of one run, in little memory: a loop makes the same few again and again, and equal ones are one object. */
export class EventLog {
  callsLeftOut = 0;
  readonly #events: TraceEvent[] = [];
  readonly #known = new Map<Site | undefined, Map<string, TraceEvent>>();
  readonly #askedSinceMove = new Set<string>();
  #repeats = 0;
  #print: { readonly kind: "print"; readonly stream: Stream; text: string; readonly at?: Site } | undefined;

  events(): TraceEvent[] {
    this.#endPrint();
    return this.#events;
  }

  move(event: CallEvent): void {
    this.#askedSinceMove.clear();
    this.add(event);
  }

  /** No check reads a repeated query, so leaving one out changes no mark. */
  query(name: string, event: TraceEvent): void {
    if (this.#askedSinceMove.has(name) && ++this.#repeats > MAX_REPEATED_QUERIES) {
      this.callsLeftOut++;
      return;
    }
    this.#askedSinceMove.add(name);
    this.add(event);
  }

  /** How a print is split into writes differs between languages and JDKs, so neighbours from one line are joined. */
  print(stream: Stream, text: string, at: Site | undefined): void {
    if (this.#print?.stream !== stream || this.#print.at !== at) this.#endPrint();
    this.#print ??= { kind: "print", stream, text: "", at };
    this.#print.text += text;
  }

  add(event: TraceEvent): void {
    this.#endPrint();
    const known = this.#known.get(event.at) ?? new Map<string, TraceEvent>();
    const key = event.kind === "call" && !event.args ? `${event.method} ${event.answer}` : JSON.stringify(event);
    const shared = known.get(key) ?? event;
    if (shared === event) this.#known.set(event.at, known.set(key, event));
    this.#events.push(shared);
  }

  #endPrint(): void {
    const print = this.#print;
    this.#print = undefined;
    if (print) this.add(print);
  }
}

/** A trace on its way to another thread or to the disk, where plain JSON would write each shared event out again. */
export interface PackedTrace extends Omit<Trace, "maze"> {
  /** Indexes into `events`, which has each only once. */
  readonly order: readonly number[];
}

export function packTrace({ maze: _, ...trace }: Trace): PackedTrace {
  const indexes = new Map<TraceEvent, number>();
  const order = trace.events.map((event) => indexes.get(event) ?? indexes.set(event, indexes.size).size - 1);
  return { ...trace, events: [...indexes.keys()], order };
}

export function unpackTrace({ order, version, ...trace }: PackedTrace, maze: Trace["maze"]): Trace {
  return { version, maze, ...trace, events: order.map((index) => trace.events[index] as TraceEvent) };
}
