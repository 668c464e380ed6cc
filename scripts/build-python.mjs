// Makes dist/python: CPython with our counters, its memory once it has started, and its standard library.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { compile } from "watr";
import { countPythonWork } from "./count-python-work.mjs";
import { importSource } from "./import-source.mjs";

const require = createRequire(import.meta.url);
const SOURCE = "src/languages/python";
const OUT = "dist/python";

export async function buildPython() {
  const { boot, EXPORT_NAMES } = await importSource(`${SOURCE}/boot.ts`);
  const { whole, bare } = countPythonWork(readFileSync(require.resolve("pyodide/pyodide.asm.wasm")), EXPORT_NAMES);
  const bridge = compile(readFileSync(`${SOURCE}/bridge.wat`, "utf8"));
  const library = readFileSync(require.resolve("pyodide/python_stdlib.zip"));
  const guest = readdirSync(`${SOURCE}/guest`)
    .filter((name) => name.endsWith(".py"))
    .map((path) => ({ path, text: readFileSync(`${SOURCE}/guest/${path}`, "utf8") }));
  const { stretches, ...layout } = boot(
    { cpython: new WebAssembly.Module(whole), bridge: new WebAssembly.Module(bridge) },
    library,
    guest,
  );
  mkdirSync(OUT, { recursive: true });
  writeFileSync(`${OUT}/cpython.wasm`, bare);
  writeFileSync(`${OUT}/bridge.wasm`, bridge);
  writeFileSync(`${OUT}/memory.bin`, Buffer.concat(stretches.map(({ bytes }) => bytes)));
  writeFileSync(
    `${OUT}/memory.json`,
    JSON.stringify({ ...layout, spans: stretches.map(({ start, bytes }) => [start, bytes.length]) }),
  );
  writeFileSync(`${OUT}/library.zip`, library);
  cpSync(`${SOURCE}/NOTICES.txt`, `${OUT}/NOTICES.txt`);
}
