import { EventEmitter } from "events/";
import { ask, charactersPrinted, print, takeSite } from "./channel.js";
import { lacking } from "./forbidden.js";
import { NEXT_LINE, readStream } from "./read-stream.js";
import { watch } from "./rejections.js";
import { atOnce, PROMISED, schedule, whenIdle } from "./timers.js";

type Listener = (line?: string) => unknown;

type Source = { [NEXT_LINE]?(): string | undefined; readonly readableFlowing?: boolean | null };

/** Where the input has no end, reading past it is waiting. */
let linesLeft: number | undefined;
export let hasReadLine = false;

/** Gives the stream that then stands for standard input. */
export function endInputAfter(lines: number): object {
  linesLeft = lines;
  return Object.assign(
    readStream(() => (linesLeft === 0 ? "" : `${nextLine()}\n`)),
    { fd: 0 },
  );
}

function nextLine(question: unknown = ""): string | undefined {
  if (question !== "") print("out", () => String(question));
  if (linesLeft === 0) return undefined;
  if (linesLeft !== undefined) linesLeft--;
  hasReadLine = true;
  return String(ask("read", takeSite()));
}

/** At the end of the input it gives null, as `prompt` does. */
export function readLine(question?: unknown): string | null {
  return nextLine(question) ?? null;
}

/** All that is left or, where the input has no end, the one line that a person would type. */
export function readAll(): string {
  if (linesLeft === undefined) return `${nextLine()}\n`;
  const lines: string[] = [];
  while (linesLeft > 0) lines.push(`${nextLine()}\n`);
  return lines.join("");
}

/** Enough of Node's `readline`, in both its styles, for a program that asks questions or reads a file line by line. */
export function createInterface(options?: Source & { prompt?: unknown; input?: Source }): object {
  const input = options?.input ?? options;
  const fromStream = input?.[NEXT_LINE];
  const next = (question: unknown = ""): string | undefined => {
    if (question !== "") print("out", () => String(question));
    return fromStream ? fromStream() : nextLine();
  };
  const hasEnd = fromStream !== undefined || linesLeft !== undefined;
  const events = new EventEmitter();
  const soon = hasEnd ? atOnce : (action: () => unknown): unknown => schedule(action, 0);
  let isClosed = false;
  let isPaused = false;
  let unanswered = 0;
  let printedAtLastLine: number | undefined;
  let promptText: unknown = options?.prompt ?? "> ";
  const deliver = (): void => {
    const listeners = events.rawListeners("line");
    if (isClosed || listeners.length === 0) return;
    // A question has taken an earlier line, so its callback comes first.
    if (unanswered > 0) return void soon(deliver);
    // A program that takes a line in silence, and listens for the end, is collecting lines. Any other is asking again.
    const isCollecting = events.listenerCount("close") > 0 && printedAtLastLine === charactersPrinted();
    const line = isCollecting && !hasEnd ? ask("read-or-end", takeSite()) : next();
    printedAtLastLine = charactersPrinted();
    if (typeof line !== "string") {
      lines.close();
      return;
    }
    soon(deliver);
    // With `emit`, nobody would hear of an async listener that fails.
    for (const listener of listeners) watch(listener.call(events, line));
  };
  events.on("newListener", (event: string) => event === "line" && schedule(deliver, 0));
  // Node reads on to the end even if nobody listens for lines any more.
  if (hasEnd) whenIdle(() => isPaused || input?.readableFlowing === false || lines.close());
  const pausing = (pauses: boolean) => (): object => {
    isPaused = pauses;
    return events;
  };
  const lines = Object.assign(events, {
    question(question: unknown, callback?: Listener): Promise<string> | undefined {
      const line = next(question);
      if (!callback) return Promise.resolve(line ?? "");
      unanswered++;
      soon(() => {
        unanswered--;
        return line === undefined ? lines.close() : callback(line);
      });
      return undefined;
    },
    setPrompt(text: unknown): void {
      promptText = text;
    },
    prompt: (): void => print("out", () => String(promptText)),
    getPrompt: (): unknown => promptText,
    write: (): void => {},
    pause: pausing(true),
    resume: pausing(false),
    close(): void {
      if (isClosed) return;
      isClosed = true;
      events.emit("close");
    },
    async *[Symbol.asyncIterator](): AsyncGenerator<string> {
      while (!isClosed) {
        const line = next();
        if (line === undefined) lines.close();
        else yield line;
      }
    },
    // This must leave our own listener, which starts the reading.
    removeAllListeners(event?: string): object {
      for (const name of event ? [event] : ["line", "close"])
        EventEmitter.prototype.removeAllListeners.call(events, name);
      return events;
    },
  });
  Object.assign(lines.question, { [PROMISED]: async (question: unknown): Promise<string> => next(question) ?? "" });
  return lines;
}

/** For input that has no end, where a person would type one line. */
export function standardInput(): object {
  const listen = (event: string, listener: Listener): object => {
    if (event === "data") schedule(() => listener(readAll()), 0);
    // Later than the line, in whichever order the two listeners were added.
    if (event === "end") schedule(() => listener(), 2);
    return stream;
  };
  const ignore = (): object => stream;
  const stream = {
    fd: 0,
    on: listen,
    once: listen,
    addListener: listen,
    ...{ resume: ignore, pause: ignore, destroy: ignore, ref: ignore, unref: ignore, setEncoding: ignore },
    ...{ setRawMode: ignore, off: ignore, removeListener: ignore, removeAllListeners: ignore },
    ...lacking("process.stdin", "emit isPaused listenerCount listeners pipe read unpipe"),
    async *[Symbol.asyncIterator](): AsyncGenerator<string> {
      yield readAll();
    },
  };
  return stream;
}
