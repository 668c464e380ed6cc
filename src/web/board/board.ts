import { isInside, type Position, samePosition } from "../../maze-api/position.js";
import { PIECES, type Piece, type PieceKind, type Scene } from "../../maze-api/scene.js";
import { drawFloor, drawLocks, drawNumbers } from "./backdrop.js";
import { cornerOf, type Geometry, layOut } from "./geometry.js";
import { type Bump, drawBumps, drawMarker, drawTrail, type Marker, type Trail } from "./overlay.js";
import { DARK, LIGHT, type Palette } from "./palette.js";
import { type Canvas, contextOf } from "./pen.js";
import { spriteImageOf } from "./sprites.js";

export interface View {
  /** How long a piece that moved by one cell takes to slide there. Without it, the scene changes at once. */
  readonly slideMs?: number;
  /** Numbers the rows and columns. */
  readonly numbered?: boolean;
  /** Cells get no smaller than this, in CSS pixels. A maze that then does not fit is shown around `focus`. */
  readonly minCellPx?: number;
  /** The last piece, by default. */
  readonly focus?: Position;
  readonly trails?: readonly Trail[];
  readonly bumps?: readonly Bump[];
  readonly markers?: readonly Marker[];
}

const MAX_CELL_PX = 96;
const GUTTER_PX = 20;
const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Draws any scene in the middle of a canvas. The page's CSS must set both the width and the height of `element`. */
export class BoardView {
  readonly element: HTMLCanvasElement = document.createElement("canvas");
  readonly #backdrop = document.createElement("canvas");
  #backdropOf: readonly unknown[] = [];
  #shown: { scene: Scene; view: View; origins: readonly Position[]; sinceMs: number } | undefined;
  #geometry: Geometry | undefined;
  #frame = 0;

  constructor() {
    this.element.setAttribute("role", "img");
    new ResizeObserver(() => this.#draw()).observe(this.element);
    followScheme(this.element, () => this.#draw());
  }

  show(scene: Scene, view: View = {}): void {
    const before = this.#shown?.scene;
    const slides = view.slideMs && before?.scenery === scene.scenery && !reducedMotion.matches;
    const origins = slides ? originsOf(before.pieces, scene.pieces) : [];
    this.#shown = { scene, view, origins, sinceMs: performance.now() };
    this.#draw();
  }

  /** The cell under a pointer, if any. */
  cellAt({ clientX, clientY }: { clientX: number; clientY: number }): Position | undefined {
    if (!this.#geometry || !this.#shown) return undefined;
    const { left, top, cell, ratio } = this.#geometry;
    const box = this.element.getBoundingClientRect();
    const row = Math.floor(((clientY - box.top) * ratio - top) / cell);
    const column = Math.floor(((clientX - box.left) * ratio - left) / cell);
    return isInside({ row, column }, this.#shown.scene) ? { row, column } : undefined;
  }

  #draw(): void {
    cancelAnimationFrame(this.#frame);
    const { element } = this;
    if (!this.#shown || element.clientWidth === 0 || element.clientHeight === 0) return;
    const { scene, view, origins, sinceMs } = this.#shown;
    const share = origins.length > 0 ? Math.min(1, (performance.now() - sinceMs) / (view.slideMs ?? 1)) : 1;
    const places = scene.pieces.map((piece, index) => between(origins[index] ?? piece, piece, share * (2 - share)));
    const ratio = devicePixelRatio;
    const [width, height] = [Math.round(element.clientWidth * ratio), Math.round(element.clientHeight * ratio)];
    if (element.width !== width || element.height !== height) Object.assign(element, { width, height });
    const gutterPx = view.numbered ? GUTTER_PX : 0;
    const room = { width, height, ratio, gutterPx, minCellPx: view.minCellPx ?? 0, maxCellPx: MAX_CELL_PX };
    const geometry = layOut(scene, room, view.focus ?? places.at(-1) ?? { row: 0, column: 0 });
    this.#geometry = geometry;

    const palette = currentPalette();
    const canvas = contextOf(element);
    canvas.clearRect(0, 0, width, height);
    canvas.drawImage(this.#backdropFor(scene, geometry, palette, gutterPx > 0), 0, 0);
    withinWindow(canvas, geometry, () => {
      for (const trail of view.trails ?? []) drawTrail(canvas, trail, geometry, palette);
      // A trail ends on these, and must not hide them.
      for (const piece of scene.scenery) {
        if ("isAim" in PIECES[piece.kind]) drawPiece(canvas, piece, piece, geometry, palette);
      }
      scene.pieces.forEach((piece, index) => {
        drawPiece(canvas, piece, places[index] ?? piece, geometry, palette);
      });
      drawBumps(canvas, view.bumps ?? [], geometry, palette);
      for (const marker of view.markers ?? []) drawMarker(canvas, marker, geometry, palette);
    });
    if (share < 1) this.#frame = requestAnimationFrame(() => this.#draw());
  }

  /** All that stands still is drawn again only when the maze, the geometry or the colours change. */
  #backdropFor(scene: Scene, geometry: Geometry, palette: Palette, numbered: boolean): HTMLCanvasElement {
    const { width, height } = this.element;
    const facts = [scene.scenery, scene.locks, palette, JSON.stringify([geometry, width, height, numbered])];
    if (facts.every((fact, index) => fact === this.#backdropOf[index])) return this.#backdrop;
    this.#backdropOf = facts;
    const canvas = contextOf(Object.assign(this.#backdrop, { width, height }));
    const { window: box, ratio } = geometry;
    const edge = Math.round(1.5 * ratio);
    canvas.fillStyle = palette.frame;
    canvas.fillRect(box.left - edge, box.top - edge, box.width + 2 * edge, box.height + 2 * edge);
    withinWindow(canvas, geometry, () => {
      drawFloor(canvas, geometry, palette);
      for (const piece of scene.scenery) drawPiece(canvas, piece, piece, geometry, palette);
      drawLocks(canvas, scene, geometry, palette);
    });
    if (numbered) drawNumbers(canvas, geometry, palette);
    return this.#backdrop;
  }
}

/** A picture of one piece, for a legend. It follows the colour scheme. */
export function pieceIcon(kind: PieceKind, sizePx: number, owner?: number, isStored?: boolean): HTMLCanvasElement {
  const icon = document.createElement("canvas");
  const size = Math.round(sizePx * devicePixelRatio);
  Object.assign(icon.style, { width: `${sizePx}px`, height: `${sizePx}px` });
  icon.setAttribute("aria-hidden", "true");
  const draw = (): void => {
    const canvas = contextOf(Object.assign(icon, { width: size, height: size }));
    canvas.drawImage(spriteImageOf(kind, size, { palette: currentPalette(), owner, isStored }), 0, 0);
  };
  draw();
  followScheme(icon, draw);
  return icon;
}

const redraws = new WeakMap<HTMLCanvasElement, () => void>();

/** The listener must not keep the canvas alive, since a marker goes through hundreds of boards in one page. */
function followScheme(canvas: HTMLCanvasElement, draw: () => void): void {
  redraws.set(canvas, draw);
  const held = new WeakRef(canvas);
  darkScheme.addEventListener("change", () => {
    const alive = held.deref();
    if (alive) redraws.get(alive)?.();
  });
}

function currentPalette(): Palette {
  return darkScheme.matches ? DARK : LIGHT;
}

function drawPiece(canvas: Canvas, piece: Piece, at: Position, geometry: Geometry, palette: Palette): void {
  const [x, y] = cornerOf(at, geometry);
  const { window: box, cell } = geometry;
  if (x + cell < box.left || y + cell < box.top || x > box.left + box.width || y > box.top + box.height) return;
  canvas.drawImage(
    spriteImageOf(piece.kind, cell, { palette, owner: piece.owner, isStored: piece.isStored, facing: piece.facing }),
    x,
    y,
  );
}

function withinWindow(canvas: Canvas, { window: box }: Geometry, draw: () => void): void {
  canvas.save();
  canvas.beginPath();
  canvas.rect(box.left, box.top, box.width, box.height);
  canvas.clip();
  draw();
  canvas.restore();
}

/** Where each piece comes from: the cell next to it that one of its kind has just left, or else its own. */
function originsOf(before: readonly Piece[], after: readonly Piece[]): Position[] {
  const left = before.filter((old) => !after.some((piece) => isAlike(old, piece) && samePosition(old, piece)));
  return after.map((piece) => {
    const hasStayed = before.some((old) => isAlike(old, piece) && samePosition(old, piece));
    const isBeside = (old: Piece): boolean => Math.abs(old.row - piece.row) + Math.abs(old.column - piece.column) === 1;
    return (!hasStayed && left.find((old) => isAlike(old, piece) && isBeside(old))) || piece;
  });
}

function between(from: Position, to: Position, share: number): Position {
  return { row: from.row + (to.row - from.row) * share, column: from.column + (to.column - from.column) * share };
}

/** An apple changes its owner as it enters a storage place, and is still the same apple. */
function isAlike(first: Piece, second: Piece): boolean {
  return first.kind === second.kind && (first.kind === "apple" || first.owner === second.owner);
}
