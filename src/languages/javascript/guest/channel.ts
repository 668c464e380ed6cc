// The files in this folder run inside QuickJS, beside the student's code.
import type { Value } from "../../../maze-api/api.js";
import type { Stream } from "../../../maze-api/trace.js";
import { NO_SITE, packSite } from "../../../sandbox/protocol.js";
import {
  IS_FORMATTING_AT,
  IS_OVER_AT,
  MAILBOX_LENGTH,
  POLLS_AT,
  QUEUE_AT,
  QUEUE_LENGTH_AT,
  REPLY_AT,
} from "./setup.js";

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

export type Exchange = (message?: string) => string | undefined;

let exchange: Exchange;
let mailbox: Int32Array;
let marked = NO_SITE;
let outputAllowed = 0;
const outputLeft: Record<Stream, number> = { out: 0, err: 0 };
/** As in the referee, standard error has an allowance of its own where standard output may be marked. */
let errorPurse: Stream = "out";

export let hasMoved = false;

export function connect(host: Exchange, shared: ArrayBuffer): void {
  exchange = host;
  mailbox = new Int32Array(shared);
}

export function polls(): number {
  return mailbox[POLLS_AT] as number;
}

/** The loop has one jump and no call, so it always ends the same number of steps after the poll. */
export function awaitPoll(): void {
  const before = mailbox[POLLS_AT];
  let now: number | undefined;
  do now = mailbox[POLLS_AT];
  while (now === before);
}

export function allowOutput(characters: number, isMarked: boolean): void {
  outputAllowed = characters;
  outputLeft.out = characters;
  outputLeft.err = characters;
  errorPurse = isMarked ? "err" : "out";
}

export function charactersPrinted(purse: Stream = "out"): number {
  return outputAllowed - outputLeft[purse];
}

export function markSite<Passed>(site: number, value: Passed): Passed {
  // A number and nothing else, since storing an object in the mailbox would run the student's code mid-way.
  marked = site | 0;
  return value;
}

/** Beside the instructor's files, each of the student's statements writes its site here, for when those act on their own. */
export const lastStatement: Int32Array = new Int32Array(1);

export function takeSite(): number {
  const site = marked || (sitesOf(new OwnError())[0] ?? lastStatement[0] ?? NO_SITE);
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

/**
 * Makes the stub of a method without arguments. A plain query finds its answer in `slot` of the last reply, and the
 * referee hears of it later; a move has slot 0, and waits. It runs thousands of times a maze, so it calls nothing that it need not.
 */
export function mailboxStub(
  method: number,
  slot: number,
  returns: "int" | "boolean" | "void",
): () => Value | undefined {
  const box = mailbox;
  const answerAt = REPLY_AT + slot;
  return (): Value | undefined => {
    const site = marked || takeSite();
    marked = NO_SITE;
    const end = QUEUE_AT + (box[QUEUE_LENGTH_AT] as number);
    box[end] = method;
    box[end + 1] = site;
    box[QUEUE_LENGTH_AT] = end + 2 - QUEUE_AT;
    if (slot === 0) hasMoved = true;
    if (slot === 0 || end + 2 === MAILBOX_LENGTH) exchange();
    if (box[IS_OVER_AT]) throw OVER;
    return returns === "int" ? box[answerAt] : returns === "boolean" ? box[answerAt] === 1 : undefined;
  };
}

/** Any other message goes as text, after the calls that are queued. */
export function ask(kind: string | number, site: number, fields = ""): Value {
  const answer = exchange(`[${typeof kind === "number" ? kind : `"${kind}"`},${site}${fields}]`);
  if (answer === undefined) throw OVER;
  return parse(answer) as Value;
}

export function finish(kind: string, site: number, fields = ""): never {
  ask(kind, site, fields);
  throw OVER;
}

export function forbid(what: string): never {
  // The instructor's code gives its own line here, since the student is not to blame.
  const frame = /(student|provided):(\d+):(\d+)/.exec(new OwnError().stack ?? "");
  const site = frame?.[1] === "provided" ? packSite(Number(frame[2]), Number(frame[3])) : takeSite();
  return finish("forbidden", +site | 0, field(what));
}

/** The text is made only while there is room for it, so that endless printing stays cheap. */
export function print(stream: Stream, makeText: () => string): void {
  const purse = stream === "out" ? stream : errorPurse;
  if (outputLeft[purse] < 0) {
    marked = NO_SITE;
    return;
  }
  const site = takeSite();
  let text: string;
  mailbox[IS_FORMATTING_AT] = 1;
  try {
    text = `${makeText()}`;
  } finally {
    mailbox[IS_FORMATTING_AT] = 0;
  }
  ask(stream, site, `,${stringify(slice(text, 0, outputLeft[purse]))}`);
  outputLeft[purse] -= text.length;
  if (outputLeft.out < 0 && purse === "out") ask("cut", site);
}
