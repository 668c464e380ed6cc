import { isInside, neighbour, type Position, samePosition } from "../../maze-api/position.js";
import { PIECES, type Scene } from "../../maze-api/scene.js";
import type { Timeline } from "../../maze-api/timeline.js";
import type { PageRun } from "../../reports/page-data.js";
import { cached } from "../../text/maps.js";
import { BoardView, pieceIcon } from "../board/board.js";
import type { Bump, Guide, Marker } from "../board/overlay.js";
import { element, icon } from "../element.js";
import { guideCells, type Mistake } from "./mistakes.js";

const CLOSE_UP_CELL_PX = 34;
const LARGEST_WITHOUT_CLOSE_UP = 14;

export const GUIDE_NAMES: Readonly<Record<Guide, string>> = { required: "required route", shortest: "shortest way" };

/** The board of one run, with the way taken, the ways that it could have taken, the mistakes and a legend. */
export class MazeView {
  readonly board = new BoardView();
  readonly legend: HTMLElement;
  readonly isLarge: boolean;
  /** The guides that this run has, and whether each is shown. */
  readonly guides = new Map<Guide, boolean>();
  isCloseUp: boolean;
  readonly #timeline: Timeline;
  readonly #required: readonly Position[];
  /** In the order of the run. */
  readonly #mistakes: readonly (Mistake & { readonly markers: readonly Marker[] })[];
  /** Each different one once, with the moment at which it first happened. */
  readonly #bumps: readonly (Bump & { readonly index: number })[];

  constructor(timeline: Timeline, scene: Scene, run: PageRun, mistakes: readonly Mistake[]) {
    this.#timeline = timeline;
    this.#required = guideCells(run.route ?? [], timeline.cells[0]);
    this.#mistakes = mistakes
      .map((mistake) => ({ ...mistake, markers: markersOf(mistake, timeline, scene, this.#required) }))
      .sort((first, second) => first.index - second.index);
    this.#bumps = bumpsIn(timeline);
    if (this.#required.length > 0) this.guides.set("required", true);
    if (mistakes.some(hasWay)) this.guides.set("shortest", true);
    this.isLarge = Math.max(scene.width, scene.height) > LARGEST_WITHOUT_CLOSE_UP;
    this.isCloseUp = this.isLarge && mistakes.length > 0;
    const markers = this.#mistakes.flatMap((mistake) => mistake.markers);
    this.legend = legendOf(scene, [...this.guides.keys()], markers, this.#bumps.length > 0);
    this.board.element.setAttribute("aria-label", `A maze of ${scene.height} rows and ${scene.width} columns`);
    this.board.element.style.setProperty("--shape", String(Math.min(2, Math.max(1, scene.width / scene.height))));
  }

  show(index: number, slideMs?: number): void {
    const moment = this.#timeline.moments[index];
    const scene = moment && this.#timeline.sceneAt(moment);
    if (!scene) return;
    const reached = this.#mistakes.filter((mistake) => mistake.index <= index);
    // Two ways at once could not be told apart.
    const ways = {
      required: this.#required,
      shortest: (reached.findLast(hasWay) ?? this.#mistakes.find(hasWay))?.shortestWay,
    };
    this.board.show(scene, {
      slideMs,
      numbered: true,
      minCellPx: this.isCloseUp ? CLOSE_UP_CELL_PX : 0,
      trails: [
        { kind: "taken", cells: this.#timeline.cells.slice(0, moment.moves + 1) },
        ...[...this.guides].map(([kind, isShown]) => ({ kind, cells: (isShown && ways[kind]) || [] })),
      ],
      bumps: this.#bumps.filter((bump) => bump.index <= index),
      markers: reached.at(-1)?.markers,
    });
  }
}

function hasWay({ shortestWay }: Mistake): boolean {
  return shortestWay.length > 0;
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

function markersOf(
  { index, shortestWay }: Mistake,
  { moments, cells }: Timeline,
  scene: Scene,
  required: readonly Position[],
): Marker[] {
  const moment = moments[index];
  const here = moment && cells[moment.moves];
  if (!here) return [];
  // A locked door or the edge is no cell that could be marked.
  const isStopped = moment.move?.outcome === "collision" || (moment.move?.outcome === "blocked" && !scene.locks);
  const ahead = moment.move && isStopped ? neighbour(here, moment.move.direction) : here;
  const place = isInside(ahead, scene) ? ahead : here;
  // The route has no blocked tries.
  const made = moments.slice(0, index).filter(({ move }) => move && move.outcome !== "blocked").length;
  // A way that starts before a move says where that move should have led. One from the start says nothing of the end.
  const kind = moment.move && shortestWay.length > 0 ? "shortest" : "required";
  const wanted = kind === "shortest" ? shortestWay[1] : required[made + 1];
  const markers: Marker[] = wanted && !samePosition(wanted, place) ? [{ ...wanted, kind }] : [];
  return [...markers, { ...place, kind: "mistake" }];
}

function legendOf(scene: Scene, guides: readonly Guide[], markers: readonly Marker[], hasBumps: boolean): HTMLElement {
  const entry = (picture: Node, name: string): HTMLElement => element("li", {}, picture, name);
  const kinds = new Set([...scene.pieces.toReversed(), ...scene.scenery].map(({ kind }) => kind));
  const count = (kind: Marker["kind"]): number => markers.filter((marker) => marker.kind === kind).length;
  return element(
    "ul",
    { class: "legend", "aria-label": "Legend" },
    ...[...kinds].map((kind) => entry(pieceIcon(kind, 24), PIECES[kind].name)),
    scene.locks && entry(icon("M2 12H22", "key lock"), "locked both ways"),
    scene.locks && entry(icon("M8 7L18 12L8 17Z", "key lock one-way"), "one way only"),
    entry(icon("M3 12H21", "key taken"), "your way"),
    hasBumps && entry(icon("M12 5V19", "key wrong"), "blocked try"),
    ...guides.flatMap((kind) => [
      entry(icon("M3 12h0M12 12h0M21 12h0", `key ${kind}`), GUIDE_NAMES[kind]),
      count(kind) > 0 && entry(icon("M4 12a8 8 0 1 0 16 0a8 8 0 1 0-16 0", `key ring ${kind}`), "where to go"),
    ]),
    count("mistake") > 0 &&
      entry(icon("M3 3H21V21H3ZM8 8L16 16M16 8L8 16", "key wrong"), count("mistake") > 1 ? "mistake" : "first mistake"),
  );
}
