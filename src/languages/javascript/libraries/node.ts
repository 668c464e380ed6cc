// The larger parts of Node, from real libraries. This runs inside QuickJS, and only for a program that asks for one.
import { parseArgs } from "@pkgjs/parseargs";
import assert from "assert/";
import { isDeepStrictEqual } from "assert/build/internal/util/comparisons.js";
import * as buffer from "buffer/index.js";
import fromAsync from "core-js-pure/actual/array/from-async.js";
import AsyncDisposableStack from "core-js-pure/actual/async-disposable-stack/index.js";
import atob from "core-js-pure/actual/atob.js";
import btoa from "core-js-pure/actual/btoa.js";
import DisposableStack from "core-js-pure/actual/disposable-stack/index.js";
import DOMException from "core-js-pure/actual/dom-exception/index.js";
import SuppressedError from "core-js-pure/actual/suppressed-error.js";
import URL from "core-js-pure/actual/url/index.js";
import URLSearchParams from "core-js-pure/actual/url-search-params/index.js";
import { format, formatWithOptions, inspect, stripVTControlCharacters } from "node-inspect-extracted";
import { StringDecoder } from "string_decoder/";
import olderUtil from "util/";
import { crypto } from "./crypto.js";
import { table } from "./table.js";
import { TextDecoder, TextEncoder } from "./text-coding.js";
import { AbortController, AbortSignal, CustomEvent, Event, EventTarget } from "./web-events.js";

export { format, fromAsync, inspect, table };

export const globals = {
  ...{ AbortController, AbortSignal, AsyncDisposableStack, atob, btoa, Buffer: buffer.Buffer, crypto, CustomEvent },
  ...{ DisposableStack, DOMException, Event, EventTarget, SuppressedError },
  ...{ TextDecoder, TextEncoder, URL, URLSearchParams },
};

export const modules = {
  assert,
  "assert/strict": assert.strict,
  buffer: { ...buffer, atob, btoa },
  crypto: { ...crypto, webcrypto: crypto },
  string_decoder: { StringDecoder },
  util: {
    ...olderUtil,
    ...{ format, formatWithOptions, inspect, isDeepStrictEqual, parseArgs, stripVTControlCharacters },
    ...{ TextDecoder, TextEncoder },
    // Node too leaves text plain where the output is no terminal.
    styleText: (_style: unknown, text: string): string => text,
  },
};
