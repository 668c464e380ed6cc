import { NO_SITE } from "../../protocol.js";
import { field, finish, sitesOf } from "./channel.js";
import { plain } from "./format.js";

const OwnPromise = Promise;

export function crashed(error: unknown): never {
  const sites = sitesOf(error);
  const text = error instanceof Error ? `${error.name}: ${error.message}` : `it threw ${plain(error)}`;
  if (/^\w+Error: stack overflow$/.test(text)) return reachedLimit("depth", error);
  if (text === "InternalError: out of memory") return reachedLimit("memory", error);
  let fields = field(text);
  for (const site of sites) fields += field(+site | 0);
  return finish("crashed", NO_SITE, fields);
}

export function reachedLimit(limit: string, error: unknown): never {
  // With no memory left, reading a stack trace would fail before the limit could be reported.
  return finish("limit", limit === "memory" ? NO_SITE : +(sitesOf(error)[0] ?? NO_SITE) | 0, field(limit));
}

/** A promise that is dropped and then fails is a crash, as in Node. */
export function watch<Result>(result: Result): Result {
  if (result instanceof OwnPromise) result.then(undefined, crashed);
  return result;
}
