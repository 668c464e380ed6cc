import { EventEmitter } from "events/";
import { lacking } from "./forbidden.js";
import { library } from "./libraries.js";
import { schedule } from "./timers.js";

/** A stream has this method for `readline`. It gives nothing at the end. */
export const NEXT_LINE: unique symbol = Symbol("next line");

/** Only a program that wants bytes pays for the library that has `Buffer`. */
export function encoded(text: string, encoding: string | null | undefined): unknown {
  if (/^utf-?8$/i.test(encoding ?? "")) return text;
  const bytes = library("node").globals.Buffer.from(text);
  return encoding ? bytes.toString(encoding) : bytes;
}

export function decoded(bytes: Uint8Array): string {
  return library("node").globals.Buffer.from(bytes).toString();
}

/** Node's readable stream, on a text that has an end. `take` gives the next line with its line end, or else "". */
export function readStream(take: () => string, firstEncoding?: string | null): EventEmitter {
  const stream = new EventEmitter();
  let encoding = firstEncoding;
  let hasEnded = false;
  const next = (): string => {
    const line = hasEnded ? "" : take();
    if (line === "" && !hasEnded) for (const event of ["end", "close"]) schedule(() => stream.emit(event), 0);
    hasEnded = line === "";
    return line;
  };
  const read = (): unknown => {
    const lines: string[] = [];
    for (let line = next(); line !== ""; line = next()) lines.push(line);
    return lines.length > 0 ? encoded(lines.join(""), encoding) : null;
  };
  const flow = (): void => {
    const chunk = read();
    if (chunk !== null) stream.emit("data", chunk);
  };
  stream.on("newListener", (event: string) => {
    if (event === "data") schedule(flow, 0);
    if (event === "readable") schedule(() => stream.emit("readable"), 0);
  });
  const ignore = (): object => stream;
  const flowing = (readableFlowing: boolean) => (): object => Object.assign(stream, { readableFlowing });
  return Object.assign(stream, lacking("a readable stream", "pipe unpipe isPaused unshift"), {
    ...{
      read,
      pause: flowing(false),
      resume: flowing(true),
      destroy: flowing(false),
      close: ignore,
      ref: ignore,
      unref: ignore,
      setRawMode: ignore,
    },
    [NEXT_LINE](): string | undefined {
      const line = next();
      return line === "" ? undefined : line.replace(/\r?\n$/, "");
    },
    setEncoding(wanted: string): object {
      encoding = wanted;
      return stream;
    },
    async *[Symbol.asyncIterator](): AsyncGenerator<unknown> {
      const chunk = read();
      if (chunk !== null) yield chunk;
    },
  });
}
