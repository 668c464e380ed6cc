import { DIRECTIONS, type Direction } from "../position.js";
import { type Board, moved } from "./board.js";

/** The usual notation for a solution: l, u, r and d, with pushes in capitals. */
export function toLurd(start: Board, moves: readonly Direction[]): string {
  let board = start;
  const letters = moves.map((direction) => {
    const { apples } = board;
    board = moved(board, direction) ?? board;
    return board.apples === apples ? direction.charAt(0) : direction.charAt(0).toUpperCase();
  });
  return letters.join("");
}

/** Anything but the four letters, in either case, is passed over. */
export function fromLurd(text: string): Direction[] {
  return [...text.toLowerCase()].flatMap((letter) => DIRECTIONS.filter((direction) => direction.startsWith(letter)));
}
