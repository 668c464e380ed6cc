import type { Stream } from "../../../maze-api/trace.js";
import { print } from "./channel.js";
import { look } from "./clock.js";
import { lacking } from "./forbidden.js";
import { library } from "./libraries.js";

const counts = new Map<string, number>();
const startsMs = new Map<string, number>();
let indent = "";

/** Joins values as Node's `console.log` does. Texts and numbers, which are nearly all, need no library. */
export function format(values: readonly unknown[]): string {
  const [first] = values;
  if (typeof first === "string" && values.length === 1) return first;
  const isPlain = values.every((value) => ["string", "number", "boolean"].includes(typeof value));
  return isPlain && !`${first}`.includes("%") ? values.join(" ") : library("node").format(...values);
}

function say(stream: Stream, makeText: () => string): void {
  print(stream, () => indented(makeText()));
}

/** It calls no more than it must, since a search may log at every step and each call burns fuel. */
function printer(stream: Stream): (...values: unknown[]) => void {
  return (...values: unknown[]): void => print(stream, () => indented(format(values)));
}

function indented(text: string): string {
  return `${indent ? text.replace(/^/gm, indent) : text}\n`;
}

export function makeConsole(): object {
  const [log, error] = [printer("out"), printer("err")];
  const ignore = (): void => {};
  const group = (...values: unknown[]): void => {
    if (values.length > 0) log(...values);
    // A group that is never closed must not use up the output that is kept.
    indent = `${indent}  `.slice(0, 40);
  };
  const timeLog = (label = "default", ...values: unknown[]): void =>
    log(`${label}: ${+(look() - (startsMs.get(label) ?? 0)).toFixed(3)}ms`, ...values);
  return {
    ...{ log, info: log, debug: log, dirxml: log, error, warn: error, group, groupCollapsed: group, timeLog },
    ...{ clear: ignore, profile: ignore, profileEnd: ignore, timeStamp: ignore },
    ...lacking("console", "Console context createTask"),
    groupEnd(): void {
      indent = indent.slice(2);
    },
    trace: (...values: unknown[]): void => say("err", () => (values.length > 0 ? `Trace: ${format(values)}` : "Trace")),
    dir: (value: unknown, options?: object): void => say("out", () => library("node").inspect(value, options)),
    table: (data: unknown, keys?: string[]): void =>
      say("out", () => (typeof data === "object" && data ? library("node").table(data, keys) : format([data]))),
    assert(holds: unknown, ...values: unknown[]): void {
      if (!holds) say("err", () => (values.length > 0 ? `Assertion failed: ${format(values)}` : "Assertion failed"));
    },
    count: (label = "default"): void => log(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
    countReset: (label = "default"): void => void counts.delete(label),
    time: (label = "default"): void => void startsMs.set(label, look()),
    timeEnd: (label?: string): void => timeLog(label),
  };
}
