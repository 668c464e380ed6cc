import { STEERING_LABELS } from "../../games/apples/keys.js";
import type { PlayScreen } from "../../games/apples/screen.js";
import { type Fact, LEGEND, statusOf } from "../../games/apples/status.js";
import type { Owner, PieceKind } from "../../maze-api/scene.js";
import { cached } from "../../text/maps.js";
import { pieceIcon } from "../board/board.js";
import { element } from "../element.js";

const icons = new Map<string, HTMLCanvasElement>();

export function statusCards(screen: PlayScreen): Node[] {
  const { players, level } = statusOf(screen);
  const cards = players.map(({ name, owner, hasTurn, facts }) =>
    element(
      "div",
      { class: `player owner${owner ?? ""}`, "aria-current": String(hasTurn) },
      element(
        "h3",
        {},
        keptIcon("mouse", owner),
        element("span", { title: name }, name),
        hasTurn && element("em", {}, "to move"),
      ),
      owner !== undefined &&
        element(
          "p",
          { class: "quiet" },
          element("span", { class: "keys" }, `${STEERING_LABELS[owner]}, `),
          "area",
          keptIcon("store", owner),
        ),
      factList(owner === undefined ? [...facts, ...level] : facts),
    ),
  );
  return players.length > 1 && level.length > 0
    ? [...cards, element("div", { class: "shared" }, factList(level))]
    : cards;
}

export function legend(): HTMLElement {
  const items = LEGEND.map(({ name, kind, isStored }) =>
    element("li", {}, pieceIcon(kind, 22, undefined, isStored), name),
  );
  return element("ul", { class: "legend" }, ...items);
}

function factList(facts: readonly Fact[]): Node {
  const rows = facts.map(([label, value]) =>
    element("li", {}, element("span", {}, `${label}: `), element("b", {}, value)),
  );
  return element("ul", { class: "facts" }, ...rows);
}

/** The cards are made anew at every move, and an icon listens to the colour scheme for as long as the page lives. */
function keptIcon(kind: PieceKind, owner: Owner | undefined): HTMLCanvasElement {
  return cached(icons, kind + owner, () => pieceIcon(kind, kind === "mouse" ? 28 : 22, owner));
}
