import { DIRECTIONS, type Direction, isOnBorder, positionOf, type Size } from "../position.js";
import type { Owner, Piece } from "../scene.js";

/** A cell's number, row by row. Walls close every level, so a step from a tunnel never leaves the grid. */
export type Cell = number;

/** What a file says of a level. */
interface LevelPlan extends Size {
  readonly title?: string;
  /** The number that its file gives it, which need not be its place there. */
  readonly label?: string;
  readonly walls: ReadonlySet<Cell>;
  /** Each storage place, with the player whose it is. */
  readonly stores: ReadonlyMap<Cell, Owner>;
  readonly apples: readonly Cell[];
  /** One for each player. */
  readonly mice: readonly Cell[];
  readonly cheese: readonly Cell[];
}

export interface Level extends LevelPlan {
  /** Where a mouse could walk if there were no apples. */
  readonly tunnels: ReadonlySet<Cell>;
  readonly scenery: readonly Piece[];
}

export function makeLevel(plan: LevelPlan): Level {
  const { walls, stores, mice } = plan;
  const tunnels = new Set(mice);
  for (const cell of tunnels) {
    if (isOnBorder(cell, plan)) continue;
    for (const direction of DIRECTIONS) {
      const next = nextCell(cell, direction, plan);
      if (!walls.has(next)) tunnels.add(next);
    }
  }
  const scenery = [
    ...[...walls].map((cell): Piece => ({ kind: "wall", ...positionOf(cell, plan) })),
    ...[...stores].map(
      ([cell, owner]): Piece => ({ kind: "store", ...positionOf(cell, plan), ...(mice.length > 1 && { owner }) }),
    ),
  ];
  return { ...plan, tunnels, scenery };
}

export function nextCell(cell: Cell, direction: Direction, { width }: Size, steps = 1): Cell {
  const offset = direction === "left" ? -1 : direction === "right" ? 1 : direction === "up" ? -width : width;
  return cell + offset * steps;
}
