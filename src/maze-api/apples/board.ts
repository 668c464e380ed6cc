import { DIRECTIONS, type Direction, positionOf } from "../position.js";
import type { Owner, Piece, Scene } from "../scene.js";
import { type Cell, type Level, nextCell } from "./level.js";

/** A level at one moment. Apples keep their order, so a drawing can follow each one. */
export interface Board {
  readonly level: Level;
  readonly mice: readonly Cell[];
  readonly apples: readonly Cell[];
  readonly cheese: readonly Cell[];
}

export function startingBoard(level: Level, cheese: readonly Cell[] = []): Board {
  return { level, mice: level.mice, apples: level.apples, cheese };
}

export function mouseOf(board: Board, player: Owner = 0): Cell {
  return board.mice[player] ?? 0;
}

/** Equal for boards of one level that a search cannot tell apart. */
export function boardKey({ mice, apples }: Board): string {
  return `${mice} ${apples.toSorted()}`;
}

/** The one rule of the game. Gives nothing when the move is blocked. */
export function moved(board: Board, direction: Direction, player: Owner = 0): Board | undefined {
  const { level } = board;
  const to = nextCell(mouseOf(board, player), direction, level);
  const isOpen = (cell: Cell): boolean => level.tunnels.has(cell) && !board.mice.includes(cell);
  if (!isOpen(to)) return undefined;
  let { apples, cheese } = board;
  if (apples.includes(to)) {
    const beyond = nextCell(to, direction, level);
    if (!isOpen(beyond) || apples.includes(beyond)) return undefined;
    apples = apples.with(apples.indexOf(to), beyond);
  }
  if (cheese.includes(to)) cheese = cheese.filter((cell) => cell !== to);
  return { level, mice: board.mice.with(player, to), apples, cheese };
}

/** Apples in store: one player's, or everyone's. */
export function storedCount({ level, apples }: Board, player?: Owner): number {
  return apples.filter((cell) => (player === undefined ? level.stores.has(cell) : level.stores.get(cell) === player))
    .length;
}

export function isCleared(board: Board): boolean {
  return board.cheese.length === 0 && board.apples.every((cell) => board.level.stores.has(cell));
}

/** Every cell that a mouse can reach without pushing, nearest first, with the step that leads onto it. */
export function walksFrom(board: Board, player: Owner = 0): Map<Cell, Direction | undefined> {
  const taken = new Set([...board.apples, ...board.mice]);
  const walks = new Map<Cell, Direction | undefined>([[mouseOf(board, player), undefined]]);
  for (const cell of walks.keys()) {
    for (const direction of DIRECTIONS) {
      const next = nextCell(cell, direction, board.level);
      if (board.level.tunnels.has(next) && !taken.has(next) && !walks.has(next)) walks.set(next, direction);
    }
  }
  return walks;
}

/** A shortest walk that pushes nothing. */
export function walkTo(board: Board, target: Cell, player: Owner = 0): Direction[] | undefined {
  const walks = walksFrom(board, player);
  if (!walks.has(target)) return undefined;
  const steps: Direction[] = [];
  for (let cell = target, step = walks.get(cell); step; step = walks.get(cell)) {
    steps.push(step);
    cell = nextCell(cell, step, board.level, -1);
  }
  return steps.reverse();
}

export function sceneOf({ level, mice, apples, cheese }: Board): Scene {
  const piece = (kind: Piece["kind"], cell: Cell, owner?: Owner): Piece => ({
    kind,
    ...positionOf(cell, level),
    ...(mice.length > 1 && owner !== undefined && { owner }),
    ...(kind === "apple" && owner !== undefined && { isStored: true }),
  });
  return {
    width: level.width,
    height: level.height,
    scenery: level.scenery,
    pieces: [
      ...cheese.filter((cell) => !apples.includes(cell)).map((cell) => piece("cheese", cell)),
      ...apples.map((cell) => piece("apple", cell, level.stores.get(cell))),
      ...mice.map((cell, player) => piece("mouse", cell, player as Owner)),
    ],
  };
}

/** The usual notation for a solution: l, u, r and d, with pushes in capitals. */
export function toLurd(start: Board, moves: readonly Direction[]): string {
  let board = start;
  const letters = moves.map((direction) => {
    const { apples } = board;
    board = moved(board, direction) ?? board;
    return board.apples === apples ? direction.charAt(0) : direction.charAt(0).toUpperCase();
  });
  return letters.join("");
}
