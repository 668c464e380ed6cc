import * as z from "zod";
import { InputError, type Place } from "./errors.js";
import { didYouMean } from "./nearest.js";
import { oneOf, shortened } from "./words.js";

/** An object that refuses an unknown key, and names the nearest right one. `advice` is for keys that people often try. */
export function strict<Shape extends z.ZodRawShape>(
  shape: Shape,
  advice: Record<string, string> = {},
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue): string | undefined => {
      const key = issue.code === "unrecognized_keys" ? issue.keys[0] : undefined;
      if (key === undefined) return undefined;
      const own = Object.hasOwn(advice, key) ? advice[key] : adviceOn(key, shape);
      return `unknown key "${shortened(key, 40)}".${own ? ` ${own}` : didYouMean(key, Object.keys(shape))}`;
    },
  }) as z.ZodObject<Shape, z.core.$strict>;
}

function adviceOn(key: string, shape: z.ZodRawShape): string | undefined {
  if (/^\w+:\S/.test(key)) return "Put a space after the colon.";
  const outer = Object.entries(shape).find(([, schema]) => {
    const inner = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
    return inner instanceof z.ZodObject && Object.hasOwn(inner.shape, key);
  });
  return outer && `It belongs under "${outer[0]}", indented.`;
}

export interface Complaint {
  readonly path: readonly PropertyKey[];
  readonly cause: string;
}

const TYPE_NAMES: Record<string, string> = {
  array: "a list",
  boolean: "true or false",
  int: "a whole number",
  number: "a number",
  object: "a set of keys and values",
  record: "a set of keys and values",
  string: "text",
};

/** Checks data where it enters, and puts the first fault in plain words. */
export function check<Output>(schema: z.ZodType<Output>, data: unknown): { value: Output } | { complaint: Complaint } {
  const result = schema.safeParse(data, { error: describe });
  if (result.success) return { value: result.data };
  // A misspelt key also makes a required one missing, and is the better thing to be told.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (!issue) throw result.error;
  if (issue.code === "unrecognized_keys") {
    return { complaint: { path: [...issue.path, ...issue.keys.slice(0, 1)], cause: issue.message } };
  }
  const key = issue.path.findLast((part) => typeof part === "string");
  const subject = typeof issue.path.at(-1) === "number" ? `each item of "${key}"` : `"${key}"`;
  return { complaint: { path: issue.path, cause: `${key === undefined ? "this" : subject} ${issue.message}` } };
}

/** The checked data. A fault in it is an `InputError`. */
export function checked<Output>(schema: z.ZodType<Output>, data: unknown, place?: Place): Output {
  const result = check(schema, data);
  if ("complaint" in result) throw new InputError(result.complaint.cause, place);
  return result.value;
}

function describe(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is missing";
  const given = typeof issue.input === "object" ? "" : `, not ${shortened(JSON.stringify(issue.input), 40)}`;
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}${given}${quotingAdvice(issue.expected, issue.input)}`;
    case "invalid_value": {
      const values = issue.values.map(String);
      return `must be ${oneOf(values)}${given}.${values.length > 2 ? didYouMean(String(issue.input), values) : ""}`;
    }
    case "too_small":
      if (issue.origin !== "number") return "must not be empty";
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${given}`;
    case "too_big":
      return issue.origin === "number" ? `must be at most ${issue.maximum}${given}` : `is longer than ${issue.maximum}`;
    default:
      return "is not valid";
  }
}

/** `must be a number, not "20"` is a riddle until the quotes are pointed out. */
function quotingAdvice(expected: string, input: unknown): string {
  if (expected === "string") return ["number", "boolean"].includes(typeof input) ? ". Put it in quotes." : "";
  const unquoted = expected === "boolean" ? /^(true|false)$/ : /^-?\d+(\.\d+)?$/;
  const isQuoted = ["boolean", "int", "number"].includes(expected) && typeof input === "string" && unquoted.test(input);
  return isQuoted ? ". Take the quotes off." : "";
}
