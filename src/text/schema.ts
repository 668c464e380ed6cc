import * as z from "zod";
import { InputError, type Place } from "./errors.js";
import { type Advice, didYouMean, helpWith } from "./nearest.js";
import { oneOf, shortened } from "./words.js";

/** An object that refuses an unknown key, and helps with it. `advice` is for keys that people often try. */
export function strict<Shape extends z.ZodRawShape>(
  shape: Shape,
  advice: Advice = [],
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue): string | undefined => {
      const key = issue.code === "unrecognized_keys" ? issue.keys[0] : undefined;
      if (key === undefined) return undefined;
      const remedy = misplacement(key, shape);
      const help = helpWith(key, Object.keys(shape), "keys here", remedy ? [...advice, [[key], remedy]] : advice);
      return `unknown key "${shortened(key, 40)}".${help}`;
    },
  }) as z.ZodObject<Shape, z.core.$strict>;
}

function misplacement(key: string, shape: z.ZodRawShape): string | undefined {
  if (/^\w+:\S/.test(key)) return "Put a space after the colon.";
  for (const [outer, schema] of Object.entries(shape)) {
    const inner = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
    if (keysOf(inner).includes(key)) return `It belongs under "${outer}", indented.`;
    if (inner instanceof z.ZodArray && keysOf(inner.element).includes(key))
      return `It belongs in one of the "${outer}".`;
  }
  return undefined;
}

function keysOf(schema: unknown): string[] {
  return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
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
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}${given}${typeAdvice(issue)}`;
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

/** `must be a number, not "20"` is a riddle until it says what to write instead. */
function typeAdvice({ expected, input, inst }: z.core.$ZodRawIssue<z.core.$ZodIssueInvalidType>): string {
  const isScalar = ["string", "number", "boolean"].includes(typeof input);
  const text = String(input);
  if (expected === "string") return isScalar ? ". Put it in quotes." : "";
  if (expected === "array")
    return isScalar ? `. Write [${shortened(text, 40)}].` : '. Start each item on a line of its own, with "- ".';
  if (expected === "object") return keysOf(inst).length > 0 ? `. Its keys are: ${keysOf(inst).join(", ")}.` : "";
  if (typeof input !== "string") return "";
  if (expected === "boolean") return /^(true|false)$/.test(text) ? ". Take the quotes off." : "";
  if (/^-?\d+(\.\d+)?$/.test(text)) return ". Take the quotes off.";
  return /^\d+(\.\d+)? ?[%a-z]+$/i.test(text) ? ". Write a number alone, in the unit that the key's name gives." : "";
}
