import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { importTable } from "../../../src/languages/python/import-table.js";
import { printedText } from "../../../src/maze-api/trace.js";
import { limitsWith } from "../../../src/sandbox/limits.js";
import { sandbox } from "../../support/grading.js";
import { compiled, programOf, requestFor, runFiles } from "../../support/running.js";
import { SOAK } from "../../support/soak.js";

const run = (text: string, request = {}) => runFiles({ "P6.py": text }, request);
const moves = ({ events }) => events.filter(({ method }) => method?.startsWith("move"));
const problemsOf = async (files) => (await sandbox.compile(programOf(files))).problems;
const SOLVE = "def solve(maze):\n    maze.move_left()\n";

describe("a program starts", () => {
  test.each([
    ["with solve", SOLVE],
    ["with solve and the other spelling", SOLVE.replace("move_left", "moveLeft")],
    ["as a script", "import sys\nMaze(sys.argv[1]).move_left()"],
    [
      "under a guard",
      'import sys\nfrom maze import Maze\nif __name__ == "__main__":\n    Maze(sys.argv[1]).move_left()',
    ],
    [
      "once, where it calls its own solve",
      `import sys\n${SOLVE}if __name__ == "__main__":\n    solve(Maze(sys.argv[1]))`,
    ],
    ["without a guard that is for home", `${SOLVE}if __name__ == "__main__":\n    solve(Maze("mine.txt"))`],
    [
      "with argparse",
      'import argparse, maze\np = argparse.ArgumentParser()\np.add_argument("m")\nmaze.Maze(p.parse_args().m).move_left()',
    ],
    ["with a class of its own on ours", "import sys\nclass Mine(Maze):\n    pass\nMine(sys.argv[1]).move_left()"],
    [
      "with a comment that speaks of argv",
      `# No argv here\n${SOLVE}if __name__ == "__main__":\n    solve(Maze("mine.txt"))`,
    ],
    [
      "under a guard, where solve takes no maze",
      'def solve():\n    Maze().move_left()\nif __name__ == "__main__":\n    solve()',
    ],
    ["with a decorated solve", `def timed(f):\n    return lambda *a, **k: f(*a, **k)\n@timed\n${SOLVE}`],
    [
      "under a guard for home that sets a global",
      'def solve(unused):\n    maze.move_left()\nif __name__ == "__main__":\n    maze = Maze("mine.txt")\n    solve(maze)',
    ],
    [
      "without a guard that asks a question",
      `${SOLVE}if __name__ == "__main__":\n    maze = Maze(input())\n    solve(maze)`,
    ],
    ["by the maze's whole path", "import pathlib, sys\nMaze(pathlib.Path(sys.argv[1]).resolve()).move_left()"],
    ["with solve, beside a maze that is opened for home", `maze = Maze("mine.txt")\n${SOLVE}`],
    ["with a solve that has a default", "def solve(maze, seen=None):\n    maze.move_left()"],
    ["with a coding line that is no longer true", `# -*- coding: latin-1 -*-\nassert len("é") == 1\n${SOLVE}`],
  ])("%s", async (_, text) => {
    const trace = await run(text);
    expect([trace.ending.kind, moves(trace).length]).toEqual(["returned", 1]);
  });

  test.each(["def main():\n    pass", "def solve():\n    pass", "class P6:\n    def solve(self, maze): pass"])(
    "nowhere in %j",
    async (text) => expect((await run(text)).ending.kind).toBe("no-entry"),
  );
});

test("a script's own solve, which takes no maze, is not given one after it has been called", async () => {
  const text = "import sys\nMaze(sys.argv[1])\ndef solve(rows):\n    rows[0]\nsolve([1])";
  expect((await run(text)).ending.kind).toBe("returned");
});

test("each call has the student's line and callers, whatever name the code gives itself", async () => {
  const trace = await runFiles({
    "P6.py":
      'from legs import left\n\ndef solve(maze):\n    left(maze)\n    exec(compile("\\n" * 40 + "maze.move_up()", __file__, "exec"))',
    "legs.py": "def left(maze):\n    print('left')\n    maze.move_left()",
  });
  expect(trace.events.slice(1).map(({ at }) => at)).toEqual([
    { file: "legs.py", line: 2 },
    { file: "legs.py", line: 3, callers: [{ file: "P6.py", line: 4 }] },
    { file: "P6.py", line: 5 },
  ]);
  expect(trace.otherFiles).toEqual(["legs.py"]);
});

test("a traceback has the student's own lines only", async () => {
  const { ending } = await run(
    "import json\n\ndef read():\n    return json.loads('{')\n\ndef solve(maze):\n    read()",
  );
  expect([ending.error.split(":")[0], ending.stack.map(({ line }) => line)]).toEqual([
    "json.decoder.JSONDecodeError",
    [4, 7],
  ]);
});

describe("imports", () => {
  const LEFT = "def left(maze):\n    maze.move_left()";
  const using = (statement: string) => `${statement}\ndef solve(maze):\n    left(maze)`;
  test.each([
    ["a package", { "P6.py": using("from kit.legs import left"), "kit/__init__.py": "", "kit/legs.py": LEFT }],
    [
      "a relative import",
      { "P6.py": using("from kit import left"), "kit/__init__.py": "from .legs import *", "kit/legs.py": LEFT },
    ],
    ["a folder with no __init__", { "P6.py": using("from kit.legs import left"), "kit/legs.py": LEFT }],
    ["from the project's folder", { "p/src/P6.py": using("from src.legs import left"), "p/src/legs.py": LEFT }],
    ["a neighbour in its package", { "src/P6.py": using("from .legs import left"), "src/legs.py": LEFT }],
    [
      "a folder added to the path",
      { "P6.py": using("import sys; sys.path.append('kit')\nfrom legs import left"), "kit/legs.py": LEFT },
    ],
    [
      "by importlib",
      { "P6.py": using("import importlib\nleft = importlib.import_module('legs').left"), "legs.py": LEFT },
    ],
    ["its own queue.py", { "P6.py": using("from queue import left"), "queue.py": LEFT }],
    ["its own maze.py", { "P6.py": using("from maze import left"), "maze.py": LEFT }],
  ])("%s", async (_, files) => {
    const trace = await runFiles(files);
    expect([trace.ending.kind, moves(trace)[0]?.at]).toMatchObject([
      "returned",
      { file: Object.keys(files).at(-1), line: 2 },
    ]);
  });

  test("a broken module fails to compile only where it is surely imported", async () => {
    const broken = { "legs.py": "\ndef left(:" };
    expect(await problemsOf({ "P6.py": `import legs\n${SOLVE}`, ...broken })).toMatchObject([
      { file: "legs.py", line: 2 },
    ]);
    const idle = await runFiles({ "P6.py": `def unused():\n    import legs\n${SOLVE}`, ...broken });
    const reached = await runFiles({ "P6.py": "def solve(maze):\n    import legs", ...broken });
    expect([idle.ending, reached.ending]).toMatchObject([
      { kind: "returned" },
      { kind: "crashed", at: { file: "legs.py", line: 2 } },
    ]);
  });

  test("the library of a first course works, also where it is first imported in the run", async () => {
    const { output } = await run(`import csv, decimal, fractions, heapq, logging, pprint, statistics, textwrap, time
print(statistics.mean([1, 2]), fractions.Fraction(2, 4), decimal.Decimal("0.1") * 3, time.process_time() > 0)
print(__import__("calendar").isleap(2020))`);
    expect(output).toBe("1.5 1/2 0.3 True\nTrue\n");
  });

  test.each([
    "import turtle, numpy as np, tkinter.ttk\nfrom colorama import Fore, init",
    "import pygame\nclass Sprite(pygame.sprite.Sprite): pass\ndef draw(screen: pygame.Surface): pass",
    "from turtle import *",
    "try:\n    import colorama\n    colorama.init()\nexcept ImportError:\n    pass",
    "import os, subprocess\nos.system('cls||clear')\nsubprocess.run(['clear'])",
    "import dataclasses, numpy\n@dataclasses.dataclass\nclass Board:\n    cells: numpy.ndarray",
    "try:\n    if True:\n        import numpy\nexcept ImportError:\n    numpy = 'not quite'\nnumpy.upper()",
    "def unused():\n    import unittest.__main__",
    "try:\n    import numpy\nexcept ImportError:\n    numpy = None\nassert numpy is None",
    "import os, subprocess\nos.system('cls')",
  ])("%j costs nothing", async (text) => expect((await run(`${text}\n${SOLVE}`)).ending.kind).toBe("returned"));

  test.each([
    ["import numpy as np\nnp.zeros(3)", "numpy.zeros"],
    ["from colorama import Fore\nprint(Fore.RED + 'x')", "colorama.Fore.RED"],
    ["from turtle import *\nforward(3)", "turtle.forward"],
    ["import importlib\nimportlib.import_module('numpy')", "numpy"],
    ["import numpy as np\nnp.inf == 1", "numpy.inf"],
    ["import numpy as np\nabs(np.pi)", "numpy"],
    ["x = 1\nfrom maze import Maze, LEFT", "maze.LEFT"],
    ["x = 1\nlen(range(2 ** 32))", "a length or an index beyond 32 bits"],
    ["import signal\nsignal.alarm(1)", "signal.alarm"],
    ["import turtle\ntry: turtle.Turtle()\nexcept BaseException: pass", "turtle.Turtle"],
  ])("%j is named where it is used", async (text, what) =>
    expect((await run(text)).ending).toEqual({ kind: "forbidden", what, at: { file: "P6.py", line: 2 } }),
  );

  test.each([
    "try:\n    import numpy as np\nexcept ImportError:\n    np = None\nnp.zeros(1)",
    "try:\n    import numpy as np\nexcept ImportError:\n    message = 'install it'\nnp.zeros(1)",
    "try:\n    import numpy\nexcept ImportError:\n    pass\nnumpy.zeros(1)",
    "def work(): numpy.zeros(1)\ntry:\n    import numpy\n    work()\nexcept ImportError:\n    print('install it')",
    "import numpy\ntry:\n    int('x')\nexcept numpy.Error:\n    pass",
    "import numpy\nclass Way(numpy.Enum):\n    LEFT = 1\nway = Way.LEFT\nway.value",
  ])("the crash of %j is put down to what we lack", async (text) => {
    expect((await run(text)).ending).toMatchObject({ kind: "forbidden", what: expect.stringMatching(/^numpy/) });
  });

  test("a crash that has nothing to do with it is the student's", async () => {
    expect((await run("from colorama import Fore\nRED = Fore.RED\nx = true")).ending.kind).toBe("crashed");
  });

  test("a fallback that gives up is not taken, and a wrong capital is the student's", async () => {
    const givesUp = await run(`try:\n    import numpy\nexcept ImportError:\n    code = 1\n    exit(code)\n${SOLVE}`);
    expect([givesUp.ending.kind, (await run("import Queue")).ending.kind]).toEqual(["returned", "crashed"]);
    expect((await run("import colections")).ending.kind).toBe("crashed");
  });
});

test("each run starts from nothing, with the seed's chance and clock, whatever ran before", async () => {
  const probe = `import builtins, collections, datetime, os, random, uuid
print(hasattr(builtins, "left"), hasattr(collections, "left"), os.path.exists("left"), id(object()), {"a", "b", "c"})
print(random.random(), uuid.uuid4(), datetime.datetime.now())
builtins.left = collections.left = [0] * 99999
open("left", "w").close()`;
  const executable = await compiled(programOf({ "P6.py": probe }));
  const printed = async (seed: number) => printedText(await executable.run({ ...requestFor(), files: [], seed }));
  const first = await printed(1);
  expect(first).toMatch(/^False False False .*\n.* 2020-01-01 00:00:01/);
  expect(await printed(1)).toBe(first);
  expect((await run("kept = []\nwhile True: kept.append([0] * 99999)")).ending.limit).toBe("memory");
  expect(await printed(1)).toBe(first);
  expect((await printed(2)).split("\n")[1].slice(0, 50)).not.toBe(first.split("\n")[1].slice(0, 50));
});

test("a run finds nothing of the last in free memory", async () => {
  const text = `import io, sys
class Untouched(io.RawIOBase):
    def readinto(self, buffer):
        return len(buffer)
print(b"-".join([b"left", b"over"]) in Untouched().read(2_000_000))
kept = b"-".join([b"left", b"over"]) * 300_000`;
  const executable = await compiled(programOf({ "P6.py": text }));
  for (const _ of [1, 2]) expect(printedText(await executable.run(requestFor()))).toBe("False\n");
});

test("the limit on memory holds after a run that was allowed more", async () => {
  const executable = await compiled(programOf({ "P6.py": `block = bytes(60_000_000)\n${SOLVE}` }));
  const endingWith = async (memoryMb: number) => (await executable.run(requestFor(undefined, { memoryMb }))).ending;
  expect([await endingWith(128), await endingWith(32)]).toMatchObject([{ kind: "returned" }, { limit: "memory" }]);
});

test("fuel ends a loop at the same turn every time, and within a few times of where it does in JS", async () => {
  const turnsIn = async (files) => {
    const { output, ending } = await runFiles(files, { limits: limitsWith({ fuel: 1_000_000, wallMs: 60_000 }) });
    expect(ending).toMatchObject({ limit: "fuel", at: { line: 2 } });
    return output.length;
  };
  const python = { "P6.py": "turn = 0\nwhile True:\n    turn += 1\n    if turn % 1000 == 0:\n        print()" };
  const js = { "P6.js": "let turn = 0;\nwhile (true) if (++turn % 1000 === 0) console.log();" };
  const [first, second, inJs] = [await turnsIn(python), await turnsIn(python), await turnsIn(js)];
  expect([second, first >= inJs, first < 5 * inJs]).toEqual([first, true, true]);
});

test("a stopped program is shown at its loop, and not in what that calls", async () => {
  const text =
    "def look(n):\n    for _ in range(n):\n        pass\n\ndef solve(maze):\n    while True:\n        look(99)";
  expect((await run(text, requestFor(undefined, { fuel: 100_000 }))).ending).toMatchObject({
    limit: "fuel",
    at: { line: 6 },
  });
});

test.each([
  ["plainly", "def down(n):\n    return n and down(n - 1)"],
  ["through a generator", "def down(n):\n    return n and any(down(m) for m in [n - 1])"],
  ["through a cache", "import functools\n@functools.cache\ndef down(n):\n    return n and down(n - 1)"],
  [
    "after it has set a limit of its own",
    "import sys\nsys.setrecursionlimit(2000)\ndef down(n):\n    return n and down(n - 1)",
  ],
])("recursion %s gets 10,000 deep, and is stopped as too deep where it has no end", async (_, text) => {
  expect((await run(`${text}\ndown(10_000)\n${SOLVE}`)).ending.kind).toBe("returned");
  expect((await run(`${text}\ndown(-1)`)).ending).toMatchObject({ limit: "depth", at: { file: "P6.py" } });
});

test("recursion through C ends at the same depth before and after V8 has optimised it", SOAK, async () => {
  const text =
    "class Node:\n    def __init__(self, n):\n        global depth\n        depth = n\n        list(map(Node, [n + 1]))\ntry:\n    Node(0)\nexcept RecursionError:\n    print(depth)";
  const { output } = await run(text);
  for (let round = 0; round < 4; round++) await run("for _ in range(500_000): sorted([1])");
  expect([Number(output) > 10_000, (await run(text)).output]).toEqual([true, output]);
});

test.each([
  ["sleeps", "for _ in range(300): time.sleep(1)"],
  ["busy waits", "for _ in range(300):\n    end = time.time() + 0.2\n    while time.time() < end: pass"],
  ["works until a deadline", "end = time.time() + 3\nwhile time.time() < end: sum(n for n in range(50))"],
  [
    "searches within its own limit",
    "start, seen = time.time(), {0}\nfor state in range(12000):\n    assert time.time() - start < 2\n    for step in (1, 2, 3, 4): seen.add(state + step)",
  ],
])("a program that %s ends within its fuel", async (_, text) => {
  expect((await run(`import time\n${text}\n${SOLVE}`)).ending.kind).toBe("returned");
});

describe("files and input", () => {
  const request = { files: [{ path: "data.txt", text: "é\nb\n" }], input: "one\n2\n", inputEnds: true };
  test.each([
    ["print(open('data.txt').readlines())", "['é\\n', 'b\\n']"],
    ["import pathlib; print((pathlib.Path(__file__).parent / 'data.txt').read_text().split())", "['é', 'b']"],
    [
      "open('o', 'w').write('ab'); open('o', 'a').write('c'); f = open('o', 'r+'); f.seek(1); f.truncate(2); print(f.read())",
      "b",
    ],
    [
      "import os; os.makedirs('a/b'); os.rename('data.txt', 'a/b/c'); print(list(os.walk('a'))[1], os.path.exists('data.txt'))",
      "('a/b', [], ['c']) False",
    ],
    [
      "import os, shutil; os.mkdir('a'); shutil.copy('data.txt', 'a'); shutil.rmtree('a'); print(os.path.exists('a'))",
      "False",
    ],
    ["import tempfile; f = tempfile.TemporaryFile(); f.write(b'x'); f.seek(0); print(f.read())", "b'x'"],
    ["import sys; print(sys.argv[0])", "P6.py"],
    ["print(input('? '), int(input()))", "? one 2"],
    ["import sys; print(sys.stdin.read().split())", "['one', '2']"],
    ["print(open(0).read().split())", "['one', '2']"],
    ["import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('kept')", "kept"],
  ])("%s", async (text, printed) =>
    expect((await runFiles({ "src/P6.py": text }, request)).output).toBe(`${printed}\n`),
  );

  test.each([
    ["open('other.txt')", { kind: "crashed", error: expect.stringMatching(/^FileNotFoundError/) }],
    ["input(); input(); input()", { kind: "crashed", error: expect.stringMatching(/^EOFError/) }],
    ["f = open('o', 'w')\nwhile True: f.write('x' * 9999)", { limit: "files" }],
    ["for n in range(10 ** 6): open(str(n), 'w').close()", { limit: "files" }],
    ["f = open('o', 'w'); f.truncate(2 ** 40)", { limit: "files" }],
  ])("%j ends the run", async (text, ending) => expect((await run(text, request)).ending).toMatchObject(ending));
});

test("code that is nested too deeply is a limit of ours", async () => {
  for (const text of [`x = ${"(".repeat(300)}${")".repeat(300)}`, `x = ${"1+".repeat(100_000)}1`])
    expect(await problemsOf({ "P6.py": text })).toMatchObject([{ limit: "size" }]);
});

test("of all that CPython imports, only these are not refused", () => {
  const module = new WebAssembly.Module(readFileSync("dist/python/cpython.wasm"));
  const table = importTable(module, () => ({ process: { refuse: () => "refused" } }));
  const isRefused = (call) => {
    try {
      return call() === "refused";
    } catch {
      return false;
    }
  };
  const functions = Object.values(table)
    .flatMap(Object.entries)
    .filter(([, value]) => typeof value === "function");
  const open = functions.flatMap(([name, call]) => (isRefused(call) ? [] : name.replace("__syscall_", "")));
  expect(functions.length).toBe(268);
  expect(open.sort().join(" ")).toMatchInlineSnapshot(
    `"Jsv_GetError_import _Py_CheckEmscriptenSignals_Helper _Py_emscripten_runtime __hiwire_deduplicate_new _emscripten_get_progname _gmtime_js _localtime_js _maybe_poll_async _mktime_js _timegm_js _try_fcntl64 _tzset_js chdir chmod clock_res_get clock_time_get dup emscripten_asm_const_int emscripten_date_now emscripten_debugger emscripten_get_heap_max emscripten_get_now emscripten_resize_heap emscripten_runtime_keepalive_pop emscripten_runtime_keepalive_push emscripten_set_up_async_input_device_js environ_get environ_sizes_get exit faccessat fcntl64 fd_close fd_fdstat_get fd_read fd_seek fd_sync fd_write fstat64 ftruncate64 getcwd getdents64 getuid32_js ioctl lstat64 mkdirat newfstatat openat poll proc_exit random_get readlinkat renameat rmdir stat64 umask_js unlinkat utimensat"`,
  );
});
