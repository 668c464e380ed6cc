import fc from "fast-check";
import { makeChihiroMaze, printChihiroMaze } from "../../src/maze-api/chihiro/maze.js";
import { type Position, samePosition } from "../../src/maze-api/position.js";
import { followLegs, type Leg } from "../../src/maze-api/route.js";

export const COURSE_LEGS: Leg[] = [["left"], ["down"], ["right"], ["up"], ["left", "down"]].map((repeat) => ({
  name: repeat.join(" and "),
  repeat,
})) as Leg[];

/** The text of any square maze that the course's route solves. */
export const validChihiroMaze = fc
  .integer({ min: 2, max: 12 })
  .chain((n) => {
    const cell = fc.record({ row: fc.nat(n - 1), column: fc.nat(n - 1) });
    return fc.tuple(fc.constant(n), cell, fc.nat(), fc.array(cell, { maxLength: 40 }));
  })
  .map(([n, start, choice, cells]) => {
    const size = { width: n, height: n };
    const route = followLegs(COURSE_LEGS, size, start)
      .map(({ to }) => to)
      .filter((to) => !samePosition(to, start));
    const walked = route.slice(0, (choice % route.length) + 1);
    const isFree = (cell: Position) => ![start, ...walked].some((used) => samePosition(used, cell));
    return printChihiroMaze(makeChihiroMaze(size, start, walked[walked.length - 1], cells.filter(isFree)));
  });

/** A sample with pieces cut out, repeated, or replaced by noise. */
export function damaged(sample: string) {
  const noise = fc.oneof(
    fc.string({ unit: "binary", maxLength: 6 }),
    fc.constantFrom("\n", "\t", ":", "-", "[", "{", '"', "&a", "*a", "9".repeat(30), "-1", "null", "__proto__"),
  );
  const edit = fc.tuple(fc.nat(sample.length), fc.nat(12), fc.option(noise));
  return fc
    .array(edit, { minLength: 1, maxLength: 4 })
    .map((edits) =>
      edits.reduce(
        (text, [at, cut, put]) =>
          text.slice(0, at) + (put ?? text.slice(at, at + cut).repeat(2)) + text.slice(at + cut),
        sample,
      ),
    );
}
