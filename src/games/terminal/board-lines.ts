import type { ChalkInstance } from "chalk";
import { mouseOf, sceneOf } from "../../maze-api/apples/board.js";
import { type Cell, nextCell } from "../../maze-api/apples/level.js";
import { cellIndex, type Position, positionOf, type Size } from "../../maze-api/position.js";
import { type Piece, symbolOf } from "../../maze-api/scene.js";
import { ARROWS, rangeAround } from "../../maze-api/text-board.js";
import type { PlayScreen } from "../apples/screen.js";

export type Look = Omit<Piece, keyof Position>;

/** The board within `room`. Cells are two columns wide where they fit, which makes them square; a large level scrolls. */
export function boardLines(
  { game, hint, warning }: PlayScreen,
  room: Size,
  paint: ChalkInstance,
): { lines: string[]; width: number } {
  const scene = sceneOf(game.board);
  const pieces = new Map([...scene.scenery, ...scene.pieces].map((piece) => [cellIndex(piece, scene), piece]));
  const arrows = new Map<Cell, string>();
  let hinted = mouseOf(game.board, game.turn);
  for (const direction of hint?.moves ?? []) {
    hinted = nextCell(hinted, direction, scene);
    arrows.set(hinted, ARROWS[direction]);
  }
  const isWide = 2 * scene.width <= room.width;
  const draw = (cell: Cell): string => {
    const piece = pieces.get(cell);
    const arrow = arrows.get(cell);
    const isStuck = warning?.apples.includes(cell);
    if (piece?.kind === "wall") return painted(piece, paint).repeat(isWide ? 2 : 1);
    const symbol = piece && (isStuck ? paint.inverse(painted(piece, paint)) : painted(piece, paint));
    const aside = isStuck ? paint.red.bold("!") : arrow ? paint.cyan.bold(arrow) : " ";
    return (symbol ?? aside) + (isWide ? (symbol ? aside : " ") : "");
  };
  const focus = positionOf(mouseOf(game.board, game.turn), scene);
  const columns = rangeAround(focus.column, scene.width, room.width);
  return {
    lines: rangeAround(focus.row, scene.height, room.height).map((row) =>
      columns.map((column) => draw(cellIndex({ row, column }, scene))).join(""),
    ),
    width: columns.length * (isWide ? 2 : 1),
  };
}

/** Colour only adds to what the symbol says. */
export function painted(look: Look, paint: ChalkInstance): string {
  const symbol = symbolOf(look);
  if (look.kind === "wall") return paint.level > 1 ? paint.ansi256(137).bgAnsi256(94)(symbol) : paint.gray(symbol);
  if (look.owner !== undefined) return (look.owner === 0 ? paint.cyan : paint.magenta).bold(symbol);
  if (look.kind === "store" || look.isStored) return paint.green.bold(symbol);
  return (look.kind === "apple" ? paint.red : look.kind === "cheese" ? paint.yellow : paint.cyan).bold(symbol);
}
