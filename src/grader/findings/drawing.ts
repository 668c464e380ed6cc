import type { Position } from "../../maze-api/position.js";
import type { Walk } from "../../maze-api/replay.js";
import { PIECES, type Scene } from "../../maze-api/scene.js";
import { ARROWS, drawBoard, type Mark, ONE_WAY_MEANING } from "../../maze-api/text-board.js";
import { startingScene } from "../../maze-api/worlds.js";

export interface Callout extends Mark {
  readonly meaning: string;
}

/** Draws the first `moveCount` moves of a walk, with a legend beside them. The first callout is kept in view. */
export function drawWalk(walk: Walk, moveCount: number, callouts: readonly Callout[]): string[] {
  const scene = startingScene(walk.trace.maze);
  // Among locks, arrows would be taken for one-way passages.
  const trail = walk.moves
    .slice(0, moveCount)
    .filter(({ outcome }) => outcome !== "blocked")
    .map(({ to, direction }) => ({ row: to.row, column: to.column, symbol: scene.locks ? "." : ARROWS[direction] }));
  // Where a start is marked anyway, the walker's own piece would only hide it.
  const isStartMarked = scene.scenery.some(({ kind }) => kind === "start");
  return drawScene(isStartMarked ? { ...scene, pieces: [] } : scene, trail, callouts, callouts[0]);
}

/** Draws a scene over a trail and under callouts, with a legend of what is in view. */
export function drawScene(
  scene: Scene,
  trail: readonly Mark[],
  callouts: readonly Callout[],
  focus?: Position,
): string[] {
  const pieces = [...scene.scenery, ...scene.pieces];
  // The fields are spelt out, here and in the trail, because spreading each one slows a regrade by a tenth.
  const landmarks = pieces.map(({ row, column, kind }): Mark => ({ row, column, symbol: PIECES[kind].symbol }));
  const board = drawBoard(scene, { marks: [...trail, ...landmarks, ...callouts], focus });

  const shown = (symbols: string): string =>
    [...symbols].filter((symbol) => board.some((line) => !line.startsWith("(") && line.includes(symbol))).join("");
  const meanings: [string, string][] = [
    ...Object.entries(PIECES)
      .filter(([kind]) => pieces.some((piece) => piece.kind === kind))
      .map(([, look]): [string, string] => [look.symbol, "nameAtStart" in look ? look.nameAtStart : look.name]),
    [Object.values(ARROWS).join(""), scene.locks ? ONE_WAY_MEANING : "your moves"],
    [".", "where you have been"],
    ...new Map(callouts.map(({ symbol, meaning }) => [symbol, meaning])),
  ];
  const legend = meanings
    .map(([symbols, meaning]) => [shown(symbols), meaning] as const)
    .filter(([symbols]) => symbols !== "");
  const keyWidth = Math.max(...legend.map(([symbols]) => symbols.length));
  return beside(board, ["", ...legend.map(([symbols, meaning]) => `${symbols.padEnd(keyWidth)}  ${meaning}`)]);
}

export function callout(position: Position, symbol: "!" | "*", meaning: string): Callout {
  return { row: position.row, column: position.column, symbol, meaning };
}

export function beside(left: readonly string[], right: readonly string[]): string[] {
  const width = (left[0]?.length ?? 0) + 6;
  return Array.from({ length: Math.max(left.length, right.length) }, (_, index) =>
    `${(left[index] ?? "").padEnd(width)}${right[index] ?? ""}`.trimEnd(),
  );
}
