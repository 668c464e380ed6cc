import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { packagePath } from "../../io/package-paths.js";
import type { Program } from "../../sandbox/program.js";
import { serve } from "../worker.js";
import type { Booted } from "./boot.js";
import { type Bundle, Machine } from "./machine.js";

const read = (name: string): Buffer<ArrayBuffer> => readFileSync(packagePath("dist", "python", name));

serve<Bundle>(() => {
  const machine = new Machine({
    modules: {
      cpython: new WebAssembly.Module(read("cpython.wasm")),
      bridge: new WebAssembly.Module(read("bridge.wasm")),
    },
    booted: readBooted(),
    libraryZip: (): Uint8Array => read("library.zip"),
  });
  return {
    link: (program: Program) => machine.link({ id: randomUUID(), program }),
    run: (bundle, request) => machine.run(bundle, request),
  };
});

function readBooted(): Booted {
  const { spans, ...booted } = JSON.parse(read("memory.json").toString()) as Booted & { spans: [number, number][] };
  let rest = read("memory.bin");
  const stretches = spans.map(([start, length]) => {
    const bytes = rest.subarray(0, length);
    rest = rest.subarray(length);
    return { start, bytes };
  });
  return { ...booted, stretches };
}
