import { NO_SITE } from "../../protocol.js";
import { field, finish, sitesOf } from "./channel.js";
import { plain } from "./format.js";

const OwnPromise = Promise;
/** Node has these, so they are not misspelt. They stay undefined, because programs test for them. */
const NOT_OFFERED = /^ReferenceError: '(Buffer|Intl|TextEncoder|TextDecoder|crypto)' is not defined$/;

/** Each loop writes its site here at every turn, since the stack trace of an interrupted loop has no line. */
export const lastLoop = { site: NO_SITE };

export function crashed(error: unknown): never {
  const sites = sitesOf(error);
  const text = error instanceof Error ? `${error.name}: ${error.message}` : `it threw ${plain(error)}`;
  if (/^\w+Error: stack overflow$/.test(text)) return reachedLimit("depth", error);
  if (text === "InternalError: out of memory") return reachedLimit("memory", error);
  if (text === "InternalError: interrupted") return reachedLimit("fuel", error);
  const absent = NOT_OFFERED.exec(text)?.[1];
  if (absent) return finish("forbidden", +(sites[0] ?? NO_SITE) | 0, field(absent));
  let fields = field(text);
  for (const site of sites) fields += field(+site | 0);
  return finish("crashed", NO_SITE, fields);
}

export function reachedLimit(limit: string, error: unknown): never {
  // With no memory left, reading a stack trace would fail before the limit could be reported.
  const fromStack = limit === "depth" || (limit !== "memory" && !lastLoop.site);
  return finish("limit", +((fromStack ? sitesOf(error)[0] : lastLoop.site) ?? NO_SITE) | 0, field(limit));
}

/** A promise that is dropped and then fails is a crash, as in Node. */
export function watch<Result>(result: Result): Result {
  if (result instanceof OwnPromise) result.then(undefined, crashed);
  return result;
}
