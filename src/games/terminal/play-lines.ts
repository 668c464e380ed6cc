import type { ChalkInstance } from "chalk";
import type { Size } from "../../maze-api/position.js";
import { printableLine } from "../../text/printable.js";
import { COMMANDS, STEERING_LABELS } from "../apples/keys.js";
import type { PlayScreen } from "../apples/screen.js";
import { type Fact, statusOf } from "../apples/status.js";
import { boardLines, type Look, painted } from "./board-lines.js";

const PANEL_WIDTH = 31;
const GAP = 3;

/** The board, and the players' figures beside it. */
export function playLines(screen: PlayScreen, room: Size, paint: ChalkInstance): string[] {
  const board = boardLines(screen, { width: room.width - PANEL_WIDTH - GAP, height: room.height }, paint);
  const panel = panelLines(screen, paint);
  return Array.from(
    { length: Math.max(board.lines.length, panel.length) },
    (_, row) => `${board.lines[row] ?? " ".repeat(board.width)}${" ".repeat(GAP)}${panel[row] ?? ""}`,
  );
}

/** The legend and the keys, each a row of items. */
export function playFooter({ game, result }: PlayScreen, paint: ChalkInstance): string[][] {
  const isAlone = game.players.length === 1;
  const item = (name: string, ...looks: Look[]): string =>
    `${looks.map((look) => painted(look, paint)).join(" ")} ${name}`;
  const owned = (kind: Look["kind"]): Look[] =>
    isAlone ? [{ kind }] : [0 as const, 1 as const].map((owner) => ({ kind, owner }));
  const legend = [
    item("wall", { kind: "wall" }),
    item("mouse", ...owned("mouse")),
    item("apple", { kind: "apple" }),
    item("storage place", ...owned("store")),
    item("stored apple", { kind: "apple", isStored: true }),
    item("cheese", { kind: "cheese" }),
  ];
  const commands = COMMANDS.filter(({ key }) => !result || "bmq".includes(key));
  const keys = commands.map(({ key, label }) => `${paint.bold(key.toUpperCase())} ${label}`);
  if (result) return [legend, [paint.bold(`Press a key to ${result.next}.`)], keys];
  return [legend, [`${paint.bold(isAlone ? "Arrows" : "Arrows, I J K L")} Move`, ...keys.slice(0, 3)], keys.slice(3)];
}

function panelLines(screen: PlayScreen, paint: ChalkInstance): string[] {
  const { players, level } = statusOf(screen);
  const fact = ([label, value]: Fact): string => `${label}: ${paint.bold(value)}`;
  const cards = players.flatMap(({ name, owner, hasTurn, facts }) => {
    const shown = printableLine(name);
    if (owner === undefined) return [fact(["Player", shown]), ...facts.map(fact), ""];
    return [
      `${painted({ kind: "mouse", owner }, paint)} ${paint.bold(shown)}${hasTurn ? ` ${paint.inverse("to move")}` : ""}`,
      `  ${STEERING_LABELS[owner]}, area ${painted({ kind: "store", owner }, paint)}`,
      ...facts.map((each) => `  ${fact(each)}`),
      "",
    ];
  });
  return [...cards, ...level.map(fact)];
}
