import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { passageHashes } from "../../../src/course/similarity/passages.js";
import { worldOf } from "../../../src/maze-api/worlds.js";
import { firstFinding, grade, loadRubric } from "../../support/grading.js";
import { refusalOf, resultOf, rubricWith } from "../../support/rubrics.js";
import { scratch } from "../../support/scratch.js";

const CORRECT = readFileSync("fixtures/chihiro/correct-python/P6.py", "utf8");
const PYTHON = { languages: ["python"] };
const WALK = "def solve(maze):\n    maze.move_right(); maze.move_down(); maze.move_down(); maze.move_right()\n";
const solver = (text: string, keys = {}, files = {}) => resultOf({ "Solver.py": text }, { ...PYTHON, ...keys }, files);

test.each([
  ["if True:\nprint(1)", 2, "indent the next one"],
  ["x = 1\n  y = 2", 2, "same column"],
  ["if True:\n\tx = 1\n        y = 2", 3, "tabs"],
  ['print "a"', 1, "Python 2's print"],
  ["while True\n    pass", 1, "colon"],
  ["if 1 && 2:\n    pass", 1, "and, or and not"],
  ["x = true", 1, "capital letter"],
  ["class A:\n    def go():\n        pass\nA().go()", 4, "self"],
  ["class A:\n    def __init__(self):\n        self.n = 1\n        print(n)\nA()", 4, "self. before"],
  ["def solve(maze):\n    maze.get_row + 1", 2, "get_row without parentheses"],
  ["def solve(maze):\n    maze.move_right\n", undefined, "line 2 of Solver.py has move_right without parentheses"],
  ["def solve(maze):\n    while not maze.is_done:\n        pass", undefined, "is_done without parentheses"],
  ["def solve(maze):\n    Maze.move_left()", 2, "not on the class"],
  ["def solve(maze):\n    maze.turn_left()", 2, "does not have. It has"],
  ["def solve(maze):\n    solve(maze)", 2, "recursion limit"],
  ["import queue\nq = queue.Queue()\nwhile q:\n    q.get()", 4, "queue.empty()"],
  ["def solve(maze):\n    move_left()", 2, "write maze. before"],
  ["import copy\ndef solve(maze):\n    copy.deepcopy(maze).move_right()", 3, "the same maze"],
  ["Maze('mine.txt')", 1, "write Maze(sys.argv[1])"],
  ["def main():\n    pass", undefined, "call your function"],
])("%j fails at line %s, with a hint on %s", async (text, line, words) => {
  const found = await solver(text);
  expect([found.status, found.line, found.hint]).toEqual(["failed", line, expect.stringContaining(words)]);
});

test("feedback spells a method as the student does", async () => {
  const forgetful = CORRECT.replace("maze.is_done()", "False");
  const messageFor = async (text: string) => firstFinding(await grade({ "P6.py": text })).message;
  expect(await messageFor(CORRECT.replace("move_left", "moveleft"))).toContain("Did you mean: 'move_left'?");
  expect(await messageFor(forgetful)).toContain("calling is_done()");
  expect(await messageFor(forgetful.replaceAll("move_left", "moveLeft"))).toContain("calling isDone()");
});

test("a lacking module holds the test, unless the marks were earned before it was used", async () => {
  expect(await solver(`import turtle\nturtle.Screen()\n${WALK}`)).toMatchObject({
    status: "review",
    ourLimit: true,
    line: 2,
  });
  const after = await solver(`import turtle\n${WALK}    turtle.done()`);
  expect([after.status, after.ourLimit, after.message]).toEqual([
    "passed",
    undefined,
    expect.stringContaining("costs nothing"),
  ]);
});

test("a recursive search of an open maze of 100 by 100 passes", async () => {
  const maze = `S${".".repeat(99)}\n${`${".".repeat(100)}\n`.repeat(98)}G${".".repeat(99)}\n`;
  const text = `def solve(maze):
    seen = set()
    steps = [(0, 1, maze.move_right, maze.move_left), (0, -1, maze.move_left, maze.move_right), (1, 0, maze.move_down, maze.move_up)]
    def search(row, column):
        seen.add((row, column))
        return maze.is_done() or any(enter(row + down, column + across, go, back) for down, across, go, back in steps)
    def enter(row, column, go, back):
        if (row, column) in seen or not go():
            return False
        return search(row, column) or (back() and False)
    search(0, 0)
    print(len(seen))`;
  expect(await solver(text, {}, { "maze.txt": maze })).toMatchObject({ status: "passed", output: "10000" });
});

describe("which rubrics take Python", () => {
  test("one that neither names nor inherits its languages does not", async () => {
    expect((await loadRubric(rubricWith({}))).languages).toEqual(["java", "ts", "js"]);
    expect((await resultOf({ "Solver.py": WALK }, {})).hint).toContain("does not take Python");
  });

  test("the door maze cannot", async () => {
    const folder = scratch({ "mazegrade.yaml": "extends: door-maze\nlanguages: [java, python]\n" });
    await expect(loadRubric(folder)).rejects.toThrow(/line 2.*leave python out|:2.*leave python out/);
  });

  test("an alias may be one of its keywords", async () => {
    expect(await refusalOf({ aliases: { pass: "moveRight" } })).toBe("not refused");
  });
});

describe("what is handed in", () => {
  test("a virtual environment is not read, and the course's own maze.py is passed over", async () => {
    const packages = Array.from({ length: 1_100 }, (_, n) => [`venv/lib/site-packages/p/m${n}.py`, "x = 1"]);
    const home =
      "class Maze:\n    def __init__(self, name):\n        open(name)\n    def move_left(self):\n        pass";
    const text = `import sys\nfrom maze import Maze\n${CORRECT}solve(Maze(sys.argv[1]))`;
    expect((await grade({ "P6.py": text, "maze.py": home, ...Object.fromEntries(packages) })).score).toBe(100);
  });

  test("a stray script does not take the place of work in another language", async () => {
    const work = { "src/P6.js": readFileSync("fixtures/chihiro/correct-js/P6.js"), "P6.py": 'print("notes")' };
    expect(await grade(work)).toMatchObject({ language: "js", score: 100 });
  });

  test("a notebook is told how to become a script", async () => {
    expect(firstFinding(await grade({ "P6.ipynb": "{}" })).hint).toContain("Export it");
  });

  test("a script beside misnamed work does not keep that from being forgiven", async () => {
    const work = { "Walker.js": readFileSync("fixtures/chihiro/correct-js/P6.js"), "make-mazes.py": "print(1)" };
    expect(
      (await grade(work, scratch({ "mazegrade.yaml": "extends: chihiro\nmisnamedPenaltyPercent: 10" }))).score,
    ).toBe(90);
  });

  test("a starter with other comments is still the starter", async () => {
    const text = `"""Name: student01"""\n${readFileSync("rubrics/starters/chihiro/P6.py", "utf8")}# To do\n`;
    expect((await grade({ "P6.py": text })).notes).toEqual([expect.stringContaining("is the starter code")]);
  });
});

describe("provided files", () => {
  const KIT = {
    "kit/Driver.py":
      "from Solver import step\nmaze = Maze()\nwhile not maze.is_done():\n    getattr(maze, step(maze))()\n",
  };
  const driven = (work, kit = KIT) =>
    resultOf(work, { ...PYTHON, grid: { blocked: "halt" }, provided: Object.keys(kit), main: "Driver" }, kit);

  test("a driver starts the program, and a student's copy of it is replaced", async () => {
    const text = 'ways = iter(["right", "down", "down", "right"])\ndef step(maze):\n    return "move_" + next(ways)';
    expect((await driven({ "Solver.py": text, "Driver.py": "1 / 0" })).status).toBe("passed");
  });

  test("a wrong move of the driver's is shown at the student's line that last returned", async () => {
    const text =
      'def step(maze):\n    if maze.get_column() == 0:\n        return "move_right"\n    return "move_right"';
    expect(await driven({ "Solver.py": text })).toMatchObject({ code: "hit-wall", file: "Solver.py", line: 4 });
  });

  test.each(["def broken(:", "import numpy\nnumpy.zeros(1)"])("%j in the driver gives no mark", async (text) => {
    expect((await driven({ "Solver.py": "x = 1" }, { "kit/Driver.py": text })).status).toBe("error");
  });

  test("a provided maze.py is what students import, and builds on ours", async () => {
    const own =
      "import mazegrade\nclass Maze(mazegrade.Maze):\n    def go(self, ways):\n        for way in ways.split():\n            getattr(self, 'move_' + way)()";
    const text = "from maze import Maze\nMaze().go('right down down right')";
    expect((await solver(text, { provided: ["kit/maze.py"] }, { "kit/maze.py": own })).status).toBe("passed");
  });
});

test("methods with arguments take them by place or by name, and refuse others in plain words", async () => {
  const doors = async (call: string) =>
    (await grade({ "Agent.py": `def solve(maze):\n    print(${call})` }, "door-agent")).tests[1];
  expect((await doors("maze.is_locked('N'), maze.is_locked(0, column=0, door='N')")).output).toBe("True True");
  expect((await doors("maze.is_locked(0, 0)")).findings[0].message).toContain(
    "is_locked(door) or is_locked(row, column, door)",
  );
  expect((await doors("maze.is_locked((0, 0), 0, 'N')")).findings[0].message).toContain(
    "needs a whole number as its row",
  );
});

describe("uses and avoids", () => {
  const testOf = (check: string, what: string) => ({
    tests: [{ id: "style", points: 1, checks: [{ check, what: [what] }] }],
  });
  async function place(what: string, text: string, others = {}) {
    const files = { "Solver.py": text, ...others };
    const [avoids, uses] = await Promise.all(
      ["avoids", "uses"].map((check) => resultOf(files, { ...PYTHON, ...testOf(check, what) })),
    );
    expect(uses.status).toBe({ passed: "failed", failed: "passed", review: "review" }[avoids.status]);
    return avoids.status === "failed" ? `${avoids.file}:${avoids.line}` : avoids.status;
  }

  test.each([
    ["loop", "x = 1\nwhile x: pass"],
    ["loop", "x = 1\ny = [n for n in x]"],
    ["switch", "x = 1\nmatch x:\n    case 1: pass"],
    ["recursion", "def f(n):\n    return f(n - 1)"],
    ["recursion", "def f(n):\n    return f'{f(n - 1)}'"],
    ["recursion", "def f(n):\n    return any(f(m) for m in n)"],
    ["recursion", "x = 1\nf = lambda n: f(n)"],
    ["recursion", "class A:\n    def even(self): self.odd()\n    @staticmethod\n    def odd(): A.even()"],
    ["recursion", "def solve(maze):\n    def go(): go()"],
    ["collections.deque", "from collections import deque as D\nq = D()"],
    ["collections.deque", "import collections as c\nq = c.deque()"],
    ["deque", "from collections import (Counter,\n    deque,); q = deque()"],
    ["heapq", "import os, heapq\nheapq.heappush([], 1)"],
    ["heapq", "x = 1\nfrom heapq import *"],
    ["queue", "from queue import Queue\nqueue = Queue()"],
    ["recursion", "class Node:\n    def __init__(self, n): self.next = Node(n - 1)"],
    ["recursion", "class A:\n    def go(self): any(map(self.step, 'NS'))\n    def step(self, way): self.go()"],
    ["set", "f(set=1)\nself.set = set()"],
    ["sorted", "x = []\ny = sorted(x)"],
  ])("%s is found in %j", async (what, text) => expect(await place(what, text)).toBe("Solver.py:2"));

  test.each([
    ["loop", '"""for each while"""\n# for\nx = "while"'],
    ["recursion", "def solve(grid): pass\nclass A:\n    def solve(self):\n        return solve(self)"],
    [
      "recursion",
      "class Stack:\n    def __init__(self):\n        self.items = []\n    def pop(self):\n        return self.items.pop()",
    ],
    ["recursion", "class B(A):\n    def __init__(self):\n        super().__init__()"],
    ["recursion", "def steps(m):\n    if (steps := 3): print(steps)"],
    [
      "recursion",
      "class Q:\n    def __init__(self): self.items = collections.deque()\n    def pop(self): self.items.pop()",
    ],
    ["set", "f(set=1)"],
    ["heapq", "import heapq"],
    ["queue", "class A:\n    def f(self, queue):\n        self.queue = queue\n        self.queue.pop()"],
    ["queue", "for queue in []:\n    queue.pop()"],
    ["collections.deque", "from collections import Counter\nCounter()"],
  ])("%s is not found in %j", async (what, text) => expect(await place(what, text)).toBe("passed"));

  test("a call that only types could decide goes to a person", async () => {
    expect(
      await place("recursion", "class Cell:\n    def visit(self, near):\n        x = y\n        near.visit()"),
    ).toBe("review");
  });

  test("the student's own modules are followed, and are not taken for the library's", async () => {
    const circle = { "legs.py": "import Solver\ndef right(): Solver.left()" };
    expect([
      await place("recursion", "import legs\ndef left(): legs.right()", circle),
      await place("heapq", "import heapq\nheapq.push()", { "heapq.py": "def push(): pass" }),
      await place("loop", "from os import path", { "path.py": "while 1: pass" }),
    ]).toEqual(["Solver.py:2", "passed", "passed"]);
  });

  test("modules count where they are imported", async () => {
    const others = { "kit/legs.py": "while 1: pass", "old.py": "while 1: pass" };
    expect([await place("loop", "from kit import legs", others), await place("loop", "x = 1", others)]).toEqual([
      "kit/legs.py:1",
      "passed",
    ]);
  });
});

test.each([
  ['"""\nName: student01\nDate: 2020-01-01\n"""\nx = 1', "passed"],
  ["#!/usr/bin/env python3\nimport sys\n# Name: student01\n'''Date: 2020-01-01'''", "passed"],
  ['__author__ = "student01"\n"""\nName: student01\nDate: 2020-01-01\n"""', "passed"],
  ['"""\nName:\nDate: 2020-01-01\n"""', "failed"],
  ['x = """\nName: student01\nDate: 2020-01-01\n"""', "failed"],
  ['def solve(maze):\n    """Name: student01\n    Date: 2020-01-01"""', "failed"],
])("the header of %j has %s", async (text, status) => {
  const labels = ["Name", "Date"].map((label) => ({ label, needsValue: true }));
  expect(
    (await solver(text, { tests: [{ id: "top", points: 1, checks: [{ check: "header", labels }] }] })).status,
  ).toBe(status);
});

test("a copy with other names, spellings and docstrings has the same passages, and other moves do not", async () => {
  const hashesOf = async (text: string) => [
    ...(await passageHashes([{ path: "P6.py", text }], worldOf({ world: "chihiro" }).api)),
  ];
  const disguised = CORRECT.replaceAll("last", "edge")
    .replaceAll("move_left", "moveLeft")
    .replace("\n", '\n    """Walks."""\n');
  const original = await hashesOf(CORRECT);
  expect([original.length > 50, await hashesOf(disguised)]).toEqual([true, original]);
  expect(await hashesOf(CORRECT.replaceAll("move_left", "move_up"))).not.toEqual(original);
});

test("a program that gives up through sys.exit is told where that prints", async () => {
  const keys = { access: "file", answer: { as: "letters", noWay: "No path" } };
  const tests = [{ id: "shut", points: 1, maze: "maze.txt", unsolvable: true }];
  expect((await solver('exit("No path")', { ...keys, tests }, { "maze.txt": "S#G\n" })).hint).toContain(
    "standard error",
  );
});
