import { type Line, numberedLines } from "../../text/lines.js";
import { isInside, type Position } from "../position.js";
import { DOORS, type Door } from "./maze.js";

/** A part of a line. Whatever stands before it, such as a prompt, is left out. */
export type Excerpt = Line;

export interface PrintedTile extends Position {
  /** The letters of its locked doors. Absent unless the line gives four door states. */
  readonly locks?: string;
  readonly excerpt: Excerpt;
}

/** What a text says about a door maze, right or wrong. */
export interface Summary {
  readonly tiles: readonly PrintedTile[];
  readonly rows?: number;
  readonly columns?: number;
  readonly start?: Position;
  readonly goal?: Position;
  /** Where the closing sentences begin. */
  readonly closing?: Excerpt;
}

const GAP = String.raw`[ \t]{0,6}`;
const BETWEEN = String.raw`(?:${GAP}[,;]${GAP}|\] ?\[)`;
const INDEX = String.raw`(\d{1,6})`;
const AXIS = "(?:(?:x|y|row|col|column) ?[=:]? ?)?";
/** A terminal code ends in a letter, so a word that follows one has no boundary before it. */
const TILE_WORD = String.raw`(?:\b|(?<=\x1b\[[\d;?]{0,20}[a-z]))tile(?: at)?[ \t:#]{0,4}`;
/** Without the word, only a pair in brackets is taken for a tile. */
const TILE = new RegExp(
  `${TILE_WORD}[([]?${GAP}${AXIS}${INDEX}(?:${BETWEEN}| {1,6})${AXIS}${INDEX}|[([]${GAP}${INDEX}${BETWEEN}${INDEX}`,
  "gi",
);
/** A wrong formula gives a sign or a fraction, as n / 2 does in JS, and (0, 2.5) must not pass for (0, 2). */
const FIGURE = String.raw`((?:(?<=[([, ])-)?\d{1,6}(?:\.\d{1,6})?)`;
const PLACE = String.raw`${FIGURE}(?:${BETWEEN}| (?=[\d.]{1,13}\)))${AXIS}${FIGURE}`;
const START = new RegExp(String.raw`start[^\d]{0,40}?${PLACE}`, "gi");
/** In "Start and Goal are at (0, 2) and (4, 2)", the first place is Start's. */
const STARTS_PLACE = String.raw`(?<=start and (?:the )?goal)[^\d]{0,40}\d{1,6}${BETWEEN}[\d.]{1,13}`;
const GOAL = new RegExp(String.raw`goal(?:${STARTS_PLACE})?[^\d]{0,40}?${PLACE}`, "gi");
const LANDMARK = /\b(start|goal)/i;
/** A tile's own line, and at most one for its labels and each door. */
const MAX_LINES_OF_A_TILE = 6;
const SIZES = [
  /(?<!\d)(\d{1,6}) {0,3}rows?\b(?:[^\d\n]{0,12}(\d{1,6}) {0,3}col)?/gi,
  /(?<!\d)(\d{1,6}) {0,3}columns and rows/gi,
  /(?<!\d)(\d{1,6}) ?(?:x|by|-by-) ?(\d{1,6})/gi,
  /\brows(?: and columns)?(?: is| ?[:=]) {0,3}(\d{1,6})(?:[^\d\n]{0,4}columns(?: is| ?[:=]) {0,3}(\d{1,6}))?/gi,
  /\bsize(?: of the maze)?(?: is| of| ?[:=])? {0,3}(\d{1,6})/gi,
];

/** Reads the summary format as students really print it: any spacing, case, punctuation, order of doors or extra text. */
export function readSummary(text: string): Summary {
  const found: PrintedTile[] = [];
  const remarks = new Set<PrintedTile>();
  const rest: Line[] = [];
  const lines = numberedLines(text);
  for (const line of lines) {
    const own = tilesOn(line);
    found.push(...own);
    if (own[0] && LANDMARK.test(line.text.slice(0, line.text.indexOf(own[0].excerpt.text)))) remarks.add(own[0]);
    const last = own.findLast(({ locks }) => locks !== undefined)?.excerpt.text;
    // The closing sentences share the last tile's line where a line end was forgotten.
    rest.push(last === undefined ? line : { ...line, text: /\bthere are\b.*|\bstart is\b.*/i.exec(last)?.[0] ?? "" });
  }
  // A line that shows Start or Goal once more is an extra line, unless it is that tile's only one.
  const listed = new Set(found.filter((tile) => !remarks.has(tile)).map(tileName));
  const tiles = found.filter((tile) => !remarks.has(tile) || !listed.has(tileName(tile)));
  const isSpread = tiles.every(({ locks }) => locks === undefined);
  return { tiles: isSpread ? withStatesFromLaterLines(tiles, lines) : tiles, ...readClosing(rest) };
}

export function tileLine({ row, column }: Position, locks: string): string {
  const states = DOORS.map((door) => (locks.includes(door) ? "L" : "U"));
  return `Tile (${row}, ${column}) (N, S, E, W) status: (${states.join(", ")}).`;
}

export function closingLine(n: number, start: Position, goal: Position): string {
  return `There are ${n} rows and columns in the Maze. Start is at ${tileName(start)}, and Goal is at ${tileName(goal)}.`;
}

export function tileName({ row, column }: Position): string {
  return `(${row}, ${column})`;
}

/** Whether a place that was read is a tile of a maze of size n. */
export function isTileOf(place: Position, n: number): boolean {
  return Number.isInteger(place.row) && Number.isInteger(place.column) && isInside(place, { width: n, height: n });
}

/** Text copied from a web page or a PDF brings no-break and thin spaces along. */
function withPlainSpaces(text: string): string {
  return text.replace(/\p{Zs}/gu, " ");
}

function tilesOn({ number, text }: Line): PrintedTile[] {
  const matches = [...withPlainSpaces(text).matchAll(TILE)];
  return matches.flatMap((match, index) => {
    const locks = locksIn(text.slice(match.index + match[0].length, matches[index + 1]?.index));
    if (locks === undefined && !/^tile/i.test(match[0])) return [];
    const excerpt = { number, text: text.slice(match.index, match.index + 300).trimEnd() };
    return [{ row: Number(match[1] ?? match[3]), column: Number(match[2] ?? match[4]), locks, excerpt }];
  });
}

/** For a text that gives each tile's doors on the lines below it. */
function withStatesFromLaterLines(tiles: readonly PrintedTile[], lines: readonly Line[]): PrintedTile[] {
  const texts = new Map(lines.map(({ number, text }) => [number, text]));
  return tiles.map((tile, index) => {
    const { number, text } = tile.excerpt;
    const count = Math.min(
      MAX_LINES_OF_A_TILE,
      (tiles[index + 1]?.excerpt.number ?? Number.POSITIVE_INFINITY) - number,
    );
    const own = Array.from({ length: count }, (_, offset) =>
      offset === 0 ? text : (texts.get(number + offset) ?? ""),
    );
    return { ...tile, locks: locksIn(own.join(" ")) };
  });
}

/** Pairs the states with the labels in the order of each, which covers both "(N, E) (U, L)" and "N: U, E: L". */
function locksIn(text: string): string | undefined {
  const words = (text.toUpperCase().match(/[A-Z']+/g) ?? []).flatMap((word) =>
    /^([UL]{4}|NSEW|NESW)$/.test(word) ? [...word] : word,
  );
  const initials = (pattern: RegExp): string[] =>
    words.filter((word) => pattern.test(word)).map((word) => word.charAt(0));
  const labels = initials(/^([NSEW]|NORTH|SOUTH|EAST|WEST)$/);
  const states = initials(/^([UL]|UNLOCKED|LOCKED)$/);
  if (states.length !== DOORS.length) return undefined;
  const order: readonly string[] = new Set(labels).size === DOORS.length ? [...new Set(labels)] : DOORS;
  return DOORS.filter((door: Door) => states[order.indexOf(door)] === "L").join("");
}

function readClosing(lines: readonly Line[]): Omit<Summary, "tiles"> {
  const text = withPlainSpaces(lines.map((line) => line.text).join("\n"));
  // A prompt or a debug line may use the same words, so the last mention counts, and the format's own wording before that.
  const last = (pattern: RegExp, preferred: RegExp): RegExpExecArray | undefined => {
    const all = [...text.matchAll(pattern)];
    return (
      all.findLast((match) => preferred.test(text.slice(Math.max(0, match.index - 10), match.index + 12))) ?? all.at(-1)
    );
  };
  const size = SIZES.map((pattern) => last(pattern, /there are/i)).find(Boolean);
  const [start, goal] = [last(START, /start is/i), last(GOAL, /goal is/i)];
  const position = (match: RegExpExecArray | undefined): Position | undefined =>
    match && { row: Number(match[1]), column: Number(match[2]) };
  const first = size ?? start ?? goal;
  const line = first && lines[text.slice(0, first.index).split("\n").length - 1];
  return {
    rows: size && Number(size[1]),
    columns: size && Number(size[2] ?? size[1]),
    start: position(start),
    goal: position(goal),
    closing: line && {
      number: line.number,
      text: line.text.slice(Math.max(0, line.text.search(/there\sare/i))).trimEnd(),
    },
  };
}
