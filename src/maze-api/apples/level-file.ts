import { FormatError } from "../../text/errors.js";
import type { Line } from "../../text/lines.js";
import { counted } from "../../text/words.js";
import { isOnBorder, positionOf } from "../position.js";
import type { Owner } from "../scene.js";
import { type Cell, type Level, makeLevel } from "./level.js";
import { type Block, levelBlocks } from "./level-blocks.js";

const MAX_LEVEL_SIDE = 100;
const MAX_STORES = 250;

interface Content {
  readonly wall?: true;
  readonly apple?: true;
  readonly cheese?: true;
  readonly store?: Owner;
  readonly mouse?: Owner;
}

interface Notation {
  readonly symbols: Readonly<Record<string, Content>>;
  readonly legend: string;
}

const SHARED = { "#": { wall: true }, " ": {}, "-": {}, _: {}, "@": { mouse: 0 } } as const;

const MAZ: Notation = {
  symbols: {
    ...SHARED,
    O: { apple: true },
    o: { apple: true },
    "+": { store: 0 },
    "%": { apple: true, store: 0 },
    "*": { cheese: true },
    "&": { mouse: 1 },
    "=": { store: 1 },
  },
  legend: "# (wall), a space, @ (mouse), O (apple), + (storage place), % (stored apple) or * (cheese)",
};

const XSB: Notation = {
  symbols: {
    ...SHARED,
    $: { apple: true },
    ".": { store: 0 },
    "*": { apple: true, store: 0 },
    "+": { mouse: 0, store: 0 },
  },
  legend: "# (wall), a space, @ (player), $ (box), . (goal), * (box on a goal) or + (player on a goal)",
};

/** Every level of a .maz or XSB file. */
export function parseLevels(text: string): [Level, ...Level[]] {
  const [first, ...rest] = levelBlocks(text).map(parseBlock);
  if (!first) throw new FormatError(1, "there is no level here. A level is drawn in rows, with # for its walls");
  return [first, ...rest];
}

export function parseLevel(text: string): Level {
  const second = levelBlocks(text)[1]?.rows[0];
  const [level] = parseLevels(text);
  if (second) throw new FormatError(second.number, "a second level starts here, but this file must hold only one");
  return level;
}

/** In our own symbols, unless the mouse starts on a storage place, which only XSB can say. */
export function printLevel(level: Level): string {
  const { symbols } = level.mice.some((cell) => level.stores.has(cell)) ? XSB : MAZ;
  const symbolAt = (cell: Cell): string | undefined =>
    Object.entries(symbols).find(
      ([, { wall = false, apple = false, cheese = false, store, mouse = -1 }]) =>
        wall === level.walls.has(cell) &&
        apple === level.apples.includes(cell) &&
        cheese === level.cheese.includes(cell) &&
        store === level.stores.get(cell) &&
        mouse === level.mice.indexOf(cell),
    )?.[0];
  const rows = Array.from({ length: level.height }, (_, row) =>
    Array.from({ length: level.width }, (_cell, column) => symbolAt(row * level.width + column)).join(""),
  );
  return `${level.title ? `; ${level.title}\n` : ""}${rows.map((row) => row.trimEnd()).join("\n")}\n`;
}

function parseBlock({ title, label, rows }: Block): Level {
  const tooLarge = rows.find(({ text }, row) => row >= MAX_LEVEL_SIDE || text.length > MAX_LEVEL_SIDE);
  if (tooLarge) throw new FormatError(tooLarge.number, `a level has at most ${MAX_LEVEL_SIDE} rows and columns`);
  const { symbols, legend } = notationOf(rows);
  const width = Math.max(...rows.map(({ text }) => text.length));
  const [walls, stores] = [new Set<Cell>(), new Map<Cell, Owner>()];
  const [apples, cheese, mice]: [Cell[], Cell[], Cell[]] = [[], [], []];
  for (const [row, { number, text }] of rows.entries()) {
    for (const [column, symbol] of [...text].entries()) {
      const [content, cell] = [symbols[symbol], row * width + column];
      if (symbol === "\t") throw new FormatError(number, "a tab has no fixed width: use spaces");
      if (!content) throw new FormatError(number, `"${symbol}" is not a cell: use ${legend}`);
      if (content.wall) walls.add(cell);
      if (content.apple) apples.push(cell);
      if (content.cheese) cheese.push(cell);
      if (content.store !== undefined) stores.set(cell, content.store);
      if (content.mouse === undefined) continue;
      if (content.mouse in mice) {
        throw new FormatError(number, `"${symbol}" is one mouse too many. Each player has one: @, and & for a second`);
      }
      mice[content.mouse] = cell;
    }
  }
  if (!(0 in mice)) throw new FormatError(rows[0]?.number ?? 1, "this level has no mouse (@)");
  const level = makeLevel({ title, label, width, height: rows.length, walls, stores, apples, mice, cheese });
  checkLevel(level, rows);
  return level;
}

/** Both notations use + and *, so the symbols that only one of them has decide. */
function notationOf(rows: readonly Line[]): Notation {
  const count = (pattern: RegExp): number => rows.flatMap(({ text }) => text.match(pattern) ?? []).length;
  const [ours, theirs] = [count(/[Oo%&=]/g), count(/[$.]/g)];
  if (ours + theirs === 0) return count(/\*/g) > 0 && count(/[@+]/g) === 1 ? XSB : MAZ;
  return theirs > ours || (theirs === ours && count(/\+/g) === 0) ? XSB : MAZ;
}

function checkLevel(level: Level, rows: readonly Line[]): void {
  const { apples, stores, tunnels, cheese, mice } = level;
  const refuse = (cell: Cell, cause: string): never => {
    throw new FormatError(rows[positionOf(cell, level).row]?.number ?? 1, cause);
  };
  const isBeyondItsRow = (cell: Cell): boolean => {
    const { row, column } = positionOf(cell, level);
    const text = rows[row]?.text ?? "";
    return column >= text.length || column < text.search(/[^-_ ]/);
  };
  if ([...tunnels].some((cell) => isOnBorder(cell, level))) {
    // Tunnels are listed by their distance from the mouse, so the first one outside is at the gap.
    const gap = [...tunnels].find((cell) => isOnBorder(cell, level) || isBeyondItsRow(cell)) ?? 0;
    refuse(gap, "the outer wall has a gap on this line, where the mouse could walk out");
  }
  if (apples.length === 0) refuse(0, "this level has no apple (O, or $ in XSB)");
  if (stores.size > MAX_STORES) refuse(0, `a level has at most ${MAX_STORES} storage places`);
  if (apples.length > stores.size) {
    refuse(0, `this level has ${counted(apples.length, "apple")}, but only ${counted(stores.size, "storage place")}`);
  }
  for (const cell of apples) {
    if (!tunnels.has(cell) && !stores.has(cell)) refuse(cell, "an apple on this line is walled off from the mouse");
  }
  for (const cell of cheese) if (!tunnels.has(cell)) refuse(cell, "cheese on this line is walled off from the mouse");
  const owners = new Set(stores.values());
  if (mice.length === 1 && owners.has(1)) refuse(0, "this level has a second storage area (=) but no second mouse (&)");
  if (mice.length > owners.size) refuse(0, "two mice need a storage area each: + for @, and = for &");
}
