import { isMap, isScalar, isSeq, LineCounter, parseAllDocuments } from "yaml";
import { InputError } from "../../../text/input-error.js";
import { readTime } from "../../../text/written-time.js";

export interface Submitter {
  readonly name: string;
  readonly sid: string;
  readonly email: string;
}

export interface Described {
  readonly submitters: readonly Submitter[];
  readonly submittedMs?: number;
}

/** Reads Gradescope's account of each submission folder, by the folder's name. */
export function readMetadata(file: string, text: string): Map<string, Described> {
  const lines = new LineCounter();
  const refuse = (cause: string, offset = 0): InputError =>
    new InputError(cause, { file, line: lines.linePos(offset).line });
  const described = new Map<string, Described>();
  // Every value stays text, so that a student id keeps its zeros.
  const options = { schema: "failsafe", uniqueKeys: false, lineCounter: lines, prettyErrors: false } as const;
  for (const { errors, contents } of parseAllDocuments(text, options)) {
    if (errors[0]) throw refuse(`this is not valid YAML: ${errors[0].message}`, errors[0].pos[0]);
    for (const { key, value } of isMap(contents) ? contents.items : []) {
      const people = isMap(value) ? value.get(":submitters") : undefined;
      const submitters = (isSeq(people) ? people.items : []).map((person) => ({
        name: textAt(person, ":name"),
        sid: textAt(person, ":sid"),
        email: textAt(person, ":email"),
      }));
      const written = textAt(value, ":created_at");
      const time = written ? readTime(written, { timeZone: "UTC", role: "event" }) : undefined;
      if (time && "problem" in time) throw refuse(`the time of ${key}, ${time.problem}`, value?.range?.[0]);
      described.set(String(key), { submitters, submittedMs: time?.ms });
    }
  }
  return described;
}

function textAt(node: unknown, key: string): string {
  const value = isMap(node) ? node.get(key, true) : undefined;
  if (!isScalar(value)) return "";
  const text = String(value.value ?? "").trim();
  return value.type === "PLAIN" && /^(~|null)$/.test(text) ? "" : text;
}
