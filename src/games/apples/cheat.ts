import { type Board, mouseOf } from "../../maze-api/apples/board.js";
import { type Cell, nextCell } from "../../maze-api/apples/level.js";
import { DIRECTIONS } from "../../maze-api/position.js";
import type { Owner } from "../../maze-api/scene.js";

/**
 * Every apple but one in store, the player's own places first, no cheese, and one push to go.
 * Any level that can be won has such a board: the one before its last push.
 */
export function cheatedBoard(board: Board, player: Owner): Board | undefined {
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
