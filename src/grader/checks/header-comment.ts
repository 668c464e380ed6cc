import type { SourceFile } from "../../sandbox/program.js";
import type { Line } from "../../text/lines.js";
import { contextsOf, enclosing, hasRole, type Syntax, type Token, tokensOf } from "../syntax/tokens.js";

export interface HeaderEntry {
  /** In lower case and singular, with single spaces. */
  readonly label: string;
  readonly value: string;
  readonly line: number;
}

const QUALIFIER = /^(class|public|private|instance|full|creation) | (on|written|of student)$/;
/** Matches a label that the rubric does not list, but not a sentence that only has a colon in it. */
const OTHER_LABEL = /^([a-z]+( [a-z]+)?|[a-z ]{1,20} (by|on|date|number)) ?:/i;
const MAX_HEADING_WORDS = 5;
const MIN_BARE_LABELS = 4;

/**
 * The entries of the comments that begin a file. `labels` are the words that can start one, as `normalLabel` gives them.
 * Those in `headings` head a list, which may be split into groups, as in "Helper methods:". "Due date:" is no date.
 */
export async function readHeader(
  file: SourceFile,
  syntax: Syntax,
  labels: ReadonlySet<string>,
  headings: readonly string[],
): Promise<HeaderEntry[]> {
  const entries: { label: string; value: string; line: number }[] = [];
  const lines = (await leadingComments(file, syntax)).flatMap((comment) =>
    comment.text.split("\n").map((raw, offset) => ({ number: comment.line + offset, text: undecorated(raw) })),
  );
  for (const { number: line, text } of withColons(lines, labels)) {
    for (const piece of piecesOf(text, labels)) {
      const found = entriesIn(piece, labels).map((entry) => ({ ...entry, line }));
      const last = entries.at(-1);
      const awaitsValue = last?.value === "" && line === last.line + 1;
      if (found.length === 0 && awaitsValue && !OTHER_LABEL.test(piece)) last.value = piece;
      entries.push(...found, ...headingsIn(piece, headings).map((label) => ({ label, value: "", line })));
    }
  }
  return entries;
}

/** "Class MGMain" and "Class-based" are a label and a word only by their company: a header has several of the first kind. */
function withColons(lines: readonly Line[], labels: ReadonlySet<string>): readonly Line[] {
  const bareLabelOf = ({ text }: Line): string | undefined => {
    const word = /^[A-Z][A-Za-z]+(?=[ -]\S)/.exec(text)?.[0] ?? "";
    return labels.has(normalLabel(word)) && entriesIn(text, labels).length === 0 ? word : undefined;
  };
  if (new Set(lines.flatMap((line) => bareLabelOf(line) ?? [])).size < MIN_BARE_LABELS) return lines;
  return lines.map((line) => (bareLabelOf(line) ? { ...line, text: line.text.replace(/[ -]/, ": ") } : line));
}

export function normalLabel(label: string): string {
  return label
    .toLowerCase()
    .replace(/\(.*\)/, "")
    .trim()
    .replace(/\s+/g, " ")
    .replace(/(?<!s)s$/, "");
}

/** A line without its comment marks, frame, bullet, number, HTML, Markdown or Javadoc. */
function undecorated(line: string): string {
  return line
    .slice(0, 500)
    .replace(/<\/?(p|br|b|i|u|em|strong|code|li|ul|h\d|pre)\s?\/?>|\*\*(?=\S)|(?<=\S)\*\*/gi, "")
    .replace(/\{@\w+ ([^{}]*)\}/g, "$1")
    .replace(/^[\s/*#|=+~>•\u2500-\u259f-]+(\d{1,2}[.)]\s+(?=[A-Za-z]+:))?/, "")
    .replace(/[\s/*#|=~\u2500-\u259f-]+$/, "")
    .trim();
}

/** Several labels may share a line, as in "Name: student01   Date: 2015-03-09". */
function piecesOf(text: string, labels: ReadonlySet<string>): string[] {
  return text.split(/(?<=\S)(?<!:)(?:\s{2,}|\t|\s?[,;|]\s)(?=[A-Za-z][A-Za-z() ]{0,20}:)/).flatMap((piece) => {
    // After a single space, only a known label with a capital letter and a colon is sure to be one.
    const starts = [...piece.matchAll(/(?<=:.*[^\s:] )[A-Z][A-Za-z()]*(?=:)/g)]
      .filter(([word]) => labels.has(normalLabel(word)))
      .map(({ index }) => index);
    return [0, ...starts].map((start, index) => piece.slice(start, starts[index]).trim());
  });
}

/** There can be several, as in "Attributes/Methods: none". */
function entriesIn(text: string, labels: ReadonlySet<string>): { label: string; value: string }[] {
  const match =
    /^@([A-Za-z]+):?\s*(.*)$/.exec(text) ??
    /^\[?([A-Za-z][A-Za-z()/& ]{0,30}?)\]?(?:[\s._]*[:=;]|\s*(?:--?>?(?=\s|$)|[–—])|\.{2,}|\s{2,}|\t|$)\s*(.*)$/.exec(
      text,
    );
  const named = (match?.[1] ?? "").split(/[/&]| and /).map((words) => labelIn(normalLabel(words), labels));
  return named.every((label) => labels.has(label))
    ? named.map((label) => ({ label, value: match?.[2]?.trim() ?? "" }))
    : [];
}

function headingsIn(text: string, headings: readonly string[]): string[] {
  const title = /^([\p{L}()/&,' -]{1,50}):/u.exec(text)?.[1] ?? "";
  const words = title.split(/[^\p{L}]+/u).map(normalLabel);
  return words.length > MAX_HEADING_WORDS
    ? []
    : headings.filter((label) => ` ${words.join(" ")} `.includes(` ${label} `));
}

/** Takes off a word that only qualifies the label, as in "Private Attributes" or "Created on". */
function labelIn(words: string, labels: ReadonlySet<string>): string {
  return labels.has(words) ? words : words.replace(QUALIFIER, "");
}

/** A package line, imports and the like may come first. */
async function leadingComments(file: SourceFile, syntax: Syntax): Promise<Token[]> {
  const tokens = await tokensOf(file, syntax, syntax.queries.preamble);
  const telling = tokens.slice(0, 400).filter(({ text }) => syntax.preambleWords?.test(text));
  const marked = new Set(telling.flatMap((token) => enclosing(token, "may-be-preamble") ?? []));
  const isPreamble = (token: Token): boolean =>
    token.text.startsWith("#!") || [...contextsOf(token)].some((node) => hasRole(node, "preamble") || marked.has(node));
  const firstCode = tokens.findIndex((token) => token.kind !== "comment" && !isPreamble(token));
  return tokens.slice(0, firstCode === -1 ? undefined : firstCode).filter(({ kind }) => kind === "comment");
}
