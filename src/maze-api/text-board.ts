import { canLeave } from "./doors/maze.js";
import { cellIndex, type Direction, neighbour, OPPOSITE, type Position, type Size } from "./position.js";
import { type Scene, symbolOf } from "./scene.js";

export interface Mark extends Position {
  readonly symbol: string;
}

interface BoardOptions {
  /** Drawn over the pieces, later ones on top. */
  readonly marks?: readonly Mark[];
  /** A large maze is cut to the part around this cell. */
  readonly focus?: Position;
}

export const ARROWS: Record<Direction, string> = { left: "<", right: ">", up: "^", down: "v" };

const MAX_SHOWN = 14;

/** Draws a scene as lines of text, with row and column numbers. */
export function drawBoard(scene: Scene, { marks = [], focus = { row: 0, column: 0 } }: BoardOptions = {}): string[] {
  const rows = rangeAround(focus.row, scene.height, MAX_SHOWN);
  const columns = rangeAround(focus.column, scene.width, MAX_SHOWN);
  const [top = 0, left = 0] = [rows[0], columns[0]];
  const isShown = ({ row, column }: Position): boolean =>
    row >= top && row < top + rows.length && column >= left && column < left + columns.length;
  const symbols = new Map<number, string>();
  for (const piece of [...scene.scenery.filter(isShown), ...scene.pieces.filter(isShown)]) {
    symbols.set(cellIndex(piece, scene), symbolOf(piece));
  }
  for (const mark of marks.filter(isShown)) symbols.set(cellIndex(mark, scene), mark.symbol);

  const cellWidth = String(columns.at(-1)).length;
  const labelWidth = String(rows.at(-1)).length;
  const line = (label: string, cell: (column: number) => string): string =>
    [label.padStart(labelWidth), ...columns.map((column) => cell(column).padStart(cellWidth))].join(" ");

  const symbolAt = (position: Position): string | undefined => symbols.get(cellIndex(position, scene));
  const lines = scene.locks
    ? drawDoors({ ...scene, locks: scene.locks }, { rows, columns }, symbolAt)
    : [line("", String), ...rows.map((row) => line(String(row), (column) => symbolAt({ row, column }) ?? "-"))];
  if (rows.length < scene.height || columns.length < scene.width) {
    lines.push(`(part of a maze with ${scene.height} rows and ${scene.width} columns)`);
  }
  return lines;
}

/** As many of the indexes below `length` as there is room for, with `focus` as near their middle as can be. */
export function rangeAround(focus: number, length: number, room: number): number[] {
  const count = Math.max(1, Math.min(length, room));
  const first = Math.max(0, Math.min(length - count, focus - Math.floor(count / 2)));
  return Array.from({ length: count }, (_, offset) => first + offset);
}

/** What the arrows between the tiles of a door maze stand for, in a legend. */
export const ONE_WAY_MEANING = "one-way doors";

/** The rows and columns that are drawn. */
interface ShownPart {
  readonly rows: readonly number[];
  readonly columns: readonly number[];
}

/** Draws what can be passed between tiles: a gap both ways, an arrow one way, a wall neither. */
function drawDoors(
  maze: Size & { readonly locks: readonly string[] },
  { rows, columns }: ShownPart,
  symbolAt: (tile: Position) => string | undefined,
): string[] {
  const between = (tile: Position, direction: Direction, [shut, out, back, open]: readonly string[]): string => {
    const goesBack = canLeave(maze, neighbour(tile, direction), OPPOSITE[direction]);
    return (canLeave(maze, tile, direction) ? (goesBack ? open : out) : goesBack ? back : shut) ?? "";
  };
  const below = (row: number, column: number): string => between({ row, column }, "down", ["---", " v ", " ^ ", "   "]);
  const rightOf = (row: number, column: number): string => between({ row, column }, "right", ["|", ">", "<", " "]);
  const margin = String(rows.at(-1)).length;
  const line = (label: string, edge: string, cell: (column: number) => string): string =>
    `${label.padStart(margin)} ${edge}${columns.map(cell).join("")}`;
  const floor = (row: number): string => line("", "+", (column) => `${below(row, column)}+`);
  const [firstRow = 0, firstColumn = 0] = [rows[0], columns[0]];
  return [
    line("", " ", (column) => String(column).padStart(2).padEnd(4)),
    floor(firstRow - 1),
    ...rows.flatMap((row) => [
      line(
        String(row),
        rightOf(row, firstColumn - 1),
        (column) => ` ${symbolAt({ row, column }) ?? " "} ${rightOf(row, column)}`,
      ),
      floor(row),
    ]),
  ];
}
