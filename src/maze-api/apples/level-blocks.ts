import { type Line, numberedLines } from "../../text/lines.js";
import { shortened } from "../../text/words.js";

/** The rows of one level, without their common indent. */
export interface Block {
  readonly title?: string;
  readonly label?: string;
  readonly rows: readonly Line[];
}

const ONLY_SYMBOLS = /^[-_ #@&Oo%+=*$.]+$/;
const RUN_LENGTHS = /^(?=.*#)(?=.*(?:\d\D|\|))(?:\d{0,3}[-_ #@+*$.|])+$/;
const MAX_TITLE_LENGTH = 40;

/** Finds the levels among the comments, titles and notes of a file. */
export function levelBlocks(text: string): Block[] {
  const blocks: { heading?: string; rows: Line[] }[] = [];
  let rows: Line[] | undefined;
  let heading: string | undefined;
  let isInComment = false;
  let followsLevel = false;
  for (const { number, text: raw } of numberedLines(text)) {
    const line = raw.replaceAll("\u00a0", " ").trimEnd();
    const drawn = line.replace(/\s*;.*/, "");
    if (/^\s*comment(:|[-_]end:?)$/i.test(line)) isInComment = !/end/i.test(line);
    else if (!isInComment && isRow(drawn, rows !== undefined)) {
      if (!rows) {
        rows = [];
        blocks.push({ heading, rows });
      }
      for (const row of expanded(drawn)) rows.push({ number, text: row });
      [heading, followsLevel] = [undefined, true];
      continue;
    }
    rows = undefined;
    if (line === "") followsLevel = false;
    if (line === "" || isInComment) continue;
    // Collections put a "Title:" line under its level, and any other title above.
    const last = blocks.at(-1);
    if (last && followsLevel && /^\s*title:/i.test(line)) last.heading = headingIn(line);
    else if (!/^\s*(?!title)[\w-]+:/i.test(line)) heading = headingIn(line);
  }
  return blocks.map(({ heading = "", rows }) => {
    const label = /^(?:level\s*)?#?(\d[\d.-]{0,11})$/i.exec(heading)?.[1];
    const title = label === undefined && /\p{L}/u.test(heading) ? shortened(heading, MAX_TITLE_LENGTH) : undefined;
    return { title, label, rows: withoutIndent(rows) };
  });
}

/** A row with a wrong symbol in it is still a row, so that the fault is reported and not skipped. */
function isRow(line: string, isUnderRow: boolean): boolean {
  if (RUN_LENGTHS.test(line)) return true;
  if (ONLY_SYMBOLS.test(line)) return line.includes("#") || (isUnderRow && /[@&O$]/.test(line));
  if (/^\s*#.*#$/.test(line)) return isUnderRow || !/\p{L}{3}/u.test(line);
  return isUnderRow && line.includes("#") && !/\p{L}{3}|#\d/u.test(line);
}

function expanded(line: string): string[] {
  if (!RUN_LENGTHS.test(line) || / \d+ /.test(line)) return [line];
  const plain = line.replace(/(\d+)(\D)/g, (_, count: string, symbol: string) => symbol.repeat(Number(count)));
  return plain.split("|").filter((row) => row !== "");
}

function headingIn(line: string): string {
  return line.replace(/^[\s;#]*(title:)?\s*['"]?|['"]$/gi, "").replace(/\p{C}/gu, "");
}

function withoutIndent(rows: readonly Line[]): Line[] {
  const indent = rows.reduce((least, { text }) => Math.min(least, text.search(/[^-_\s]|$/)), Infinity);
  return rows.map(({ number, text }) => ({ number, text: text.slice(indent).replace(/[-_ ]+$/, "") }));
}
