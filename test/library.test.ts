import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { ambientTypings } from "../src/languages/javascript/typings.js";
import { WORLDS, worldNamed } from "../src/maze-api/worlds.js";
import { CORRECT } from "./support/grading.js";
import { type Files, scratch } from "./support/scratch.js";

/** A project of a user's, with this package linked into it. */
function project(files: Files, { linked = true } = {}) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    target: "es2023",
    types: [],
    skipLibCheck: false,
  };
  const folder = scratch({
    "package.json": '{ "type": "module" }',
    "tsconfig.json": JSON.stringify({ compilerOptions }),
    ...files,
  });
  mkdirSync(join(folder, "node_modules"));
  if (linked) symlinkSync(resolve("."), join(folder, "node_modules/mazegrade"), "junction");
  return folder;
}

async function typeErrors(folder: string) {
  return (await execa("tsc", ["--project", folder], { preferLocal: true, reject: false })).stdout;
}

const COURSE_WAY =
  "export function main(args: string[]): void { const maze: Maze = new Maze(args[0]); maze.moveUp(); }";
const examples = [...readFileSync("docs/library.md", "utf8").matchAll(/```js\n(.*?)```\n\n```text\n(.*?)\n```/gs)];

test.each(examples.map(([, code = "", output], index) => ({ code, output, number: index + 1 })))(
  "example $number of the library's page prints what the page says",
  async ({ code, output }) => {
    const { stdout } = await execa(process.execPath, [join(project({ "example.js": code }), "example.js")]);
    expect(stdout).toBe(output);
  },
);

test("the library's page names all that it exports", async () => {
  const page = readFileSync("docs/library.md", "utf8");
  expect(Object.keys(await import("../src/index.js")).filter((name) => !page.includes(`\`${name}`))).toEqual([]);
});

test("the package's typings take correct code, and catch a misspelt method and a score that may be null", async () => {
  const wrong = `import type { ChihiroMaze } from "mazegrade/maze";
    import { Grader } from "mazegrade";
    export const walk = (maze: ChihiroMaze) => maze.moveLetf();
    export const score: number = (await (await Grader.open("chihiro")).grade(".")).report.score;`;
  const errors = await typeErrors(project({ "P6.ts": CORRECT.ts, "main.ts": COURSE_WAY, "wrong.ts": wrong }));
  expect(errors.match(/[\w.]+\(\d+(?=,\d+\): error)/g)).toEqual(["wrong.ts(3", "wrong.ts(4"]);
});

test("one world's typings work with nothing installed, and have no other world's methods", async () => {
  const files = { "maze.d.ts": ambientTypings(worldNamed("chihiro")), "P6.ts": CORRECT.ts, "main.ts": COURSE_WAY };
  const wrong = 'export const look = (maze: Maze) => maze.isLocked("N");';
  const errors = await typeErrors(project({ ...files, "wrong.ts": wrong }, { linked: false }));
  expect(errors.match(/[\w.]+\(\d+(?=,\d+\): error)/g)).toEqual(["wrong.ts(1"]);
});

test("every method of every world has its comment in the typings", () => {
  const shipped = readFileSync("dist/maze.d.ts", "utf8");
  for (const world of WORLDS) {
    for (const { name, doc } of world.api) {
      for (const typings of [shipped, ambientTypings(world)])
        expect(typings).toContain(`/** ${doc} */\n${typings === shipped ? "  " : "    "}${name}(`);
    }
  }
});

test("a solver that is started with Node is told how to run it", async () => {
  const folder = project({ "P6.js": 'import { Maze } from "mazegrade/maze"; new Maze("Maze1.txt");' });
  expect((await execa(process.execPath, [join(folder, "P6.js")], { reject: false })).stderr).toContain("mazegrade run");
});

test("a script that only reads a rubric with a reference solver ends by itself", async () => {
  const script = `import { Grader, worldNamed } from "mazegrade";
    const { rubric } = await Grader.open("r.yaml");
    console.log(rubric.mazeParts[0].check.needsRoute);
    try { worldNamed(undefined); } catch (error) { console.log(error.message); }`;
  const cwd = project({ "read.js": script, "r.yaml": "extends: chihiro\nreference: P6.js", "P6.js": CORRECT.js });
  expect((await execa("node", ["read.js"], { cwd })).stdout).toBe("true\nThere is no world named undefined");
});
