import { readFileSync } from "node:fs";
import { execa } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { submissionAt } from "../../../src/disk/submissions.js";
import { gradeSubmission } from "../../../src/grader/grade-submission.js";
import { directionsOf } from "../../../src/maze-api/route.js";
import { printedText } from "../../../src/maze-api/trace.js";
import { loadRubric, sandbox } from "../../support/grading.js";
import { describeWith, PROGRAMS } from "../../support/programs.js";
import { scratch } from "../../support/scratch.js";

const PLAIN = readFileSync("fixtures/chihiro/correct-python/P6.py", "utf8");

const WITH_CLASSES = `import random, sys
from collections import Counter, deque
from dataclasses import dataclass, field
from enum import Enum

class Way(Enum):
    LEFT, DOWN, RIGHT, UP = "left", "down", "right", "up"

@dataclass
class Walker:
    maze: object
    made: Counter = field(default_factory=Counter)

    def step(self, way):
        getattr(self.maze, f"move_{way.value}")()
        self.made[way.name] += 1
        if self.maze.is_done():
            print(sorted(self.made.items()), random.randint(0, 99), 7 / 3, 2 ** 70)
            sys.exit()

def main():
    random.seed(4)
    maze = Maze(sys.argv[1])
    walker, last = Walker(maze), maze.get_size() - 1
    legs = deque([
        ([Way.LEFT], lambda: maze.get_column() > 0),
        ([Way.DOWN], lambda: maze.get_row() < last),
        ([Way.RIGHT], lambda: maze.get_column() < last),
        ([Way.UP], lambda: maze.get_row() > 0),
        ([Way.LEFT, Way.DOWN], lambda: maze.get_column() > 0),
    ])
    while legs:
        ways, goes_on = legs.popleft()
        while goes_on():
            for way in ways:
                walker.step(way)

if __name__ == "__main__":
    main()
`;

const WITH_GENERATORS = `import itertools

def route(maze):
    last = maze.get_size() - 1
    yield from [maze.move_left] * maze.get_column()
    yield from itertools.repeat(maze.move_down, last)  if maze.get_row() == 0 else [maze.move_down] * (last - maze.get_row())
    yield from (maze.move_right for _ in range(last))
    yield from (maze.move_up for _ in range(last))
    yield from itertools.islice(itertools.cycle([maze.move_left, maze.move_down]), 2 * last)

def follow(maze, moves, count=0):
    try:
        next(moves)()
    except StopIteration:
        return None
    return count + 1 if maze.is_done() else follow(maze, moves, count + 1)

def solve(maze):
    print(f"{follow(maze, route(maze))!r:>6} moves")
`;

const SLIPS = [
  ["> 0", ">= 0"],
  ["> 0", "> 1"],
  ["< last", "<= last"],
  [" - 1", ""],
  ["return", "break"],
  ["is_done()", "is_done"],
  ["get_row", "get_column"],
  ["get_size()", "get_size"],
  ["move_up", "move_down"],
  ["move_left", "moveleft"],
  ["last", "lats"],
  ["self, ", ""],
  [":\n", "\n"],
  ["\n        ", "\n    "],
  ["maze.", "Maze."],
  ["popleft", "pop"],
];

/** A right program with up to two slips, each at any of the places where it can be made. */
const program = fc
  .tuple(
    fc.constantFrom(PLAIN, WITH_CLASSES, WITH_GENERATORS),
    fc.array(fc.tuple(fc.constantFrom(...SLIPS), fc.nat()), { maxLength: 2 }),
  )
  .map(([right, slips]) =>
    slips.reduce((text, [[from, to], choice]) => {
      const parts = text.split(from);
      const at = 1 + (choice % Math.max(1, parts.length - 1));
      return parts.length === 1 ? text : parts.slice(0, at).join(from) + to + parts.slice(at).join(from);
    }, right),
  );

function endingOf(trace) {
  if (!trace) return "rejected";
  const { kind, error, at } = trace.ending;
  return kind === "crashed" ? `${error.split(":")[0]} at ${at.line}` : kind;
}

describeWith("python3", "beside this machine's python3 with a plain stub", () => {
  test("programs with and without slips make the same moves, print the same, and get the same verdicts", async () => {
    const rubric = await loadRubric("chihiro");
    const tests = rubric.tests.filter(({ maze }) => maze);
    const programs = [...new Set([PLAIN, WITH_CLASSES, WITH_GENERATORS, ...fc.sample(program, 240)])];
    const input = JSON.stringify({ programs, mazes: tests.map(({ maze }) => maze.text) });
    const plain = JSON.parse(
      (await execa(PROGRAMS.python3, ["test/languages/python/plain_stub.py"], { input })).stdout,
    );
    const verdicts = [];
    for (const [index, text] of programs.entries()) {
      const submission = submissionAt(scratch({ "P6.py": text }));
      const { report, traces } = await gradeSubmission(submission, rubric, { sandbox, final: true });
      for (const [at, { id, route }] of tests.entries()) {
        const { calls, ending, output } = plain[index][at];
        const wanted = directionsOf(route).map((way) => `${way}( asked)+`);
        const isRight =
          /^(returned|exited)$/.test(ending) && new RegExp(`^(asked )*${wanted.join(" ")}$`).test(calls.join(" "));
        const trace = traces.get(id);
        const hasPassed = report.tests.find((result) => result.id === id).status === "passed";
        expect([endingOf(trace), hasPassed], text).toEqual([ending, isRight]);
        verdicts.push(hasPassed);
        if (!trace || ending === "limit") continue;
        const moves = trace.events.flatMap(({ method }) => /^move(\w+)/.exec(method)?.[1].toLowerCase() ?? []);
        expect([moves, printedText(trace)], text).toEqual([calls.filter((call) => call !== "asked"), output]);
      }
    }
    expect(Math.min(verdicts.filter(Boolean).length, verdicts.filter((one) => !one).length)).toBeGreaterThan(100);
  });
});
