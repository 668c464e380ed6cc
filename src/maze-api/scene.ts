import type { Direction, Position, Size } from "./position.js";

/** Every kind of piece, with how it is shown in text and named in a legend. An aim is where a walk should end. */
export const PIECES = {
  chihiro: { symbol: "C", name: "Chihiro", nameAtStart: "start" },
  haku: { symbol: "H", name: "Haku", isAim: true },
  yubaba: { symbol: "Y", name: "Yubaba", isObstacle: true },
  start: { symbol: "S", name: "Start" },
  goal: { symbol: "G", name: "Goal", isAim: true },
  agent: { symbol: "A", name: "the agent" },
  robot: { symbol: "@", name: "you" },
  hazard: { symbol: "X", name: "hazard", isObstacle: true },
  grass: { symbol: " ", name: "outside the walls" },
  wall: { symbol: "#", name: "wall", isObstacle: true },
  store: { symbol: "+", name: "storage place" },
  apple: { symbol: "O", name: "apple" },
  cheese: { symbol: "*", name: "cheese" },
  mouse: { symbol: "@", name: "mouse" },
} as const;

export type PieceKind = keyof typeof PIECES;

/** The first player or the second. */
export type Owner = 0 | 1;

export interface Piece extends Position {
  readonly kind: PieceKind;
  /** Only where two play: on a mouse, a storage place, and an apple that is in one. */
  readonly owner?: Owner;
  /** On an apple that covers a storage place. */
  readonly isStored?: boolean;
  /** On a walker that has a heading. */
  readonly facing?: Direction;
}

/** What to draw, with no word on how. Later pieces lie on top of earlier ones. */
export interface Scene extends Size {
  /** The same array for every state of one maze, so a board need draw it only once. */
  readonly scenery: readonly Piece[];
  readonly pieces: readonly Piece[];
  /** In a door maze: for each tile, row by row, the letters of its locked doors, such as "NW". */
  readonly locks?: readonly string[];
}

export function obstaclesIn({ scenery }: Scene): Piece[] {
  return scenery.filter(({ kind }) => "isObstacle" in PIECES[kind]);
}

export function symbolOf({ kind, owner, isStored }: Omit<Piece, keyof Position>): string {
  if (isStored) return "%";
  if (owner === 1) return kind === "mouse" ? "&" : "=";
  return PIECES[kind].symbol;
}
