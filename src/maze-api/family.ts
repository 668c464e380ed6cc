import { cellsOf, type Position, type Size } from "./position.js";
import type { Random } from "./random.js";

/** All the mazes that are like some models. An assignment may promise things that no key says, so they keep what the models share. */
export interface MazeFamily<State = unknown> {
  has(maze: State): boolean;
  /** The members of the smallest sizes, a size at a time. Some may have no way. */
  tiny(): Iterable<Iterable<State>>;
  /** A size whose longer side is `side`, or one less where sizes are odd. */
  sizeFor(side: number, random: Random): Size | undefined;
  /** It may fail where another try would not. */
  make(size: Size, random: Random): State | undefined;
}

/** What a family allows although no model shows it. */
export interface Leeway {
  readonly rectangles?: boolean;
  readonly noWay?: boolean;
  readonly loops?: boolean;
  /** Doors that lead one way only, or nowhere. */
  readonly oneWay?: boolean;
  /** Only the rules of the world hold. */
  readonly anyShape?: boolean;
}

export type Trait<Item> = (item: Item) => boolean;

/** Tests an item for each trait that all the models have. */
export function sharedBy<Item>(models: readonly Item[], traits: readonly Trait<Item>[]): Trait<Item> {
  const shared = traits.filter((trait) => models.every(trait));
  return (item: Item): boolean => shared.every((trait) => trait(item));
}

export interface Place {
  readonly cell: Position;
  readonly size: Size;
}

/** How far a cell lies from the top, bottom, left and right edge. */
export function margins({ row, column }: Position, { width, height }: Size): number[] {
  return [row, height - 1 - row, column, width - 1 - column];
}

/** One trait for each edge. */
export function marginTraits(holds: (margin: number) => boolean): Trait<Place>[] {
  return [0, 1, 2, 3].map((edge) => (place: Place) => holds(margins(place.cell, place.size)[edge] ?? 0));
}

/** The places of a start or a goal that look like a rule. */
export const LANDMARK_TRAITS: readonly Trait<Place>[] = [
  ...marginTraits((margin) => margin === 0),
  ({ cell, size }: Place): boolean => margins(cell, size).includes(0),
  ({ cell, size }: Place): boolean => cell.row === Math.floor(size.height / 2),
  ({ cell, size }: Place): boolean => cell.column === Math.floor(size.width / 2),
];

export function cellsWhere(size: Size, allows: Trait<Place>): Position[] {
  return cellsOf(size).filter((cell) => allows({ cell, size }));
}

/** The same family, with its mazes in another form. */
export function familyAs<Inner, State>(
  family: MazeFamily<Inner>,
  inner: (state: State) => Inner,
  open: (maze: Inner) => State | undefined,
): MazeFamily<State> {
  function* opened(mazes: Iterable<Inner>): Generator<State> {
    for (const maze of mazes) {
      const state = open(maze);
      if (state) yield state;
    }
  }
  return {
    has: (state: State): boolean => family.has(inner(state)),
    tiny: (): Iterable<State>[] => [...family.tiny()].map(opened),
    sizeFor: (side: number, random: Random): Size | undefined => family.sizeFor(side, random),
    make(size: Size, random: Random): State | undefined {
      const maze = family.make(size, random);
      return maze && open(maze);
    },
  };
}
