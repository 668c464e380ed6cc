import type { Position } from "./position.js";

/** Makes a maze that is one step smaller or plainer, if the result is a maze. A large maze has thousands, so none is made before it is needed. */
export type SmallerMaze<State = unknown> = () => State | undefined;

/** One way to take something out, with the share of its kind that goes. */
export interface Removal<Result> {
  readonly share: number;
  make(): Result;
}

export type Picture = readonly (readonly string[])[];

/** Up to this many lines, a square loses each row with each column. Beyond it, only the pairs that cross on a diagonal. */
const EVERY_PAIR_UP_TO = 8;

/** The whole list, then its halves, its quarters and so on, down to each item alone. */
export function runsOf<Item>(items: readonly Item[]): Item[][] {
  const runs: Item[][] = [];
  for (let length = items.length; length > 0; length = length > 1 ? Math.ceil(length / 2) : 0)
    for (let first = 0; first < items.length; first += length) runs.push(items.slice(first, first + length));
  return runs;
}

/** The largest steps come first, since each one that works saves many small ones. */
export function largestFirst<Result, State>(
  removals: readonly Removal<Result>[],
  open: (result: Result) => State | undefined,
): SmallerMaze<State>[] {
  return removals.toSorted((first, second) => second.share - first.share).map((removal) => () => open(removal.make()));
}

export function withCells(picture: Picture, cells: readonly Position[], symbol: string): Picture {
  const changed = picture.map((row) => [...row]);
  for (const { row, column } of cells) changed[row]?.splice(column, 1, symbol);
  return changed;
}

/** A picture without some of its rows or columns, or with `blank` in place of some obstacles. */
export function removalsFrom(picture: Picture, obstacles: readonly Position[], blank: string): Removal<Picture>[] {
  const [height, width] = [picture.length, picture[0]?.length ?? 0];
  const cut = (rows: readonly number[], columns: readonly number[]): Removal<Picture> => ({
    share: Math.max(rows.length / height, columns.length / width),
    make: (): Picture =>
      picture.filter((_, row) => !rows.includes(row)).map((cells) => cells.filter((_, at) => !columns.includes(at))),
  });
  const [rowRuns, columnRuns] = [linesOf(height), linesOf(width)];
  const cross = (rows: readonly number[], columns: readonly number[]): boolean =>
    rows.length === columns.length &&
    (width <= EVERY_PAIR_UP_TO || rows[0] === columns[0] || rows[0] === width - 1 - (columns.at(-1) ?? 0));
  return [
    ...runsOf(obstacles).map((cells) => ({
      share: cells.length / obstacles.length,
      make: (): Picture => withCells(picture, cells, blank),
    })),
    // An assignment may have only square mazes.
    ...(width === height ? rowRuns : []).flatMap((rows) =>
      columnRuns.filter((columns) => cross(rows, columns)).map((columns) => cut(rows, columns)),
    ),
    ...rowRuns.map((rows) => cut(rows, [])),
    ...columnRuns.map((columns) => cut([], columns)),
  ];
}

/** Where walls and passages take turns, only two neighbours can go together. */
function linesOf(count: number): number[][] {
  const lines = Array.from({ length: count }, (_, line) => line);
  const pairs = lines.slice(1).map((line) => [line - 1, line]);
  return [...runsOf(lines).filter(({ length }) => length !== 2), ...pairs].filter(({ length }) => length < count);
}
