import type { Direction, Position } from "../../maze-api/position.js";
import { PIECES } from "../../maze-api/scene.js";
import { drawBoard, type Mark } from "../../maze-api/text-board.js";
import type { Walk } from "../../maze-api/walk.js";
import { openMaze } from "../../maze-api/worlds.js";

export interface Callout extends Mark {
  readonly meaning: string;
}

const ARROWS: Record<Direction, string> = { left: "<", right: ">", up: "^", down: "v" };

/** Draws the first `moveCount` moves of a walk, with a legend beside them. The first callout is kept in view. */
export function drawWalk(walk: Walk, moveCount: number, callouts: readonly Callout[]): string[] {
  const { world, start } = openMaze(walk.trace.maze);
  const scene = world.scene(start);
  const trail = walk.moves.slice(0, moveCount).map(({ to, direction }): Mark => ({ ...to, symbol: ARROWS[direction] }));
  const landmarks = [...scene.scenery, ...scene.pieces].map(
    (piece): Mark => ({ ...piece, symbol: PIECES[piece.kind].symbol }),
  );
  const board = drawBoard(scene, { marks: [...trail, ...landmarks, ...callouts], focus: callouts[0] });

  const isShown = (symbol: string): boolean => board.some((line) => !line.startsWith("(") && line.includes(symbol));
  const arrows = Object.values(ARROWS).filter(isShown).join("");
  const entries = [
    ...Object.entries(PIECES)
      .filter(([, { symbol }]) => landmarks.some((mark) => mark.symbol === symbol))
      .map(([kind, { symbol, name }]) => [symbol, kind === "chihiro" ? "start" : name]),
    [arrows, "your moves"],
    ...callouts.map(({ symbol, meaning }) => [symbol, meaning]),
  ].filter(([symbols = ""]) => symbols !== "" && isShown(symbols.charAt(0)));
  const keyWidth = Math.max(arrows.length, 1);
  return beside(board, ["", ...entries.map(([symbols = "", meaning]) => `${symbols.padEnd(keyWidth)}  ${meaning}`)]);
}

export function callout(position: Position, symbol: "!" | "*", meaning: string): Callout {
  return { row: position.row, column: position.column, symbol, meaning };
}

function beside(left: readonly string[], right: readonly string[]): string[] {
  const width = (left[0]?.length ?? 0) + 6;
  return Array.from({ length: Math.max(left.length, right.length) }, (_, index) =>
    `${(left[index] ?? "").padEnd(width)}${right[index] ?? ""}`.trimEnd(),
  );
}
