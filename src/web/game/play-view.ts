import { headingOf } from "../../games/apples/game-level.js";
import { COMMANDS, isKeyOfPlay, type Key, keyFor } from "../../games/apples/keys.js";
import type { PlayScreen } from "../../games/apples/screen.js";
import { mouseOf, sceneOf, walkTo } from "../../maze-api/apples/board.js";
import type { Level } from "../../maze-api/apples/level.js";
import {
  cellIndex,
  cellIndexesOf,
  DIRECTIONS,
  type Direction,
  describePosition,
  neighbour,
  type Position,
  positionOf,
  samePosition,
} from "../../maze-api/position.js";
import { cellsAlong } from "../../maze-api/route.js";
import type { Piece } from "../../maze-api/scene.js";
import { cached } from "../../text/maps.js";
import { BoardView, type View } from "../board/board.js";
import { button, element, icon } from "../element.js";
import { listenForGestures, repeatWhileHeld } from "./input.js";
import { legend, statusCards } from "./panel.js";

const SLIDE_MS = 110;
/** Every shipped level fits a phone of 320 pixels at this size, upright or on its side. */
const MIN_CELL_PX = 12;
/** The tap that won, or the next one of a series, may land where the banner's button appears. */
const BANNER_WAIT_MS = 700;

/** The board with its figures and buttons. It stays in the page from move to move, so that pieces can slide. */
export class PlayView {
  readonly element: HTMLElement;
  readonly #press: (key: Key) => void;
  readonly #board = new BoardView();
  readonly #heading = element("h2");
  readonly #status = element("div", { id: "status" });
  readonly #banner = element("div", { id: "result", role: "alert" });
  readonly #notes = element("div", { class: "notes" });
  readonly #commands: HTMLButtonElement[];
  #screen: PlayScreen | undefined;
  #walk: { readonly to: Position; readonly timer: number } | undefined;

  constructor(press: (key: Key) => void) {
    this.#press = press;
    this.#commands = COMMANDS.map(({ key, label }) =>
      button({ value: key }, () => press(key), element("kbd", {}, key.toUpperCase()), label),
    );
    const arrows = DIRECTIONS.map((direction) => {
      const arrow = element(
        "button",
        { type: "button", class: direction, "aria-label": `Move ${direction}` },
        icon("M5 15l7-7 7 7"),
      );
      repeatWhileHeld(arrow, () => {
        this.#steer(direction);
        return this.#mayGoOn();
      });
      return arrow;
    });
    listenForGestures(this.#board.element, {
      swipe: (direction: Direction): void => this.#steer(direction),
      tap: (event: PointerEvent): void => this.#goTo(this.#board.cellAt(event)),
    });
    const pad = element("div", { class: "pad" }, ...arrows);
    const advice = element(
      "p",
      { class: "quiet" },
      element("span", { class: "keys" }, "Move with the arrow keys. "),
      "Swipe, or tap where to go.",
    );
    this.element = element(
      "section",
      { class: "play" },
      this.#heading,
      this.#status,
      element("div", { class: "board" }, this.#board.element, this.#banner),
      this.#notes,
      element("div", { class: "controls" }, pad, element("div", { class: "commands" }, ...this.#commands)),
      element("footer", {}, legend(), advice),
    );
  }

  show(screen: PlayScreen, messages: HTMLElement): void {
    const { game, result } = screen;
    this.stopWalking();
    if (result !== this.#screen?.result) this.#showBanner(result);
    this.#screen = screen;
    this.#heading.textContent = headingOf(game.entry);
    this.#status.replaceChildren(...statusCards(screen));
    if (messages.parentNode !== this.#notes) this.#notes.append(messages);
    const mouse = positionOf(mouseOf(game.board, game.turn), game.board.level);
    this.#board.element.setAttribute("aria-label", `The board. The mouse is at ${describePosition(mouse)}.`);
    this.#board.show({ ...sceneOf(game.board), scenery: sceneryOf(game.board.level) }, viewOf(screen, mouse));
    for (const command of this.#commands)
      command.disabled = result !== undefined && isKeyOfPlay(command.value, game.players.length);
    this.#banner.querySelector("button")?.focus({ preventScroll: true });
  }

  stopWalking(): void {
    clearTimeout(this.#walk?.timer);
    this.#walk = undefined;
  }

  #showBanner(result: PlayScreen["result"]): void {
    this.#banner.replaceChildren();
    if (!result) return;
    const next = button({ class: "main early" }, () => this.#press("enter"), result.next);
    setTimeout(() => next.classList.remove("early"), BANNER_WAIT_MS);
    this.#banner.append(
      element("h2", {}, result.headline),
      ...result.lines.map((line) => element("p", {}, line)),
      next,
    );
  }

  /** Touch steers whoever's turn it is. */
  #steer(direction: Direction): void {
    if (this.#screen && !this.#screen.result) this.#press(keyFor(direction, this.#screen.game.turn));
  }

  /** Whether one touch may make another move. Where two play, that would be the other's. */
  #mayGoOn(): boolean {
    return this.#screen?.game.players.length === 1 && !this.#screen.result;
  }

  #goTo(target: Position | undefined): void {
    // The second half of a double tap could find the mouse on the wrong side of an apple.
    if (target && this.#screen && !(this.#walk && samePosition(target, this.#walk.to)))
      this.#follow(wayTo(target, this.#screen), target);
  }

  #follow([step, ...rest]: readonly Direction[], to: Position): void {
    if (!step) return;
    this.#steer(step);
    if (rest.length > 0 && this.#mayGoOn())
      this.#walk = { to, timer: window.setTimeout(() => this.#follow(rest, to), SLIDE_MS) };
  }
}

/** A tap on the hint's ring follows the hint. One beside the mouse is a move, and may push. Any other is a walk. */
function wayTo(target: Position, { game: { board, turn }, hint }: PlayScreen): readonly Direction[] {
  const mouse = positionOf(mouseOf(board, turn), board.level);
  const leadsThere = (moves: readonly Direction[]): boolean => samePosition(moves.reduce(neighbour, mouse), target);
  const ways = [hint?.moves ?? [], ...DIRECTIONS.map((direction) => [direction])];
  return ways.find(leadsThere) ?? walkTo(board, cellIndex(target, board.level), turn) ?? [];
}

function viewOf({ game, hint, warning }: PlayScreen, mouse: Position): View {
  const cells = cellsAlong(hint?.moves ?? [], mouse);
  return {
    slideMs: SLIDE_MS,
    minCellPx: MIN_CELL_PX,
    focus: game.players.length > 1 ? mouse : undefined,
    trails: [{ kind: "required", cells }],
    markers: [
      ...cells.slice(Math.max(1, cells.length - 1)).map((cell) => ({ ...cell, kind: "required" as const })),
      ...(warning?.apples ?? []).map((cell) => ({ ...positionOf(cell, game.board.level), kind: "mistake" as const })),
    ],
  };
}

const known = new WeakMap<Level, readonly Piece[]>();

/** The level's own scenery, with grass wherever no mouse can go, so that it does not look like a tunnel. */
function sceneryOf(level: Level): readonly Piece[] {
  return cached(known, level, () => [
    ...cellIndexesOf(level)
      .filter((cell) => !level.tunnels.has(cell) && !level.walls.has(cell))
      .map((cell): Piece => ({ kind: "grass", ...positionOf(cell, level) })),
    ...level.scenery,
  ]);
}
