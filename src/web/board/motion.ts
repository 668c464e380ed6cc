import { type Position, samePosition } from "../../maze-api/position.js";
import type { Piece } from "../../maze-api/scene.js";

/** Where each piece comes from: the cell next to it that one of its kind has just left, or else its own. */
export function originsOf(before: readonly Piece[], after: readonly Piece[]): Position[] {
  const left = before.filter((old) => !after.some((piece) => isAlike(old, piece) && samePosition(old, piece)));
  return after.map((piece) => {
    const hasStayed = before.some((old) => isAlike(old, piece) && samePosition(old, piece));
    const isBeside = (old: Piece): boolean => Math.abs(old.row - piece.row) + Math.abs(old.column - piece.column) === 1;
    return (!hasStayed && left.find((old) => isAlike(old, piece) && isBeside(old))) || piece;
  });
}

export function between(from: Position, to: Position, share: number): Position {
  return { row: from.row + (to.row - from.row) * share, column: from.column + (to.column - from.column) * share };
}

/** An apple changes its owner as it enters a storage place, and is still the same apple. */
function isAlike(first: Piece, second: Piece): boolean {
  return first.kind === second.kind && (first.kind === "apple" || first.owner === second.owner);
}
