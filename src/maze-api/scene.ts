import type { Position, Size } from "./position.js";

/** Every kind of piece, with how it is shown in text and named in a legend. */
export const PIECES = {
  chihiro: { symbol: "C", name: "Chihiro" },
  haku: { symbol: "H", name: "Haku" },
  yubaba: { symbol: "Y", name: "Yubaba" },
  start: { symbol: "S", name: "Start" },
  goal: { symbol: "G", name: "Goal" },
  agent: { symbol: "A", name: "the agent" },
} as const;

export type PieceKind = keyof typeof PIECES;

export interface Piece extends Position {
  readonly kind: PieceKind;
}

/** What to draw, with no word on how. Later pieces lie on top of earlier ones. */
export interface Scene extends Size {
  /** The same array for every state of one maze, so a board need draw it only once. */
  readonly scenery: readonly Piece[];
  readonly pieces: readonly Piece[];
  /** In a door maze: for each tile, row by row, the letters of its locked doors, such as "NW". */
  readonly locks?: readonly string[];
}
