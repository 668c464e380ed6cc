// A maze that a student draws. It is a scene that need not be valid yet, and each world says how it is written as a file.

import { DOORS } from "./doors/maze.js";
import { printDoorMaze } from "./doors/maze-file.js";
import { printFloor } from "./grid/maze-file.js";
import { CELL_KINDS, type CellKind, kindsBySymbol } from "./grid/options.js";
import type { GridState } from "./grid/world.js";
import { cellIndex, cellsOf, isInside, isOnBorder, type Position, type Size, samePosition } from "./position.js";
import { PIECES, type Piece, type PieceKind, type Scene, symbolOf } from "./scene.js";
import type { MazeFile } from "./trace.js";
import { openMaze, type WorldName } from "./worlds.js";

interface Brush {
  readonly name: string;
  /** How a maze's file shows it. */
  readonly symbol?: string;
  /** What it leaves on a cell. */
  readonly kinds: readonly PieceKind[];
  /** There is only one, so it leaves the cell where it was. */
  readonly isSingle?: boolean;
  /** In place of pieces, it locks or unlocks this door. */
  readonly door?: string;
}

interface Sketcher {
  readonly brushes: readonly Brush[];
  /** What the symbols of the brushes do not tell of a maze's file. */
  readonly legend?: string;
  /** Set where a maze must be square, with a side of 3, 5, 7 and so on. */
  readonly isOddSquare?: boolean;
  /** Set where a maze has a wall all round it, which moves when its size changes. */
  readonly hasBorder?: boolean;
  print(scene: Scene): string;
}

/** Anything larger is better typed than drawn. */
export const MAX_SKETCH_SIDE = 99;

const brush = (kind: PieceKind, more: Partial<Brush> = {}): Brush => ({
  name: PIECES[kind].name,
  symbol: PIECES[kind].symbol,
  kinds: [kind],
  ...more,
});
const single = (kind: PieceKind, more: Partial<Brush> = {}): Brush => brush(kind, { isSingle: true, ...more });
const SIDES = { N: "top", S: "bottom", E: "right", W: "left" } as const;

const SKETCHERS: Record<WorldName, (model: MazeFile) => Sketcher> = {
  chihiro: () => ({
    brushes: [brush("yubaba"), single("chihiro"), single("haku"), { name: "empty", symbol: "-", kinds: [] }],
    print: (scene: Scene): string => `${[...new Set([scene.width, scene.height])].join(" ")}\n${pictureOf(scene, "-")}`,
  }),
  apples: () => ({
    brushes: [
      ...(["wall", "apple", "store"] as const).map((kind) => brush(kind)),
      { name: "apple in store", symbol: "%", kinds: ["store", "apple"] },
      single("mouse"),
      { name: "empty", symbol: " ", kinds: [] },
    ],
    hasBorder: true,
    print: (scene: Scene): string => pictureOf(scene, " "),
  }),
  doors: () => ({
    brushes: [
      ...DOORS.map((door) => ({ name: `${SIDES[door]} door (${door})`, kinds: [], door })),
      single("start", { symbol: undefined, kinds: ["start", "agent"] }),
      single("goal", { symbol: undefined }),
    ],
    legend:
      "A maze's file has a line for each tile. It says of the doors N (up), S (down), E (right) and W (left) whether each is L (locked) or U (unlocked).",
    isOddSquare: true,
    print(scene: Scene): string {
      const [start, goal] = [placeOf("start", scene), placeOf("goal", scene)];
      // One was drawn over the other, which the file's reader then says.
      const shared = start ?? goal ?? { row: 0, column: 0 };
      return printDoorMaze({ ...scene, locks: scene.locks ?? [], start: start ?? shared, goal: goal ?? shared });
    },
  }),
  grid: gridSketcher,
};

export function sketcherFor(model: MazeFile): Sketcher {
  return SKETCHERS[model.world as WorldName](model);
}

/** A start or a goal that has no symbol stands where the rubric says, and has no brush. */
function gridSketcher(model: MazeFile): Sketcher {
  const { style } = (openMaze(model).start as GridState).maze;
  const known = [...kindsBySymbol(style.options)].map(([symbol, kind]) => [kind, symbol]).reverse();
  const symbols: Partial<Record<CellKind, string>> = { ...Object.fromEntries(known), ...style.symbols };
  for (const kind of ["start", "goal"] as const) if (style.options[kind] && !style.symbols[kind]) delete symbols[kind];
  const brushes = [
    brush("wall", { symbol: symbols.wall }),
    brush("hazard", { symbol: symbols.hazard }),
    single("start", { name: "start", symbol: symbols.start, kinds: ["start", "robot"] }),
    single("goal", { name: "goal", symbol: symbols.goal }),
    { name: "open", symbol: symbols.open, kinds: [] },
  ];
  return {
    brushes: brushes.filter(({ symbol }) => symbol !== undefined),
    print(scene: Scene): string {
      const kinds: CellKind[] = cellsOf(scene).map(() => "open");
      for (const piece of scene.scenery)
        kinds[cellIndex(piece, scene)] = CELL_KINDS.find((kind) => kind === piece.kind) ?? "open";
      return printFloor({ ...scene, kinds }, { ...style, symbols });
    },
  };
}

const MOVING: readonly PieceKind[] = ["chihiro", "agent", "robot", "apple", "mouse"];

export function painted(scene: Scene, cell: Position, { kinds, isSingle, door }: Brush): Scene {
  if (door) {
    const index = cellIndex(cell, scene);
    const locks = scene.locks?.[index] ?? "";
    return { ...scene, locks: scene.locks?.with(index, locks.includes(door) ? locks.replace(door, "") : locks + door) };
  }
  const stays = (piece: Piece): boolean => !samePosition(piece, cell) && !(isSingle && kinds.includes(piece.kind));
  const added = kinds.map((kind) => ({ kind, ...cell, isStored: kind === "apple" && kinds.includes("store") }));
  const all = [...[...scene.scenery, ...scene.pieces].filter(stays), ...added];
  return {
    ...scene,
    scenery: all.filter(({ kind }) => !MOVING.includes(kind)),
    pieces: all.filter(({ kind }) => MOVING.includes(kind)),
  };
}

/** Rows and columns come and go at the bottom and on the right. What there must be one of moves inside. */
export function resized(scene: Scene, size: Size, { brushes, hasBorder }: Sketcher): Scene {
  const margin = hasBorder ? 1 : 0;
  const room = { width: size.width - margin, height: size.height - margin };
  const isKept = ({ row, column }: Position): boolean =>
    row < Math.min(room.height, scene.height - margin) && column < Math.min(room.width, scene.width - margin);
  const border = cellsOf(size).filter((cell) => hasBorder && !isKept(cell) && isOnBorder(cellIndex(cell, size), size));
  let result: Scene = {
    ...size,
    scenery: [...scene.scenery.filter(isKept), ...border.map((cell): Piece => ({ kind: "wall", ...cell }))],
    pieces: scene.pieces.filter(isKept),
    locks:
      scene.locks &&
      cellsOf(size).map((cell) => (isInside(cell, scene) && scene.locks?.[cellIndex(cell, scene)]) || ""),
  };
  for (const one of brushes) {
    const place = one.isSingle && one.kinds[0] && placeOf(one.kinds[0], scene);
    if (!place || isKept(place)) continue;
    const nearest = { row: Math.min(place.row, room.height - 1), column: Math.min(place.column, room.width - 1) };
    result = painted(result, nearest, one);
  }
  return result;
}

function placeOf(kind: PieceKind, { scenery, pieces }: Scene): Position | undefined {
  return [...scenery, ...pieces].find((piece) => piece.kind === kind);
}

/** The symbol of each cell's top piece. */
function pictureOf(scene: Scene, empty: string): string {
  const rows = Array.from({ length: scene.height }, () => Array<string>(scene.width).fill(empty));
  for (const piece of [...scene.scenery, ...scene.pieces]) rows[piece.row]?.splice(piece.column, 1, symbolOf(piece));
  return rows.map((row) => `${row.join("")}\n`).join("");
}
