import { expect, test } from "vitest";
import { sandbox } from "../../support/grading.js";
import { compiled, jsSolve, programOf, requestFor, runFiles } from "../../support/running.js";

const movesOf = async (files: Record<string, string>) => {
  const { events, ending } = await runFiles(files);
  return [
    ...events.flatMap((event) =>
      event.kind === "call" ? [`${event.method} ${event.at?.file}:${event.at?.line}`] : [],
    ),
    ending.kind,
  ];
};

test.each([
  ["P6.js", "export default function (maze) { maze.moveLeft(); }"],
  ["P6.mjs", "export const solve = async (maze) => { await null; maze.moveLeft(); };"],
  ["P6.js", "export function main(args) { new Maze(args[0]).moveLeft(); }"],
  ["P6.js", "export default function main(args) { new Maze(args[0]).moveLeft(); }"],
  ["P6.js", "export default function main(maze) { maze.moveLeft(); }"],
  ["P6.js", "export default class P6 { static main(args) { new Maze(args[0]).moveLeft(); } }"],
  ["P6.js", "export function main(maze) { maze.moveLeft(); }"],
  ["P6.js", "export default (args) => new Maze(args[0]).moveLeft();"],
  ["P6.js", "export default class P6 { solve(maze) { maze.moveLeft(); } }"],
  [
    "P6.js",
    "export default class P6 { constructor(m) { this.m = m; } solve() { this.m.moveLeft(); } static solve(m) { new P6(m).solve(); } }",
  ],
  [
    "P6.js",
    "export class A { solve(m) { m.moveUp(); } } export class P6 { static main(a) { new Maze(a[0]).moveLeft(); } }",
  ],
  ["P6.cjs", "module.exports = (maze) => maze.moveLeft();"],
  ["P6.cjs", "module.exports = { solve(maze) { maze.moveLeft(); } };"],
  ["P6.cjs", 'const { Maze } = require("mazegrade/maze"); exports.main = (args) => new Maze(args[0]).moveLeft();'],
  ["P6.js", "new Maze(process.argv[2]).moveLeft();"],
  ["P6.js", "export function main(args) { new Maze(args[0]).moveLeft(); } main(process.argv.slice(2));"],
  ["P6.js", "const maze = new Maze(process.argv[2]); export function main() { maze.moveLeft(); }"],
  ["P6.js", "await new Promise((done) => setTimeout(done, 1e9)); export default (maze) => maze?.moveLeft?.();"],
  ["P6.js", 'import fs from "node:fs"; import _ from "lodash"; export default (maze) => maze["move" + "Left"]();'],
  ["P6.js", "export default (maze) => { const go = maze.moveLeft.bind(maze); go(); };"],
  [
    "P6.mts",
    'import { Maze } from "mazegrade/maze"; enum Way { Left } export function main(args: string[]): void { if (Way.Left === 0) new Maze(args[0]!).moveLeft(); }',
  ],
  ["P6.ts", "export = function (maze: Maze) { maze.moveLeft(); };"],
])("%s: %s", async (path, text) => {
  expect(await movesOf({ [path]: text })).toEqual([`moveLeft ${path}:1`, "returned"]);
});

test.each<[string, string, Record<string, string>?]>([
  [
    "a standard decorator",
    "function twice(f: Function, _: ClassMethodDecoratorContext) { return function (this: any, m: Maze) { f.call(this, m); }; }\nclass W {\n  @twice go(m: Maze) { m.moveLeft(); } }\nexport default (m: Maze) => new W().go(m);",
  ],
  [
    "an older decorator, where tsconfig.json asks for those",
    "function keep(_: object, _key: string, d: PropertyDescriptor) { d.value.length; }\nclass W {\n  @keep go(m: Maze) { m.moveLeft(); } }\nexport default (m: Maze) => new W().go(m);",
    { "tsconfig.json": '{ "compilerOptions": { /* old */ "experimentalDecorators": true, } }' },
  ],
  [
    "an accessor",
    "class W { accessor n = 1; }\nexport function solve(m: Maze) {\n  if (new W().n === 1) m.moveLeft(); }",
  ],
  [
    "namespaces, nested and merged",
    "namespace A.B { export const n = 1; }\nnamespace A {\n  export function go(m: Maze) { if (B.n) m.moveLeft(); } }\nimport go = A.go;\nexport = go;",
  ],
  [
    "a field that uses a parameter property",
    "class W { n = this.m.getSize;\n  constructor(private m: Maze) {}\n  go() { this.m.moveLeft(); } }\nexport default (m: Maze) => new W(m).go();",
  ],
  ["using", "export default function (m: Maze) {\n  using a = { [Symbol.dispose]() {\n    m.moveLeft(); } };\n}"],
])("what tsc accepts runs, and keeps its lines: %s", async (_, text, others) => {
  expect(await movesOf({ "P6.ts": text, ...others })).toEqual(["moveLeft P6.ts:3", "returned"]);
});

test("a crash in a file that tsc has rearranged has the student's line", async () => {
  const text = "const same = (f: any) => f;\nclass W {\n  @same go() {\n    (null as any).x;\n  }\n}\nnew W().go();";
  expect((await runFiles({ "P6.ts": text })).ending).toMatchObject({ stack: [{ line: 4 }, { line: 7 }] });
});

test("modules of every kind import each other, and calls keep their own file and line", async () => {
  const files = {
    "P6.ts":
      'import { left } from "./lib/left.js";\nimport up from "./up.cjs";\nexport default async function (m: Maze) {\n  left(m); up(m);\n  (await import("./lib")).down(m);\n  m\n    .moveRight();\n}',
    "lib/left.ts": "type T = 1;\nawait Promise.resolve();\nexport const left = (m: Maze) => m.moveLeft();",
    "lib/index.js": "export function down(m) { m.moveDown() }",
    "up.cjs": 'const { way } = require("./ways.json");\nmodule.exports = (m) => m[way]();',
    "ways.json": '{ "way": "moveUp" }',
    "unrelated.js": "this is not code",
  };
  expect(await movesOf(files)).toEqual([
    "moveLeft lib/left.ts:3",
    "moveUp up.cjs:2",
    "moveDown lib/index.js:1",
    "moveRight P6.ts:7",
    "returned",
  ]);
});

test.each([
  ["P6.js", "export function solve() {\n  let = = 1;\n}", 2, "reserved"],
  ["P6.ts", "\nlet n: = 1;", 2, "Unexpected token"],
  ["P6.ts", "namespace Legs { export const a = 1; }\n\nlet n: = 1;", 3, "Type expected"],
  ["P6.ts", "@sealed class A {}\nlet a = 1;\nlet a = 2;", 3, "already been declared"],
  ["P6.ts", 'namespace A { export const a = 1; }\nimport { b } from "./gone.js"; b();', 2, 'cannot find "./gone.js"'],
  ["P6.js", '\nimport { a } from "./gone.js";', 2, 'cannot find "./gone.js"'],
  ["P6.js", '\nimport a from "../../../etc/passwd";', 2, "among the files handed in"],
  ["P6.js", "// nothing yet", 1, "no code"],
  ["P6.js", "}); (function () {", 1, "Unexpected token"],
  ["P6.js", `x = ${"(".repeat(200_000)}`, 1, "nested too deeply|stack"],
])("a compile error in %s names its line (%#)", async (path, text, line, cause) => {
  expect(await sandbox.compile(programOf({ [path]: text }))).toMatchObject({
    problems: [{ file: path, line, message: expect.stringMatching(cause) }],
  });
});

test.each([
  ["a throw", "null.x;"],
  ["a dropped promise", "(async () => { await null; null.x; })();"],
  ["a promise whose only handler is for success", "Promise.resolve().then(() => null.x).then(() => {});"],
  ["a timer", "setTimeout(() => null.x, 5);"],
])("%s is a crash, with its line", async (_, body) => {
  expect((await runFiles(jsSolve(body))).ending).toMatchObject({
    kind: "crashed",
    error: expect.stringContaining("TypeError"),
    at: { line: 2 },
  });
});

test("nothing counts after process.exit, even if it is caught", async () => {
  const { ending, events } = await runFiles(
    jsSolve("try { process.exit(2); } catch { maze.moveUp(); } finally { maze.moveLeft(); }"),
  );
  expect(ending).toMatchObject({ kind: "exited", code: 2 });
  expect(events).toHaveLength(1);
});

test.each([
  ['const ask = require("prompt-sync")({ sigint: true }); console.log(ask("n? "));', "n? 5\n"],
  ['import promptSync from "prompt-sync"; console.log(promptSync()("n? "));', "n? 5\n"],
  ['import { questionInt } from "readline-sync"; console.log(questionInt("n? ") + 1);', "n? 6\n"],
  ['import assert from "node:assert"; assert(1); assert.equal(1, "1"); console.log("ok");', "ok\n"],
  [
    'try { require("assert/strict").equal(1, 2); } catch (e) { console.log(e.name, e.actual, e.operator, e.expected); }',
    "AssertionError 1 strictEqual 2\n",
  ],
  [
    'const r = require("readline").createInterface({}); r.setPrompt("n? "); r.prompt(); r.on("line", (n) => { console.log(n); r.close(); });',
    "n? 5\n",
  ],
  ['let all = ""; process.stdin.on("end", () => console.log(+all)).on("data", (text) => { all += text; });', "5\n"],
  ['console.log(require("path").basename("a/b.txt"));', "b.txt\n"],
])("a package that beginners are taught works: %s", async (text, output) => {
  expect((await runFiles({ "P6.js": text }, { input: "5\n" })).output).toBe(output);
});

test.each([
  'import.meta.url === "file://" + process.argv[1]',
  "process.argv[1] === url.fileURLToPath(import.meta.url)",
  "import.meta.url === url.pathToFileURL(process.argv[1]).href",
])("a module can tell that it is the one started: %s", async (condition) => {
  expect((await runFiles({ "P6.js": `import url from "node:url"; console.log(${condition});` })).output).toBe("true\n");
});

test("an imported function that is not offered is forbidden under its own name", async () => {
  const { ending } = await runFiles({ "P6.js": 'import { execSync } from "child_process"; execSync("");' });
  expect(ending).toMatchObject({ kind: "forbidden", what: "child_process.execSync" });
});

test("a function that is not exported has no place to start", async () => {
  expect((await runFiles({ "P6.js": "function solve(maze) { maze.moveLeft(); }" })).ending.kind).toBe("no-entry");
});

test("a promise that never settles is waiting", async () => {
  expect((await runFiles(jsSolve("await new Promise(() => {});"))).ending.kind).toBe("waiting");
});

test("console.log formats as Node does", async () => {
  expect((await runFiles(jsSolve('console.log("%d%s", 1, "a", [1, { b: "c" }], null, "\\0é😀")'))).output).toBe(
    "1a [ 1, { b: 'c' } ] null \0é😀\n",
  );
});

test("each run starts fresh, with seeded chance and a fixed clock in UTC", async () => {
  const body =
    "globalThis.n = (globalThis.n ?? 0) + 1; console.log(n, [].x, new Date().getFullYear(), new Date(2020, 0, 1, 5).getHours(), Math.random()); Array.prototype.x = 1;";
  const executable = await compiled(programOf(jsSolve(body)));
  const [first, second, other] = [
    await executable.run(requestFor()),
    await executable.run(requestFor()),
    await executable.run({ ...requestFor(), seed: 2 }),
  ];
  expect(first.events[1]).toMatchObject({ text: expect.stringMatching(/^1 undefined 2020 5 0\.\d+\n$/) });
  expect(second).toEqual(first);
  expect(other).not.toEqual(first);
});

test("process.hrtime follows the fixed clock", async () => {
  const body = `const [start, big] = [process.hrtime(), process.hrtime.bigint()];
    await new Promise((wake) => setTimeout(wake, 2500));
    console.log(process.hrtime(start).join(), process.hrtime.bigint() - big, typeof big, performance.now());`;
  expect((await runFiles(jsSolve(body))).output).toBe("2,502000000 2502000000n bigint 2505\n");
});

test("a handed-in Maze that reads the maze's file gives way to ours, but another of that name is the student's", async () => {
  const solver = 'import { Maze } from "./Maze.js"; export const main = (args) => new Maze(args[0]).moveLeft();';
  const course =
    'import fs from "fs"; export class Maze { constructor(name) { fs.readFileSync(name); } moveLeft() {} }';
  expect(await movesOf({ "P6.js": solver, "Maze.js": course })).toEqual(["moveLeft P6.js:1", "returned"]);
  const own =
    'import fs from "fs"; export class Maze { moveLeft() { console.log("mine"); } save() { fs.writeFileSync("a", ""); } }';
  expect((await runFiles({ "P6.js": solver, "Maze.js": own })).output).toBe("mine\n");
});
