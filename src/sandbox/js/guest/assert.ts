import { plain } from "./format.js";

type Comparison = (actual: unknown, expected: unknown, message?: unknown) => void;

const strictEqual = comparison("===", Object.is);
const notStrictEqual = comparison("!==", (actual, expected) => !Object.is(actual, expected));

/** The plain assertions of Node's `assert`. */
export const assert = Object.assign((value: unknown, message?: unknown): void => ok(value, message), {
  ok,
  fail: (message?: unknown): void => ok(false, message),
  strictEqual,
  notStrictEqual,
  equal: comparison("==", isLooselyEqual),
  notEqual: comparison("!=", (actual, expected) => !isLooselyEqual(actual, expected)),
});

function ok(value: unknown, message: unknown = "the assertion is false"): void {
  if (!value) throw Object.assign(new Error(String(message)), { name: "AssertionError" });
}

function comparison(sign: string, holds: (actual: unknown, expected: unknown) => boolean): Comparison {
  return (actual, expected, message) => {
    if (!holds(actual, expected)) ok(false, message ?? `expected ${plain(actual)} ${sign} ${plain(expected)}`);
  };
}

function isLooselyEqual(actual: unknown, expected: unknown): boolean {
  // biome-ignore lint/suspicious/noDoubleEquals: assert.equal is defined by it
  return actual == expected;
}
