import type { Grid, Spot } from "./grid.js";
import type { Symmetry } from "./symmetries.js";

/** `any` makes for the stores greedily, which often finds some solution where the shortest is out of reach. */
export type Aim = "fewest" | "any";

/** Where a search starts. There is a store for each apple, and an apple out of store. */
export interface Puzzle {
  readonly grid: Grid;
  readonly apples: readonly Spot[];
  readonly mouse: Spot;
  readonly symmetries: readonly Symmetry[];
  readonly aim: Aim;
}
