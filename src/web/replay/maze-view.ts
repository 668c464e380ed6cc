import { isInside, neighbour, type Position, samePosition } from "../../maze-api/position.js";
import { followDirections } from "../../maze-api/route.js";
import { PIECES, type Scene } from "../../maze-api/scene.js";
import type { Timeline } from "../../maze-api/timeline.js";
import type { PageRun } from "../../reports/html.js";
import { cached } from "../../text/maps.js";
import { BoardView, pieceIcon } from "../board/board.js";
import type { Bump, Marker } from "../board/overlay.js";
import { element, icon } from "../element.js";

const CLOSE_UP_CELL_PX = 34;
const LARGEST_WITHOUT_CLOSE_UP = 14;

/** The board of one run, with the way taken, the required route, the mistake and a legend. */
export class MazeView {
  readonly board = new BoardView();
  readonly legend: HTMLElement;
  readonly isLarge: boolean;
  showsRoute = true;
  isCloseUp: boolean;
  readonly #timeline: Timeline;
  readonly #required: readonly Position[];
  readonly #mistake: number | undefined;
  readonly #markers: readonly Marker[];
  /** Each different one once, with the moment at which it first happened. */
  readonly #bumps: readonly (Bump & { readonly index: number })[];

  constructor(timeline: Timeline, scene: Scene, run: PageRun, mistake: number | undefined) {
    const [start] = timeline.cells;
    this.#timeline = timeline;
    this.#required = start && run.route ? [start, ...followDirections(run.route, start).map(({ to }) => to)] : [];
    this.#mistake = mistake;
    this.#markers = mistake === undefined ? [] : markersAt(timeline, scene, mistake, this.#required);
    this.#bumps = bumpsIn(timeline);
    this.isLarge = Math.max(scene.width, scene.height) > LARGEST_WITHOUT_CLOSE_UP;
    this.isCloseUp = this.isLarge && mistake !== undefined;
    this.legend = legendOf(scene, this.#required.length > 0, this.#markers, this.#bumps.length > 0);
    this.board.element.setAttribute("aria-label", `A maze of ${scene.height} rows and ${scene.width} columns`);
    this.board.element.style.aspectRatio = String(Math.min(2, Math.max(1, scene.width / scene.height)));
  }

  show(index: number, slideMs?: number): void {
    const moment = this.#timeline.moments[index];
    const scene = moment && this.#timeline.sceneAt(moment);
    if (!scene) return;
    this.board.show(scene, {
      slideMs,
      numbered: true,
      minCellPx: this.isCloseUp ? CLOSE_UP_CELL_PX : 0,
      trails: [
        { kind: "taken", cells: this.#timeline.cells.slice(0, moment.moves + 1) },
        { kind: "required", cells: this.showsRoute ? this.#required : [] },
      ],
      bumps: this.#bumps.filter((bump) => bump.index <= index),
      markers: index >= (this.#mistake ?? 0) ? this.#markers : [],
    });
  }
}

function bumpsIn({ moments, cells }: Timeline): (Bump & { index: number })[] {
  const bumps = new Map<string, Bump & { index: number }>();
  moments.forEach(({ move, moves }, index) => {
    const cell = cells[moves];
    if (!cell || move?.outcome !== "blocked") return;
    cached(bumps, `${cell.row} ${cell.column} ${move.direction}`, () => ({
      ...cell,
      direction: move.direction,
      index,
    }));
  });
  return [...bumps.values()];
}

function markersAt({ moments, cells }: Timeline, scene: Scene, index: number, required: readonly Position[]): Marker[] {
  const moment = moments[index];
  const here = moment && cells[moment.moves];
  if (!here) return [];
  // A locked door or the edge is no cell that could be marked.
  const isStopped = moment.move?.outcome === "collision" || (moment.move?.outcome === "blocked" && !scene.locks);
  const ahead = moment.move && isStopped ? neighbour(here, moment.move.direction) : here;
  const place = isInside(ahead, scene) ? ahead : here;
  // The route has no blocked tries.
  const made = moments.slice(0, index).filter(({ move }) => move && move.outcome !== "blocked").length;
  const wanted = required[made + 1];
  const markers: Marker[] = wanted && !samePosition(wanted, place) ? [{ ...wanted, kind: "required" }] : [];
  return [...markers, { ...place, kind: "mistake" }];
}

function legendOf(scene: Scene, hasRoute: boolean, markers: readonly Marker[], hasBumps: boolean): HTMLElement {
  const entry = (picture: Node, name: string): HTMLElement => element("li", {}, picture, name);
  const kinds = new Set([...scene.pieces.toReversed(), ...scene.scenery].map(({ kind }) => kind));
  const has = (kind: Marker["kind"]): boolean => markers.some((marker) => marker.kind === kind);
  return element(
    "ul",
    { class: "legend", "aria-label": "Legend" },
    ...[...kinds].map((kind) => entry(pieceIcon(kind, 24), PIECES[kind].name)),
    scene.locks && entry(icon("M2 12H22", "key lock"), "locked both ways"),
    scene.locks && entry(icon("M8 7L18 12L8 17Z", "key lock one-way"), "one way only"),
    entry(icon("M3 12H21", "key taken"), "your way"),
    hasBumps && entry(icon("M12 5V19", "key wrong"), "blocked try"),
    hasRoute && entry(icon("M3 12h0M12 12h0M21 12h0", "key required"), "required route"),
    has("required") && entry(icon("M4 12a8 8 0 1 0 16 0a8 8 0 1 0-16 0", "key ring"), "where to go"),
    has("mistake") && entry(icon("M3 3H21V21H3ZM8 8L16 16M16 8L8 16", "key wrong"), "first mistake"),
  );
}
