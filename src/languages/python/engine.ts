import type { Program } from "../../sandbox/program.js";
import { platform } from "../platform.js";
import type { Engine } from "../worker.js";
import type { Booted } from "./boot.js";
import { type Bundle, Machine } from "./machine.js";

const read = (name: string): Uint8Array<ArrayBuffer> => platform.read(`python/${name}`);

export function startPython(): Engine<Bundle> {
  const machine = new Machine({
    modules: {
      cpython: new WebAssembly.Module(read("cpython.wasm")),
      bridge: new WebAssembly.Module(read("bridge.wasm")),
    },
    booted: readBooted(),
    libraryZip: (): Uint8Array => read("library.zip"),
  });
  return {
    link: (program: Program) => machine.link({ id: crypto.getRandomValues(new Uint32Array(4)).join(), program }),
    run: (bundle, request) => machine.run(bundle, request),
  };
}

function readBooted(): Booted {
  const { spans, ...booted } = JSON.parse(new TextDecoder().decode(read("memory.json"))) as Booted & {
    spans: [number, number][];
  };
  let rest = read("memory.bin");
  const stretches = spans.map(([start, length]) => {
    const bytes = rest.subarray(0, length);
    rest = rest.subarray(length);
    return { start, bytes };
  });
  return { ...booted, stretches };
}
