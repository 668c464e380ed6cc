import { NO_SITE } from "../../../sandbox/protocol.js";
import { field, finish, lastStatement, sitesOf } from "./channel.js";
import { format } from "./console.js";

/** Node has these, so they are not misspelt. They stay undefined, because programs test for them. */
const NOT_OFFERED =
  /^ReferenceError: '(Blob|File|FormData|Headers|Request|Response|URLPattern|WebAssembly|Temporal|(Broadcast|Message)(Channel|Port)|(Readable|Writable|Transform|(De)?[Cc]ompression|Text..coder)Stream|Performance\w*|(Subtle)?Crypto(Key)?|(Message|Close)Event|(local|session)Storage)' is not defined$/;
/** How the libraries that stand in for Node's refuse a name that Node knows. */
const NOT_IN_LIBRARY = /^TypeError: Unknown (encoding: base64url|hash: .+)$/;

/** Each loop writes its site here at every turn, since the stack trace of an interrupted loop has no line. */
export let lastLoop: Int32Array;

/** The host reads it too, so that it can name a loop without asking. */
export function shareLastLoop(shared: ArrayBuffer): void {
  lastLoop = new Int32Array(shared);
}

/** For code that our own parser took and QuickJS does not. */
export function rejectedSyntax(error: unknown): never {
  if (!(error instanceof SyntaxError) || /stack overflow/.test(error.message)) return crashed(error);
  return finish("forbidden", +(sitesOf(error)[0] ?? NO_SITE) | 0, field(`newer syntax (${error.message})`));
}

export function crashed(error: unknown): never {
  const sites = sitesOf(error);
  const text = error instanceof Error ? `${error.name}: ${error.message}` : `it threw ${format([error])}`;
  if (/^\w+Error: stack overflow$/.test(text)) return reachedLimit("depth", error);
  if (text === "InternalError: out of memory") return reachedLimit("memory", error);
  if (text === "InternalError: interrupted") return reachedLimit("fuel", error);
  const absent = NOT_OFFERED.exec(text)?.[1] ?? NOT_IN_LIBRARY.exec(text)?.[1]?.replace(/(\w+):/, "the $1");
  if (absent) return finish("forbidden", +(sites[0] ?? NO_SITE) | 0, field(absent));
  let fields = field(text);
  for (const site of sites) fields += field(+site | 0);
  return finish("crashed", lastStatement[0] ?? NO_SITE, fields);
}

export function reachedLimit(limit: string, error: unknown): never {
  // With no memory left, reading a stack trace would fail before the limit could be reported.
  const fromStack = limit === "depth" || (limit !== "memory" && !lastLoop[0]);
  return finish("limit", +((fromStack ? sitesOf(error)[0] : lastLoop[0]) ?? NO_SITE) | 0, field(limit));
}
