import {
  type Board,
  isCleared,
  mouseOf,
  moved,
  startingBoard,
  storedCount,
  walksFrom,
} from "../../maze-api/apples/board.js";
import { type Cell, nextCell } from "../../maze-api/apples/level.js";
import { stuckApples } from "../../maze-api/apples/solver/deadlocks.js";
import { DIRECTIONS, type Direction } from "../../maze-api/position.js";
import type { Owner } from "../../maze-api/scene.js";
import type { GameLevel } from "./game-level.js";

const CHEAT_MOVES = 1000;

export type Action = Direction | "cheat" | "restart";

/** One level in play, at one moment. It never changes: undo is `last.before`. */
export interface Game {
  readonly entry: GameLevel;
  readonly players: readonly string[];
  readonly start: Board;
  readonly board: Board;
  readonly turn: Owner;
  /** For each player. */
  readonly moves: readonly number[];
  readonly hasCheated: boolean;
  readonly last?: { readonly action: Action; readonly before: Game };
}

export function newGame(entry: GameLevel, players: readonly string[], cheese: readonly Cell[]): Game {
  const board = startingBoard(entry.level, cheese);
  const moves = players.map(() => 0);
  return { entry, players, start: board, board, turn: whoMoves(board, 0), moves, hasCheated: false };
}

/** Acts for the player whose turn it is. Gives nothing if that cannot be done. */
export function acted(game: Game, action: Action): Game | undefined {
  const { turn, moves } = game;
  const last = { action, before: game };
  if (action === "restart") return { ...newGame(game.entry, game.players, game.start.cheese), last };
  if (action === "cheat") {
    const board = cheatedBoard(game.board, turn);
    return board && { ...game, board, moves: moves.with(turn, CHEAT_MOVES), hasCheated: true, last };
  }
  const board = moved(game.board, action, turn);
  if (!board) return undefined;
  const next = whoMoves(board, otherPlayer(board, turn));
  return { ...game, board, turn: next, moves: moves.with(turn, (moves[turn] ?? 0) + 1), last };
}

export function actionsOf(game: Game): Action[] {
  const actions: Action[] = [];
  for (let { last } = game; last; last = last.before.last) actions.push(last.action);
  return actions.reverse();
}

/** A game for two also ends when nothing is left to play for, or the one behind could spoil an apple and never lose. */
export function isOver({ board, turn }: Game): boolean {
  if (isCleared(board)) return true;
  if (board.mice.length === 1) return false;
  if (!canMove(board, turn)) return true;
  const stuck = stuckApples(board);
  if (stuck.length === 0 || storedCount(board) + stuck.length < board.apples.length) return false;
  return !board.cheese.some((cell) => walksFrom(board, 0).has(cell) || walksFrom(board, 1).has(cell));
}

/** Of a game that is over. Nobody wins a draw. */
export function winnerOf({ board }: Game): Owner | undefined {
  if (board.mice.length === 1) return 0;
  const lead = storedCount(board, 0) - storedCount(board, 1);
  return lead === 0 ? undefined : lead > 0 ? 0 : 1;
}

/** A player with no legal move passes. */
function whoMoves(board: Board, due: Owner): Owner {
  return canMove(board, due) ? due : otherPlayer(board, due);
}

function otherPlayer(board: Board, player: Owner): Owner {
  return board.mice.length > 1 && player === 0 ? 1 : 0;
}

function canMove(board: Board, player: Owner): boolean {
  return DIRECTIONS.some((direction) => moved(board, direction, player));
}

/**
 * Every apple but one in store, the player's own places first, no cheese, and one push to go.
 * Any level that can be won has such a board: the one before its last push.
 */
function cheatedBoard(board: Board, player: Owner): Board | undefined {
  const { level } = board;
  const own = [...level.stores.keys()].filter((cell) => level.stores.get(cell) === player);
  const stores = [...new Set([...own, ...level.stores.keys()])].filter((cell) => level.tunnels.has(cell));
  const walledOff = board.apples.filter((cell) => !level.tunnels.has(cell));
  const othersCount = board.apples.length - walledOff.length - 1;
  const finishes = stores.flatMap((store) =>
    DIRECTIONS.map((direction) => {
      const [apple, mouse] = [nextCell(store, direction, level), nextCell(store, direction, level, 2)];
      const others = stores.filter((cell) => ![store, apple, mouse].includes(cell)).slice(0, othersCount);
      return { apple, mouse, others, ownCount: [store, ...others].filter((cell) => own.includes(cell)).length };
    }),
  );
  const [best] = finishes
    .filter(({ apple, mouse }) => level.tunnels.has(apple) && level.tunnels.has(mouse) && !level.stores.has(apple))
    .filter(({ others }) => others.length === othersCount)
    .sort((first, second) => second.ownCount - first.ownCount);
  if (!best) return undefined;
  const apples = [...walledOff, ...best.others, best.apple];
  const taken = [...apples, best.mouse];
  const isFree = (cell: Cell): boolean => !taken.includes(cell) && !level.stores.has(cell);
  const mice = board.mice.map((cell, index) =>
    index === player ? best.mouse : ([cell, ...level.tunnels].find(isFree) ?? mouseOf(board, player)),
  );
  return { level, mice, apples, cheese: [] };
}
