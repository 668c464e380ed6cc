import { readFileSync } from "node:fs";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import { packagePath } from "../../io/package-paths.js";

const PAGE_BYTES = 65_536;
const PAGES_PER_MB = 16;
/** What the engine was built to start with: its data, its stack and a first heap. */
const BASE_MB = 16;
/** More than this overruns the stack that the engine was built with. */
const STACK_BYTES = 4 * 2 ** 20;

export interface Host {
  exchange(batch: string): string | undefined;
  /** Throwing from here abandons the run, and the machine with it. */
  shouldStop(): boolean;
}

interface Internals {
  readonly module: { readonly callbacks: { shouldInterrupt(): number } };
}

let engine: Promise<WebAssembly.Module> | undefined;

/**
 * One QuickJS engine with the guest loaded. Its whole state is its WebAssembly memory, so copying back a snapshot
 * gives each run an untouched engine, in much less time than building one.
 */
export class Machine {
  readonly memoryMb: number;
  readonly context: QuickJSContext;
  readonly #memory: CappedMemory;
  readonly #snapshot: Uint8Array;
  readonly #guest: QuickJSHandle;
  #host: Host | undefined;

  static async start(memoryMb: number): Promise<Machine> {
    engine ??= WebAssembly.compile(readFileSync(packagePath("dist", "quickjs.wasm")));
    // QuickJS's own memory limit does not hold in this build. A maximum on the memory itself does.
    const memory = new CappedMemory({ initial: BASE_MB * PAGES_PER_MB, maximum: (BASE_MB + memoryMb) * PAGES_PER_MB });
    const options = { wasmModule: await engine, wasmMemory: memory };
    // The package's typings describe its CommonJS build, where the variant lies one level deeper.
    const module = await newQuickJSWASMModuleFromVariant(newVariant(variant as unknown as QuickJSSyncVariant, options));
    const machine = new Machine(memoryMb, memory, module.newRuntime().newContext());
    // The library's own hook would swallow an exception, which is the only way to end a program that outlives interruptions.
    (module as unknown as Internals).module.callbacks.shouldInterrupt = (): number =>
      Number(machine.#host?.shouldStop() ?? false);
    return machine;
  }

  private constructor(memoryMb: number, memory: CappedMemory, context: QuickJSContext) {
    this.memoryMb = memoryMb;
    this.#memory = memory;
    this.context = context;
    context.runtime.setMaxStackSize(STACK_BYTES);
    // This turns the polling on. `start` then takes the hook over.
    context.runtime.setInterruptHandler(() => false);
    const exchange = context.newFunction("exchange", (batch: QuickJSHandle) => {
      const reply = this.#host?.exchange(context.getString(batch));
      return reply === undefined ? context.undefined : context.newString(reply);
    });
    const source = readFileSync(packagePath("dist", "js-guest.js"), "utf8");
    const install = context.unwrapResult(context.evalCode(`(function(){${source};return guest.install})()`, "<guest>"));
    this.#guest = context.unwrapResult(context.callFunction(install, context.undefined, exchange));
    this.#snapshot = usedPart(memory.buffer);
  }

  get isOutOfMemory(): boolean {
    return this.#memory.refused;
  }

  /** Memory cannot shrink, so a machine that grew is replaced rather than kept. */
  get hasGrown(): boolean {
    return this.#memory.refused || this.#memory.buffer.byteLength > BASE_MB * PAGES_PER_MB * PAGE_BYTES;
  }

  /** With `wipe`, also clears the free memory, where another student's program may have left its bytes. */
  reset(host: Host, wipe: boolean): void {
    const bytes = new Uint8Array(this.#memory.buffer);
    bytes.set(this.#snapshot);
    if (wipe) bytes.fill(0, this.#snapshot.length);
    this.#host = host;
  }

  /** Calls the guest. Handles are never freed, since the next reset takes them all back. */
  call(method: string, ...args: (string | QuickJSHandle)[]): ReturnType<QuickJSContext["evalCode"]> {
    const handles = args.map((value) => (typeof value === "string" ? this.context.newString(value) : value));
    return this.context.callFunction(this.context.getProp(this.#guest, method), this.context.undefined, handles);
  }
}

class CappedMemory extends WebAssembly.Memory {
  refused = false;

  override grow(pages: number): number {
    // The engine asks again for less after a refusal, so only its last request tells.
    this.refused = true;
    const before = super.grow(pages);
    this.refused = false;
    return before;
  }
}

function usedPart(buffer: ArrayBuffer): Uint8Array {
  const words = new Uint32Array(buffer);
  let end = words.length;
  while (words[end - 1] === 0) end--;
  return new Uint8Array(buffer.slice(0, end * 4 + PAGE_BYTES));
}
