import type { Level } from "../../maze-api/apples/level.js";
import { positionOf } from "../../maze-api/position.js";
import type { Piece } from "../../maze-api/scene.js";

const known = new WeakMap<Level, readonly Piece[]>();

/** The level's own scenery, with grass wherever no mouse can go, so that it does not look like a tunnel. */
export function sceneryOf(level: Level): readonly Piece[] {
  const scenery = known.get(level) ?? [
    ...Array.from({ length: level.width * level.height }, (_, cell) => cell)
      .filter((cell) => !level.tunnels.has(cell) && !level.walls.has(cell))
      .map((cell): Piece => ({ kind: "grass", ...positionOf(cell, level) })),
    ...level.scenery,
  ];
  known.set(level, scenery);
  return scenery;
}
