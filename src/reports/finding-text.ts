import type { Finding } from "../grader/report.js";

type Colours = Record<"red" | "green" | "yellow" | "cyan" | "magenta" | "gray" | "dim", (text: string) => string>;

/** As much of chalk as reports use. It is spelt out so that the library's typings need no package. */
export interface Paint extends Colours {
  readonly bold: Colours & ((text: string) => string);
}

const WIDTH = 76;

/** One finding in full: what happened, a drawing, the student's line, and what to try. */
export function findingLines(finding: Finding, paint: Paint): string[] {
  const { message, drawing, hint } = finding;
  const blocks = [
    message.split("\n").flatMap(wrapped),
    (drawing ?? []).map((line) => `  ${line}`),
    placeLines(finding, paint),
    hint ? wrapped(`Hint: ${hint}`) : [],
  ];
  return blocks.filter((block) => block.length > 0).flatMap((block, index) => (index === 0 ? block : ["", ...block]));
}

export function placeText({ file, line }: Pick<Finding, "file" | "line">): string {
  return `${file ?? ""}${line === undefined ? "" : `:${line}`}`;
}

export function indented(lines: readonly string[], indent = "  "): string[] {
  return lines.map((line) => (line === "" ? "" : indent + line));
}

/** Breaks at spaces only, so a long name stays whole. */
export function wrapped(text: string): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last === undefined || last.length + 1 + word.length > WIDTH) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines;
}

function placeLines(finding: Finding, paint: Paint): string[] {
  const { file, column, source = "", callers = [] } = finding;
  if (!file) return [];
  const place = placeText(finding);
  const code = source.trimStart();
  const lines = [`${paint.cyan(place)}    ${code.replaceAll("\t", " ")}`.trimEnd()];
  const caret = (column ?? 0) - 1 - (source.length - code.length);
  if (caret >= 0 && caret <= code.length) lines.push(`${" ".repeat(place.length + 4 + caret)}^`);
  return [...lines, ...callers.map((caller) => `  called from ${paint.cyan(placeText(caller))}`)];
}
