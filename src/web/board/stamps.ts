import type { PieceKind } from "../../maze-api/scene.js";
import { contextOf } from "./pen.js";
import { type Look, SPRITES } from "./sprites.js";

const MAX_KEPT = 200;
const stamps = new Map<string, HTMLCanvasElement>();

/** A sprite at exactly this many device pixels. It is drawn once and then copied, which is quick and stays crisp. */
export function stampOf(kind: PieceKind, sizePx: number, look: Look): HTMLCanvasElement {
  const key = `${kind} ${sizePx} ${look.palette.ink} ${look.owner} ${look.isStored}`;
  const known = stamps.get(key);
  if (known) return known;
  const stamp = document.createElement("canvas");
  stamp.width = sizePx;
  stamp.height = sizePx;
  const canvas = contextOf(stamp);
  canvas.scale(sizePx / 100, sizePx / 100);
  SPRITES[kind](canvas, look);
  if (stamps.size >= MAX_KEPT) stamps.clear();
  stamps.set(key, stamp);
  return stamp;
}
