import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { printedText } from "../../../src/maze-api/trace.js";
import { compiled, jsSolve, programOf, requestFor, runFiles } from "../../support/running.js";
import { scratch } from "../../support/scratch.js";
import { SOAK } from "../../support/soak.js";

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
  [
    "mjs",
    'import assert, { strict } from "node:assert"; assert.deepStrictEqual(new Map([[1, { a: [2] }]]), new Map([[1, { a: [2] }]])); assert.notDeepEqual([1], [2]); assert.throws(() => null.x, TypeError); assert.match("ab", /b/); await assert.rejects(Promise.reject(new Error("x")), /x/); try { strict.deepEqual({ a: 1 }, { a: "1" }); } catch (e) { console.log(e.code, e instanceof assert.AssertionError); }',
  ],
  [
    "mjs",
    'import util, { inspect } from "util"; console.log(inspect({ a: { b: { c: { d: 1 } } } }, { depth: null }), util.format("%s:%o", 1, "a"), util.isDeepStrictEqual([1], [1]), util.types.isDate(new Date()), util.parseArgs({ args: ["-v"], options: { v: { type: "boolean", short: "v" } } }).values.v, util.stripVTControlCharacters("\\x1b[1ma"), typeof util.callbackify, typeof util.inherits);',
  ],
  [
    "cjs",
    'class Cell { row = 1; } const ring = { name: "r" }; ring.me = ring; console.log(new Map([["a", new Cell()]]), new Set([1n]), ring, [undefined, null, Symbol("s")], Array.from({ length: 30 }, (_, i) => i), () => {});',
  ],
  [
    "cjs",
    'console.group("a"); console.log("b\\nc"); console.count(); console.count(); console.groupEnd(); console.dir({ a: { b: 1 } }, { depth: 0 }); console.assert(true, "no"); console.table(5);',
  ],
  [
    "cjs",
    'console.log(Buffer.from("é").toString("hex"), Buffer.concat([Buffer.alloc(1), Buffer.from("YQ==", "base64")]), btoa("a"), atob("YQ=="), new TextDecoder().decode(new TextEncoder().encode("ü€")), require("buffer").Buffer === Buffer); process.stdout.write(Buffer.from("ok\\n"));',
  ],
  [
    "mjs",
    'const u = new URL("../b?x=1#h", "https://example.test/a/c/"); u.searchParams.append("y", "a b"); console.log(u.href, u.host, String(new URLSearchParams({ q: "é" })));',
  ],
  [
    "mjs",
    'import { setTimeout as sleep, setInterval as every } from "timers/promises"; const stop = new AbortController(); stop.signal.addEventListener("abort", () => console.log("heard")); const long = sleep(9000, 1, { signal: stop.signal }).catch((e) => e.name); stop.abort(); console.log(await long, stop.signal.aborted); for await (const n of every(1, 7)) { console.log(n); break; }',
  ],
  [
    "cjs",
    'const t = new EventTarget(); t.addEventListener("moved", (e) => console.log(e.type, e.detail)); t.dispatchEvent(new CustomEvent("moved", { detail: 3 }));',
  ],
  [
    "mjs",
    'import { EventEmitter, once } from "events"; const e = new EventEmitter().setMaxListeners(3); e.prependListener("a", () => {}); setTimeout(() => e.emit("a", 4)); console.log(await once(e, "a"), e.listenerCount("a"), e.removeAllListeners().eventNames());',
  ],
  [
    "mjs",
    'import { createHash, randomBytes, randomUUID } from "crypto"; console.log(createHash("md5").update("a").digest("hex"), createHash("sha256").update("a").update("b").digest("base64"), randomBytes(3).length, /^\\w{8}-\\w{4}-4/.test(randomUUID()), crypto.getRandomValues(new Uint32Array(2)).length);',
  ],
  [
    "cjs",
    'const p = require("path"); console.log(p.relative("/a/b", "/a/c"), p.format({ name: "m", ext: ".txt" }), p.posix.join("a", "b"), p.delimiter);',
  ],
  [
    "cjs",
    'process.on("exit", (code) => console.log("bye", code)); process.once("SIGINT", () => {}); process.stdout.on("error", () => {}); process.stdout.write("a\\n", () => console.log("written")); console.log(typeof process.version, typeof process.versions.node, typeof process.pid, typeof process.cpuUsage().user, typeof require("os").cpus().length, require("tty").isatty(1));',
  ],
  [
    "cjs",
    'performance.mark("a"); performance.mark("b"); console.log(performance.measure("m", "a", "b").duration >= 0, performance.getEntriesByName("m").length);',
  ],
  [
    "cjs",
    'class Found extends Error { constructor() { super("here"); Error.captureStackTrace(this, Found); } } const o = {}; Error.captureStackTrace(o); console.log(new Found().stack.split("\\n")[0], typeof o.stack, Error.stackTraceLimit); for (const key in new Found()) console.log(key);',
  ],
  [
    "cjs",
    'const c = structuredClone({ e: new Error("m"), b: new ArrayBuffer(3), v: new DataView(Uint8Array.of(1, 2).buffer, 1) }); console.log(c.e.message, c.b.byteLength, c.v.getUint8(0));',
  ],
  [
    "cjs",
    'console.log(new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 }).format(12345.67), new Intl.PluralRules("en").select(1), new Intl.ListFormat("en").format(["a", "b", "c"]), Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "America/Denver" }).format(new Date(2015, 2, 9, 12)));',
  ],
  [
    "mjs",
    'const failed = () => Promise.reject(new Error("x")); const queue = [failed(), failed(), failed()], [a, b, c] = queue; queue.pop(); queue.pop(); queue.pop(); a.catch(() => {}); Promise.allSettled([b]); try { await c; } catch { console.log("caught"); }',
  ],
  ["mjs", "if (await false); else[1].forEach((n) => console.log(n));"],
  ["cjs", 'process.on("unhandledRejection", (reason) => console.log("heard", reason)); Promise.reject(1);'],
])("prints what Node does: %s %s", SOAK, async (ending, text) => {
  const files = { [`P6.${ending}`]: text };
  const { stdout } = await execa(process.execPath, [join(scratch(files), `P6.${ending}`)], {
    input: "5\n",
    env: { NO_COLOR: "1", FORCE_COLOR: "0" },
  });
  expect((await runFiles(files, { input: "5\n" })).output).toBe(`${stdout}\n`);
});

test.each([
  ["console.table([{ a: 1 }, { b: 'x' }]);", "│ 1       │   │ 'x' │"],
  ["console.log(await Array.fromAsync([Promise.resolve(1)]));", "[ 1 ]"],
  ['console.log(require("util").styleText("red", "plain"));', "plain"],
  ['console.log(new Error("shown"));', "Error: shown\n"],
  ['require("readline").cursorTo(process.stdout, 0, 0); process.stdout.clearLine(0); console.log("drawn");', "drawn"],
  ['const fs = require("fs"); console.log(fs.existsSync(process.argv[2]));', "true"],
  ['console.log(new Intl.NumberFormat("en-GB").format(1234.5), Intl.NumberFormat("de-DE").format(1));', "1,234.5 1"],
  ['console.log(new Intl.RelativeTimeFormat("en-GB").format(-1, "day"));', "1 day ago"],
  ['console.log(new Intl.Locale("en-GB").region, new Intl.ListFormat("fr").format(["a", "b"]));', "GB a and b"],
  ['console.log(require.resolve("./a.js"), performance.timerify(() => 1)());', "/a.js 1"],
  [
    'const grid = Array(53).fill(Array(53).fill("-")); for (const _ of "1234") console.log(grid); for (let i = 0; i < 1e6; i++); console.log("end");',
    "end",
  ],
  ['{ using a = { [Symbol.dispose]: () => console.log("closed") }; }', "closed"],
])("what differs between versions of Node works too: %s", async (text, output) => {
  expect(await runFiles({ "P6.js": text })).toMatchObject({ output: expect.stringContaining(output) });
});

test.each([
  ["new Blob([]);", "Blob"],
  ["new Intl.Segmenter();", "Intl.Segmenter"],
  ["new console.Console(process.stdout);", "console.Console"],
  ['require("events").setMaxListeners(1);', "events.setMaxListeners"],
  ['require("path").win32.basename("a");', "path.win32.basename"],
  ["process.stdin.isPaused();", "process.stdin.isPaused"],
  ['require("crypto").createHash("sha3-256");', "the hash sha3-256"],
  ['require("util").getSystemErrorName(-2);', "util.getSystemErrorName"],
])("what Node has and we lack is named, and not taken for a misspelling: %s", async (text, what) => {
  const { ending } = await runFiles({ "P6.js": `if (typeof WebAssembly !== "undefined") WebAssembly.x();\n${text}` });
  expect(ending).toMatchObject({ kind: "forbidden", what, at: { line: 2 } });
});

test("fuel runs out at the very same step, whether or not an earlier run has loaded a library", async () => {
  // Each question is a step or two, and the number of them shows where the run was stopped.
  const body = `if (maze.getSize() === 2) Buffer.from("a"); for (;;) maze.getRow();`;
  const request = requestFor(undefined, { fuel: 80_000 });
  for (const padding of ["", "isNaN();", "isNaN(); isNaN();", "isNaN(); isNaN(); isNaN();"]) {
    const executable = await compiled(programOf(jsSolve(padding + body)));
    const before = await executable.run(request);
    await executable.run(requestFor("2\nHC\n--\n", { fuel: 80_000 }));
    expect(await executable.run(request)).toEqual(before);
  }
});

test("a library that is first needed half-way through changes nothing of the run", async () => {
  const body = `maze.moveLeft(); console.log(Math.random(), Date.now()); if (maze.getSize() === 2) console.log([Buffer.from("a").length]);
    for (let turn = 0; ; turn++) if (turn % 997 === 0) console.log(turn);`;
  const executable = await compiled(programOf(jsSolve(body)));
  const [without, needing] = [requestFor(undefined, { fuel: 400_000 }), requestFor("2\nHC\n--\n", { fuel: 400_000 })];
  const [first, second, third, fourth] = [
    await executable.run(without),
    await executable.run(needing),
    await executable.run(without),
    await executable.run(needing),
  ];
  expect(printedText(second)).toContain("[ 1 ]");
  expect([third, fourth]).toEqual([first, second]);
});

test("a program that asks a second question waits, though it listens for the end of its input", async () => {
  const text = `require("readline").createInterface(${RL}).on("line", () => console.log("Columns?")).on("close", () => process.exit());`;
  expect((await runFiles({ "P6.js": text }, { input: "5\n" })).ending.kind).toBe("waiting");
});

test.each([
  [
    "in a tsconfig that another extends",
    "",
    {
      "tsconfig.json": '{ "extends": "./tsconfig.base.json" }',
      "tsconfig.base.json": '{ "compilerOptions": { "experimentalDecorators": true } }',
    },
  ],
  ["by its type, with no tsconfig", ": PropertyDescriptor", {}],
])("the older kind of decorator is known %s", async (_, type, configs) => {
  const text = `function loud(_target: object, key: string, method${type}) { method.value = () => key; }
    class Walker { @loud step() {} } console.log(new Walker().step());`;
  expect((await runFiles({ "P6.ts": text, ...configs })).output).toBe("step\n");
});
