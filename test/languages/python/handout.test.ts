import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { mazegrade } from "../../support/cli.js";
import { describeWith, PROGRAMS } from "../../support/programs.js";
import { scratch } from "../../support/scratch.js";

const SOLUTION = "fixtures/door-agent/shortest-way-python/Agent.py";

async function handout(language: string) {
  const cwd = join(scratch(), "handout");
  expect((await mazegrade(["handout", "door-agent", "--language", language, "--out", cwd])).exitCode).toBe(0);
  const own = (...args: string[]) =>
    execa(process.execPath, [".mazegrade/dist/mazegrade.cjs", ...args], {
      cwd,
      reject: false,
      env: { PATH: "" },
      all: true,
    });
  return { cwd, own, read: (path: string) => readFileSync(join(cwd, path), "utf8") };
}

describeWith("python3", "a Python handout", () => {
  test("fails with its starter and passes with a solution, on Node alone, and has stubs and notices", async () => {
    const { cwd, own, read } = await handout("python");
    expect(await own("test")).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("move with move_left()") });
    cpSync(SOLUTION, join(cwd, "Agent.py"));
    expect(await own("test")).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("60/60") });
    expect(read("README.md")).toContain("`is_locked(row, column, door)`");
    expect(read("maze.pyi")).toContain("@overload\n    def is_locked(self, door: str) -> bool:");
    await execa(PROGRAMS.python3, ["maze.pyi"], { cwd });
    expect(read(".mazegrade/dist/python/NOTICES.txt")).toMatch(
      /Mozilla Public License.*PYTHON SOFTWARE FOUNDATION LICENSE/s,
    );
  });
});

test("another handout has no Python, and says so to a Python program", async () => {
  const { cwd, own } = await handout("js");
  expect(
    ["python", "tree-sitter-python.wasm"].filter((name) => existsSync(join(cwd, ".mazegrade/dist", name))),
  ).toEqual([]);
  expect((await own("doctor")).stdout).not.toContain("Python");
  cpSync(SOLUTION, join(cwd, "Agent.py"));
  expect(await own("test")).toMatchObject({ exitCode: 3, all: expect.stringContaining("came without Python") });
});

test("the notices are those of the package that is built in", () => {
  const { version } = JSON.parse(readFileSync("node_modules/pyodide/package.json", "utf8"));
  expect(readFileSync("dist/python/NOTICES.txt", "utf8")).toContain(`pyodide ${version},`);
});
