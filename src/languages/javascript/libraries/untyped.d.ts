// These packages have no typings. All that is asked of them is passed on to the student's program as it is.
declare module "assert/" {
  const assert: object & { strict: object };
  export default assert;
}
declare module "assert/build/internal/util/comparisons.js" {
  export function isDeepStrictEqual(first: unknown, second: unknown): boolean;
}
declare module "util/" {
  const util: object;
  export default util;
}
declare module "string_decoder/" {
  export { StringDecoder } from "node:string_decoder";
}
declare module "events/" {
  export { EventEmitter } from "node:events";
}
declare module "@pkgjs/parseargs" {
  export { parseArgs } from "node:util";
}
declare module "core-js-pure/*" {
  const feature: new (...args: unknown[]) => object;
  export default feature;
}
declare module "event-target-shim" {
  export const EventTarget: typeof globalThis.EventTarget;
  export const Event: typeof globalThis.Event;
}
