// The files in this folder run inside QuickJS, beside the student's code.
import type { Value } from "../../../maze-api/api.js";
import type { Stream } from "../../../maze-api/trace.js";
import { NO_SITE, packSite, type Reply } from "../../protocol.js";

const MAX_PENDING_CHARACTERS = 16_384;
const MAX_TEXT_CHARACTERS = 1_000;
const MAX_FRAMES = 10;

// Taken now, before the student's code can replace them. Only primitives are encoded, so no `toJSON` is consulted.
const { stringify, parse } = JSON;
const OwnError = Error;
const slice: (text: string, start: number, end: number) => string = Function.prototype.call.bind(
  String.prototype.slice,
);

/** Thrown to unwind the program once the run is over. Catching it gains nothing: the referee has stopped listening. */
const OVER = Object.freeze({});

let exchange: (batch: string) => string | undefined;
let pending = "";
let marked = NO_SITE;
let outputAllowed = 0;
let outputLeft = 0;
let isOver = false;

/** The last reply, which holds the answers to the plain queries. */
export let reply: Reply = [""];

export function connect(host: (batch: string) => string | undefined): void {
  exchange = host;
}

export function allowOutput(characters: number): void {
  outputAllowed = characters;
  outputLeft = characters;
}

export function hasPrinted(): boolean {
  return outputLeft < outputAllowed;
}

export function markSite<Passed>(site: number, value: Passed): Passed {
  marked = site;
  return value;
}

export function takeSite(): number {
  const site = marked || (sitesOf(new OwnError())[0] ?? NO_SITE);
  marked = NO_SITE;
  return +site | 0;
}

export function sitesOf(error: unknown): number[] {
  const stack = typeof error === "object" && error !== null && "stack" in error ? error.stack : "";
  const frames = typeof stack === "string" ? slice(stack, 0, 4_000).matchAll(/student:(\d+):(\d+)/g) : [];
  return [...frames].slice(0, MAX_FRAMES).map((frame) => packSite(Number(frame[1]), Number(frame[2])));
}

/** One more field of a message, with its comma. */
export function field(value: unknown): string {
  if (typeof value === "boolean" || (typeof value === "number" && value - value === 0)) return `,${value}`;
  return `,${stringify(slice(typeof value === "symbol" ? "a symbol" : `${value}`, 0, MAX_TEXT_CHARACTERS))}`;
}

/** Queues a message that needs no answer. */
export function tell(kind: string | number, site: number, fields = ""): void {
  if (isOver) throw OVER;
  pending += `${pending ? "," : ""}[${typeof kind === "number" ? kind : `"${kind}"`},${site}${fields}]`;
  if (pending.length > MAX_PENDING_CHARACTERS) flush();
}

export function ask(kind: string | number, site: number, fields = ""): Value {
  tell(kind, site, fields);
  if (pending) flush();
  return reply[0];
}

export function finish(kind: string, site: number, fields = ""): never {
  ask(kind, site, fields);
  throw OVER;
}

export function forbid(what: string): never {
  return finish("forbidden", takeSite(), field(what));
}

/** The text is made only while there is room for it, so that endless printing stays cheap. */
export function print(stream: Stream, makeText: () => string): void {
  if (outputLeft < 0) {
    marked = NO_SITE;
    return;
  }
  const site = takeSite();
  const text = `${makeText()}`;
  tell(stream, site, `,${stringify(slice(text, 0, outputLeft))}`);
  outputLeft -= text.length;
  if (outputLeft < 0) tell("cut", site);
}

function flush(): void {
  const answer = exchange(`[${pending}]`);
  pending = "";
  if (answer === undefined) {
    isOver = true;
    throw OVER;
  }
  reply = parse(answer) as Reply;
}
