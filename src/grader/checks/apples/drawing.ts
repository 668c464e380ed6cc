import { type Board, sceneOf } from "../../../maze-api/apples/board.js";
import { PIECES, symbolOf } from "../../../maze-api/scene.js";
import { drawBoard } from "../../../maze-api/text-board.js";
import { beside, type Callout } from "../../findings/drawing.js";

/** The board at one moment, with a legend. A trail of moves would hide the apples, which matter more here. */
export function drawLevel(board: Board, callout?: Callout): string[] {
  const scene = sceneOf(board);
  const lines = drawBoard(scene, { marks: callout && [callout], focus: callout ?? scene.pieces.at(-1) });
  const meanings = new Map<string, string>();
  for (const piece of [...scene.pieces.toReversed(), ...scene.scenery]) {
    meanings.set(symbolOf(piece), piece.isStored ? "apple in store" : PIECES[piece.kind].name);
  }
  if (callout) meanings.set(callout.symbol, callout.meaning);
  const shown = [...meanings].filter(([symbol]) => lines.some((line) => line.includes(symbol)));
  return beside(lines, ["", ...shown.map(([symbol, meaning]) => `${symbol}  ${meaning}`)]);
}
