import * as z from "zod";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { CELL_KINDS, type GridOptions, kindsBySymbol } from "../../maze-api/grid/options.js";
import { DIRECTIONS } from "../../maze-api/position.js";
import { groupedBy } from "../../text/maps.js";
import { strict } from "../../text/schema.js";
import { oneOf } from "../../text/words.js";

const HEADERS = ["size", "width,height", "height,width"];
const place = strict({ row: z.int(), column: z.int() });

function whyNoKind({ input }: { input?: unknown }): string | undefined {
  return String(input).length === 1
    ? 'must be the kind of a symbol. The symbol comes first, as in "#": wall'
    : undefined;
}

export const GRID_KEY: z.ZodType<GridOptions> = strict({
  cells: z
    .record(z.string(), z.enum(CELL_KINDS, { error: whyNoKind }))
    .describe("Each symbol of your maze files, with its kind."),
  header: z
    .array(z.enum(["size", "width", "height"]))
    .refine((names) => HEADERS.includes(names.join()), "must be [size], [width, height] or [height, width]")
    .describe("The numbers before the rows."),
  start: place.describe("Where the file has no symbol for it. -1 is the last row or column."),
  goal: place.describe("Where the file has no symbol for it. -1 is the last row or column."),
  blocked: z.enum(["stay", "halt"]).describe("stay: a move into a wall returns false. halt: it ends the run."),
  atGoal: z.enum(["continue", "exit"]).describe("exit: the maze ends the program as it arrives."),
  heading: z.enum(DIRECTIONS).describe("The way that the walker faces at the start. It adds turning and its sensors."),
})
  .partial()
  .describe("Your maze files and rules, for the world grid.");

/** It runs before any maze is read, since a fault here would be blamed on the first of them. */
export function checkGridKey(source: Rubric["source"]): void {
  const { world, grid }: Partial<Pick<Rubric, "world" | "grid">> = source.keys;
  // A rubric that only inherits the key may have another world.
  if (grid && world !== "grid" && source.origin("grid") === source.origin("world"))
    throw source.error(["grid"], '"grid" needs "world: grid"');
  for (const symbol of Object.keys(grid?.cells ?? {}).filter((one) => !/^(\S| )$/u.test(one))) {
    const cause = `${JSON.stringify(symbol)} is not one character. Give each symbol a key of its own, in quotes, as in "#": wall`;
    throw source.error(["grid", "cells", symbol], cause);
  }
}

const MEANINGS = {
  open: "an open cell",
  wall: "a wall",
  hazard: "a hazard. Moving onto it ends the program",
  start: "the start",
  goal: "a goal",
};

/** For a handout's README. */
export function gridSection({ grid = {} }: Rubric): string {
  // A bar would end the cell of a table, and a space or a backtick cannot stand alone between backticks.
  const shown = (symbol: string): string =>
    symbol === " " ? "a space" : symbol === "`" ? "`` ` ``" : `\`${symbol.replace("|", "\\|")}\``;
  const rows = [...groupedBy(kindsBySymbol(grid), ([, kind]) => kind)].map(
    ([kind, symbols]) => `| ${oneOf(symbols.map(([symbol]) => shown(symbol)))} | ${MEANINGS[kind]} |`,
  );
  const fromEnd = (index: number, what: string): string =>
    index < 0 ? `the last ${what}${index < -1 ? ` but ${-index - 1}` : ""}` : `${what} ${index}`;
  const facts = [
    grid.header && `A file starts with the maze's ${grid.header.join(", then its ")}.`,
    ...(["start", "goal"] as const).map((kind) => {
      const given = grid[kind];
      return (
        given &&
        `Where no symbol marks the ${kind}, it is in ${fromEnd(given.row, "row")} and ${fromEnd(given.column, "column")}.`
      );
    }),
    grid.heading && `You start facing ${grid.heading}.`,
  ];
  return ["## Maze files", facts.filter(Boolean).join(" "), ["| Symbol | Is |", "| --- | --- |", ...rows].join("\n")]
    .filter(Boolean)
    .join("\n\n");
}
