import { cellIndex, DIRECTIONS, type Direction, isInside, neighbour, OPPOSITE, type Position } from "../position.js";
import { pick, type Random } from "../random.js";
import { DOOR_TOWARDS, DOORS, type Door, type DoorMaze, goalFor, startFor } from "./maze.js";
import { tileAt } from "./maze-file.js";

const LOOSENESS = 0.15;

/**
 * A maze of odd size `n`. Two-way passages join every tile, so it is solvable and has no trap. Each other door is then
 * unlocked with the chance `LOOSENESS`, which makes one-way doors, short cuts and open doors on the border.
 */
export function generateDoorMaze(random: Random, n: number): DoorMaze {
  if (n % 2 === 0 || n < 3) throw new RangeError(`A door maze needs an odd size of 3 or more, not ${n}`);
  const size = { width: n, height: n };
  const unlocked = Array.from({ length: n * n }, () => new Set<Door>());
  const doorsOf = (tile: Position): Set<Door> | undefined =>
    isInside(tile, size) ? unlocked[cellIndex(tile, size)] : undefined;
  const unlock = (tile: Position, direction: Direction): unknown => doorsOf(tile)?.add(DOOR_TOWARDS[direction]);

  const path = [tileAt(Math.floor(random() * n * n), n)];
  for (let tile = path.at(-1); tile; tile = path.at(-1)) {
    const here = tile;
    const fresh = DIRECTIONS.filter((direction) => doorsOf(neighbour(here, direction))?.size === 0);
    if (fresh.length === 0) {
      path.pop();
      continue;
    }
    const direction = pick(random, fresh);
    unlock(here, direction);
    unlock(neighbour(here, direction), OPPOSITE[direction]);
    path.push(neighbour(here, direction));
  }
  const locks = unlocked.map((doors) => DOORS.filter((door) => !doors.has(door) && random() >= LOOSENESS).join(""));
  return { ...size, locks, start: startFor(n), goal: goalFor(n) };
}
