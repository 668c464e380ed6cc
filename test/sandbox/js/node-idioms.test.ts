import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { runFiles } from "../../support/running.js";
import { scratch } from "../../support/scratch.js";

const RL = "{ input: process.stdin }";

test.each([
  [
    "cjs",
    "const a = { s: new Set([[1]]), m: new Map([[1, { d: new Date(5) }]]), t: Uint8Array.of(7) }; a.me = a; const b = structuredClone(a); a.t[0] = 0; a.s.clear(); console.log([...b.s][0][0], +b.m.get(1).d, b.t[0], b.me === b, b.m === a.m);",
  ],
  [
    "cjs",
    'const p = require("path"); console.log(p.join("a", "..", "b/./c"), p.resolve("/a", "b"), p.dirname("a/b.txt"), p.dirname("b"), p.extname("a.b.txt"), p.parse("m/Maze1.txt").name, p.basename("m/a.txt", ".txt"));',
  ],
  ["cjs", 'const p = require("path"); console.log(p.basename(__filename), p.dirname(__filename) === __dirname);'],
  [
    "mjs",
    'import p from "path"; import { fileURLToPath } from "url"; console.log(p.resolve(process.argv[1]) === fileURLToPath(import.meta.url), new URL(import.meta.url).pathname === process.argv[1]);',
  ],
  [
    "mjs",
    'import { createRequire } from "module"; import os from "os"; const require = createRequire(import.meta.url); console.log(require("os").EOL === os.EOL);',
  ],
  [
    "mjs",
    'import { promisify } from "util"; await promisify(setTimeout)(5); console.log(await promisify((n, done) => done(null, n + 1))(1));',
  ],
  [
    "mjs",
    `import readline from "readline"; const rl = readline.promises.createInterface(${RL}); console.log(await rl.question("")); rl.close();`,
  ],
  [
    "cjs",
    `const lines = []; require("readline").createInterface(${RL}).on("line", (l) => lines.push(l)).on("close", () => console.log(lines.join()));`,
  ],
  ["mjs", "for await (const text of process.stdin) console.log(parseInt(text));"],
  [
    "cjs",
    'const E = require("events"); const e = new (class extends E {})(); e.once("a", (n) => console.log(n)); console.log(e.emit("a", 1), e.emit("a", 2));',
  ],
  [
    "mjs",
    'import { randomInt } from "crypto"; import { performance } from "perf_hooks"; console.log(randomInt(1), randomInt(4, 5), performance.now() >= 0, typeof process.memoryUsage().heapUsed);',
  ],
  [
    "cjs",
    'setInterval(() => console.log("never"), 9000).unref(); clearTimeout(setTimeout(() => console.log("no"), 1)); setTimeout(() => console.log("last"), 2);',
  ],
  ["cjs", "console.log(Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5));"],
])("prints what Node does: %s %s", async (ending, text) => {
  const files = { [`P6.${ending}`]: text };
  const { stdout } = await execa(process.execPath, [join(scratch(files), `P6.${ending}`)], {
    input: "5\n",
    env: { NO_COLOR: "1", FORCE_COLOR: "0" },
  });
  expect((await runFiles(files, { input: "5\n" })).output).toBe(`${stdout}\n`);
});

test("a global of Node's that is not offered is forbidden, and not taken for a misspelling", async () => {
  const { ending } = await runFiles({
    "P6.js": 'if (typeof crypto !== "undefined") crypto.x();\nnew Intl.NumberFormat();',
  });
  expect(ending).toMatchObject({ kind: "forbidden", what: "Intl", at: { line: 2 } });
});

test("a program that asks a second question waits, though it listens for the end of its input", async () => {
  const text = `require("readline").createInterface(${RL}).on("line", () => console.log("Columns?")).on("close", () => process.exit());`;
  expect((await runFiles({ "P6.js": text }, { input: "5\n" })).ending.kind).toBe("waiting");
});
