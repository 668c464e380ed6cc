import type { Direction, Position } from "../position.js";

export const CELL_KINDS = ["open", "wall", "hazard", "start", "goal"] as const;
export type CellKind = (typeof CELL_KINDS)[number];

/** What a rubric says under `grid`. docs/grid.md describes each. */
export interface GridOptions {
  readonly cells?: Readonly<Record<string, CellKind>>;
  readonly header?: readonly ("size" | "width" | "height")[];
  readonly start?: Position;
  readonly goal?: Position;
  readonly blocked?: "stay" | "halt";
  readonly atGoal?: "continue" | "exit";
  readonly heading?: Direction;
}

const USUAL_CELLS: Record<string, CellKind> = {
  "#": "wall",
  ".": "open",
  " ": "open",
  "-": "open",
  S: "start",
  G: "goal",
};

export type KindsBySymbol = ReadonlyMap<string, CellKind>;

export function kindsBySymbol({ cells = USUAL_CELLS }: GridOptions): KindsBySymbol {
  return new Map(Object.entries(cells));
}
