import type { Value } from "../maze-api/api.js";
import type { CallEvent, Site, Stream, TraceEvent } from "../maze-api/trace.js";
import { cached } from "../text/maps.js";

/** After so many in one run, a query is kept only if it is the first of its method since the last move. */
const MAX_REPEATED_QUERIES = 5_000;

type ByAnswer = Map<Value | undefined, TraceEvent>;

/** The events of one run, in little memory: a loop makes the same few again and again, and equal ones are one object. */
export class EventLog {
  callsLeftOut = 0;
  readonly #events: TraceEvent[] = [];
  /** By site, method and answer, since joining those into one key would take longer than the call itself. */
  readonly #known = new Map<Site | undefined, Map<string, ByAnswer>>();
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
    const isPlain = event.kind === "call" && !event.args;
    const byMethod = cached(this.#known, event.at, () => new Map<string, ByAnswer>());
    const known = cached(byMethod, isPlain ? event.method : "", (): ByAnswer => new Map());
    const key = isPlain ? event.answer : JSON.stringify(event);
    const shared = known.get(key) ?? event;
    if (shared === event) known.set(key, event);
    this.#events.push(shared);
  }

  #endPrint(): void {
    const print = this.#print;
    this.#print = undefined;
    if (print) this.add(print);
  }
}
