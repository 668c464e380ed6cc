import type { ChalkInstance } from "chalk";
import { mouseOf, sceneOf } from "../../maze-api/apples/board.js";
import { type Cell, nextCell } from "../../maze-api/apples/level.js";
import { cellIndex, type Position, positionOf, type Size } from "../../maze-api/position.js";
import { type Piece, symbolOf } from "../../maze-api/scene.js";
import { ARROWS, rangeAround } from "../../maze-api/text-board.js";
import { printableLine } from "../../text/printable.js";
import { COMMANDS, isKeyOfPlay, STEERING_LABELS } from "../apples/keys.js";
import type { PlayScreen } from "../apples/screen.js";
import { type Fact, LEGEND, statusOf } from "../apples/status.js";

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
  const legend = LEGEND.map(({ name, isOwned, ...piece }) => item(name, ...(isOwned ? owned(piece.kind) : [piece])));
  const commands = COMMANDS.filter(({ key }) => !result || !isKeyOfPlay(key, game.players.length));
  const keys = commands.map(({ key, label }) => `${paint.bold(key.toUpperCase())} ${label}`);
  if (result) return [legend, [paint.bold(`Press Enter to ${result.next}.`)], keys];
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

type Look = Omit<Piece, keyof Position>;

/** The board within `room`. Cells are two columns wide where they fit, which makes them square; a large level scrolls. */
function boardLines(
  { game, hint, warning }: PlayScreen,
  room: Size,
  paint: ChalkInstance,
): { lines: string[]; width: number } {
  const scene = sceneOf(game.board);
  const pieces = new Map([...scene.scenery, ...scene.pieces].map((piece) => [cellIndex(piece, scene), piece]));
  const arrows = new Map<Cell, string>();
  let hinted = mouseOf(game.board, game.turn);
  for (const direction of hint?.moves ?? []) {
    hinted = nextCell(hinted, direction, scene);
    arrows.set(hinted, ARROWS[direction]);
  }
  const isWide = 2 * scene.width <= room.width;
  const draw = (cell: Cell): string => {
    const piece = pieces.get(cell);
    const arrow = arrows.get(cell);
    const isStuck = warning?.apples.includes(cell);
    if (piece?.kind === "wall") return painted(piece, paint).repeat(isWide ? 2 : 1);
    const symbol = piece && (isStuck ? paint.inverse(painted(piece, paint)) : painted(piece, paint));
    const aside = isStuck ? paint.red.bold("!") : arrow ? paint.cyan.bold(arrow) : " ";
    return (symbol ?? aside) + (isWide ? (symbol ? aside : " ") : "");
  };
  const focus = positionOf(mouseOf(game.board, game.turn), scene);
  const columns = rangeAround(focus.column, scene.width, room.width);
  return {
    lines: rangeAround(focus.row, scene.height, room.height).map((row) =>
      columns.map((column) => draw(cellIndex({ row, column }, scene))).join(""),
    ),
    width: columns.length * (isWide ? 2 : 1),
  };
}

/** Colour only adds to what the symbol says. */
function painted(look: Look, paint: ChalkInstance): string {
  const symbol = symbolOf(look);
  if (look.kind === "wall") return paint.level > 1 ? paint.ansi256(137).bgAnsi256(94)(symbol) : paint.gray(symbol);
  if (look.owner !== undefined) return (look.owner === 0 ? paint.cyan : paint.magenta).bold(symbol);
  if (look.kind === "store" || look.isStored) return paint.green.bold(symbol);
  return (look.kind === "apple" ? paint.red : look.kind === "cheese" ? paint.yellow : paint.cyan).bold(symbol);
}
