import { type Direction, neighbour, OPPOSITE, type Position, type Size } from "../position.js";
import { canLeave } from "./maze.js";

/** What the arrows stand for. */
export const ONE_WAY_MEANING = "one-way doors";

export interface Window {
  readonly rows: readonly number[];
  readonly columns: readonly number[];
}

/** Draws what can be passed between tiles: a gap both ways, an arrow one way, a wall neither. */
export function drawDoors(
  maze: Size & { readonly locks: readonly string[] },
  { rows, columns }: Window,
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
