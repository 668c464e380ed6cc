import type { Position, Size } from "./position.js";

export type PieceKind = "chihiro" | "haku" | "yubaba";

export interface Piece extends Position {
  readonly kind: PieceKind;
}

/** What to draw, with no word on how. Later pieces lie on top of earlier ones. */
export interface Scene extends Size {
  /** The same array for every state of one maze, so a board need draw it only once. */
  readonly scenery: readonly Piece[];
  readonly pieces: readonly Piece[];
}
