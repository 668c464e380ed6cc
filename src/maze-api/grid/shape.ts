import { cellIndex, cellsOf, DIRECTIONS, isOnBorder, neighbour, type Position, type Size } from "../position.js";
import { cellsNear } from "./makers.js";
import { type Floor, isFree, kindAt } from "./maze.js";

/** Obstacles that are further apart are no different to a program. */
const WIDEST_GAP = 2;

/** The open cells on the border, apart from a start or a goal. */
export function gapsInWall(floor: Floor): number {
  return floor.kinds.filter((kind, index) => kind === "open" && isOnBorder(index, floor)).length;
}

export function innerObstacles(floor: Floor, isWalled: boolean): Position[] {
  return cellsOf(floor).filter((_, index) => !isFree(floor.kinds[index]) && !(isWalled && isOnBorder(index, floor)));
}

/** The fewest cells that lie between two of them, across or on a diagonal. */
export function gapBetweenObstacles(obstacles: readonly Position[], size: Size): number {
  const taken = new Set(obstacles.map((cell) => cellIndex(cell, size)));
  const isCrowded = (reach: number): boolean =>
    obstacles.some(
      (cell) => cellsNear(cell, reach, size).filter((near) => taken.has(cellIndex(near, size))).length > 1,
    );
  let gap = 0;
  while (gap < WIDEST_GAP && !isCrowded(gap + 1)) gap++;
  return gap;
}

/** Whether four open cells make a square. */
export function hasRooms({ kinds, width }: Floor): boolean {
  return kinds.some(
    (_, index) => index % width > 0 && [0, 1, width, width + 1].every((back) => isFree(kinds[index - back])),
  );
}

/** Whether it is a drawing of walls between cells, where odd rows and columns are the cells and even ones the walls. */
export function isLattice(floor: Floor): boolean {
  return (
    (floor.width * floor.height) % 2 === 1 &&
    cellsOf(floor).every(
      ({ row, column }, index) => (row + column) % 2 === 1 || isFree(floor.kinds[index]) === (row % 2 === 1),
    )
  );
}

/** Whether every open cell can be reached. */
export function isJoined(floor: Floor): boolean {
  const reached = new Map([[cellIndex(floor.start, floor), floor.start]]);
  for (const cell of reached.values())
    for (const next of DIRECTIONS.map((way) => neighbour(cell, way)))
      if (isFree(kindAt(floor, next))) reached.set(cellIndex(next, floor), next);
  return reached.size === floor.kinds.filter(isFree).length;
}

/** Whether some open cells make a ring: joining each to its neighbours meets two that are joined already. */
export function hasLoops(floor: Floor): boolean {
  const parents = Int32Array.from(floor.kinds.keys());
  const rootOf = (start: number): number => {
    let index = start;
    while (parents[index] !== index) {
      parents[index] = parents[parents[index] ?? 0] ?? 0;
      index = parents[index] ?? 0;
    }
    return index;
  };
  for (const cell of cellsOf(floor).filter((one) => isFree(kindAt(floor, one)))) {
    for (const next of [neighbour(cell, "right"), neighbour(cell, "down")].filter((one) =>
      isFree(kindAt(floor, one)),
    )) {
      const [own, other] = [rootOf(cellIndex(cell, floor)), rootOf(cellIndex(next, floor))];
      if (own === other) return true;
      parents[other] = own;
    }
  }
  return false;
}
