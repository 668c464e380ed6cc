import { headingOf } from "../../games/apples/game-level.js";
import { COMMANDS, type Key, keyFor } from "../../games/apples/keys.js";
import type { PlayScreen } from "../../games/apples/screen.js";
import { mouseOf, sceneOf, walkTo } from "../../maze-api/apples/board.js";
import { type Level, nextCell } from "../../maze-api/apples/level.js";
import {
  cellIndex,
  DIRECTIONS,
  type Direction,
  describePosition,
  neighbour,
  type Position,
  positionOf,
} from "../../maze-api/position.js";
import type { Piece } from "../../maze-api/scene.js";
import { cached } from "../../text/maps.js";
import { BoardView, type View } from "../board/board.js";
import { button, element, icon } from "../element.js";
import { listenForGestures, repeatWhileHeld } from "./input.js";
import { legend, statusCards } from "./panel.js";

const SLIDE_MS = 110;
const MIN_CELL_PX = 20;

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
  #walkTimer = 0;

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
      repeatWhileHeld(arrow, () => this.#steer(direction));
      return arrow;
    });
    listenForGestures(this.#board.element, {
      swipe: (direction: Direction): void => this.#steer(direction),
      tap: (event: PointerEvent): void => this.#goTo(this.#board.cellAt(event)),
    });
    const pad = element("div", { class: "pad" }, ...arrows);
    const advice = element("p", { class: "quiet" }, "Move with the arrow keys, swipe, or tap where to go.");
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
    this.#screen = screen;
    this.#heading.textContent = headingOf(game.entry);
    this.#status.replaceChildren(...statusCards(screen));
    if (messages.parentNode !== this.#notes) this.#notes.append(messages);
    const mouse = positionOf(mouseOf(game.board, game.turn), game.board.level);
    this.#board.element.setAttribute("aria-label", `The board. The mouse is at ${describePosition(mouse)}.`);
    this.#board.show({ ...sceneOf(game.board), scenery: sceneryOf(game.board.level) }, viewOf(screen, mouse));
    for (const command of this.#commands) command.disabled = result !== undefined && !"bmq".includes(command.value);
    this.#banner.replaceChildren();
    if (!result) return;
    const next = button({ class: "main" }, () => this.#press("enter"), result.next);
    this.#banner.append(
      element("h2", {}, result.headline),
      ...result.lines.map((line) => element("p", {}, line)),
      next,
    );
    next.focus();
  }

  stopWalking(): void {
    clearTimeout(this.#walkTimer);
  }

  /** Touch steers whoever's turn it is. */
  #steer(direction: Direction): void {
    if (this.#screen && !this.#screen.result) this.#press(keyFor(direction, this.#screen.game.turn));
  }

  /** A tap beside the mouse is a move, and may push. A tap further off is a walk, of which two players get one step. */
  #goTo(target: Position | undefined): void {
    if (!target || !this.#screen || this.#screen.result) return;
    const { board, turn, players } = this.#screen.game;
    const cell = cellIndex(target, board.level);
    const beside = DIRECTIONS.find((direction) => nextCell(mouseOf(board, turn), direction, board.level) === cell);
    const step = beside ?? walkTo(board, cell, turn)?.[0];
    if (!step) return;
    this.#steer(step);
    if (!beside && players.length === 1) this.#walkTimer = window.setTimeout(() => this.#goTo(target), SLIDE_MS);
  }
}

function viewOf({ game, hint, warning }: PlayScreen, mouse: Position): View {
  const cells = [mouse];
  for (const direction of hint?.moves ?? []) cells.push(neighbour(cells.at(-1) ?? mouse, direction));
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
    ...Array.from({ length: level.width * level.height }, (_, cell) => cell)
      .filter((cell) => !level.tunnels.has(cell) && !level.walls.has(cell))
      .map((cell): Piece => ({ kind: "grass", ...positionOf(cell, level) })),
    ...level.scenery,
  ]);
}
