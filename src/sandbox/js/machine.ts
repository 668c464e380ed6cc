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
import { MAILBOX_LENGTH, POLLS_AT } from "./guest/mailbox.js";
import { Snapshot } from "./snapshot.js";

const PAGE_BYTES = 65_536;
const PAGES_PER_MB = 16;
/** What the engine was built to start with: its data, its stack and a first heap. */
const BASE_MB = 16;
/** More than this overruns the stack that the engine was built with. */
const STACK_BYTES = 4 * 2 ** 20;
/** For one allocation, the engine asks this often, each time with less to spare. */
const TRIES_TO_GROW = 3;

export interface Host {
  /** Hears the calls in the mailbox and then the message, if there is one, whose answer it returns. */
  exchange(mailbox: Int32Array, message: string | undefined): string | undefined;
  /** Throwing from here abandons the run, and the machine with it. */
  shouldStop(): boolean;
}

export type Outcome = ReturnType<QuickJSContext["evalCode"]>;

/** What we use of the library below its public face, which is why its version is pinned. */
interface Internals {
  readonly module: {
    _malloc(bytes: number): number;
    readonly callbacks: {
      shouldInterrupt(): number;
      callFunction(asyncify: unknown, context: number, self: number, argumentCount: number, ...rest: number[]): number;
    };
  };
  readonly ffi: { QTS_NewArrayBuffer(context: number, address: number, bytes: number): number };
}

interface ContextInternals {
  readonly ctx: { readonly value: number };
  readonly memory: { heapValueHandle(pointer: number): QuickJSHandle };
}

let engine: WebAssembly.Module | undefined;

/**
 * One QuickJS engine with the guest loaded. Its whole state is its WebAssembly memory, so copying back a snapshot
 * gives each run an untouched engine, in much less time than building one.
 */
export class Machine {
  readonly memoryMb: number;
  readonly context: QuickJSContext;
  readonly #memory: CappedMemory;
  /** The first thing on the heap. */
  readonly #mailboxAddress: number;
  readonly #guest: QuickJSHandle;
  readonly #empty: Snapshot;
  #loaded: { readonly key: string; readonly snapshot: Snapshot } | undefined;
  #host: Host | undefined;

  static async start(memoryMb: number): Promise<Machine> {
    engine ??= new WebAssembly.Module(readFileSync(packagePath("dist", "quickjs.wasm")));
    // QuickJS's own memory limit does not hold in this build. A maximum on the memory itself does.
    const memory = new CappedMemory({ initial: BASE_MB * PAGES_PER_MB, maximum: (BASE_MB + memoryMb) * PAGES_PER_MB });
    const options = { wasmModule: engine, wasmMemory: memory };
    // The package's typings describe its CommonJS build, where the variant lies one level deeper.
    const library = await newQuickJSWASMModuleFromVariant(
      newVariant(variant as unknown as QuickJSSyncVariant, options),
    );
    const internals = library as unknown as Internals;
    const mailboxAddress = internals.module._malloc(MAILBOX_LENGTH * Int32Array.BYTES_PER_ELEMENT);
    return new Machine(memoryMb, memory, library.newRuntime().newContext(), internals, mailboxAddress);
  }

  private constructor(
    memoryMb: number,
    memory: CappedMemory,
    context: QuickJSContext,
    internals: Internals,
    mailboxAddress: number,
  ) {
    this.memoryMb = memoryMb;
    this.#memory = memory;
    this.context = context;
    this.#mailboxAddress = mailboxAddress;
    context.runtime.setMaxStackSize(STACK_BYTES);
    const exchange = context.newFunction("exchange", (message: QuickJSHandle) => {
      const answer = this.#exchange(context.getString(message));
      return answer === undefined ? context.undefined : context.newString(answer);
    });
    this.#takeHooksOver(internals);
    const { ctx, memory: handles } = context as unknown as ContextInternals;
    const mailbox = internals.ffi.QTS_NewArrayBuffer(
      ctx.value,
      mailboxAddress,
      MAILBOX_LENGTH * Int32Array.BYTES_PER_ELEMENT,
    );
    const source = readFileSync(packagePath("dist", "js-guest.js"), "utf8");
    const install = context.unwrapResult(context.evalCode(`(function(){${source};return guest.install})()`, "<guest>"));
    this.#guest = context.unwrapResult(
      context.callFunction(install, context.undefined, exchange, handles.heapValueHandle(mailbox)),
    );
    this.#empty = new Snapshot(memory, mailboxAddress);
  }

  get isOutOfMemory(): boolean {
    return this.#memory.refused;
  }

  /** Memory cannot shrink, so a machine that grew is replaced rather than kept. */
  get hasGrown(): boolean {
    return this.#memory.refused || this.#memory.buffer.byteLength > BASE_MB * PAGES_PER_MB * PAGE_BYTES;
  }

  /**
   * Gives an engine that holds one program and has run none of it. `load` puts the program in and returns what that
   * threw; it is called only when `key` differs from the last run's.
   */
  reset(host: Host, key: string, load: () => QuickJSHandle | undefined): QuickJSHandle | undefined {
    this.#host = host;
    if (this.#loaded?.key === key) {
      this.#loaded.snapshot.restore();
      return undefined;
    }
    this.#loaded = undefined;
    this.#empty.restoreAndWipe();
    const thrown = load();
    if (!thrown) this.#loaded = { key, snapshot: new Snapshot(this.#memory, this.#mailboxAddress) };
    return thrown;
  }

  /** Calls the guest. Handles are never freed, since the next reset takes them all back. */
  call(method: string, ...args: (string | QuickJSHandle)[]): Outcome {
    const handles = args.map((value) => (typeof value === "string" ? this.context.newString(value) : value));
    return this.context.callFunction(this.context.getProp(this.#guest, method), this.context.undefined, handles);
  }

  #exchange(message: string | undefined): string | undefined {
    return this.#host?.exchange(this.#mailbox(), message);
  }

  /** A new view each time, since growing the memory detaches the old one. */
  #mailbox(): Int32Array {
    return new Int32Array(this.#memory.buffer, this.#mailboxAddress, MAILBOX_LENGTH);
  }

  #takeHooksOver({ module: { callbacks } }: Internals): void {
    this.context.runtime.setInterruptHandler(() => false);
    // The library's hook would swallow an exception, the only way to end a program that outlives interruptions.
    callbacks.shouldInterrupt = (): number => {
      Atomics.add(this.#mailbox(), POLLS_AT, 1);
      return Number(this.#host?.shouldStop() ?? false);
    };
    // A call with no arguments needs none of the library's handles, and a null pointer stands for `undefined`.
    const withHandles = callbacks.callFunction;
    callbacks.callFunction = (asyncify, context, self, argumentCount, ...rest): number => {
      if (argumentCount > 0) return withHandles(asyncify, context, self, argumentCount, ...rest);
      this.#exchange(undefined);
      return 0;
    };
  }
}

class CappedMemory extends WebAssembly.Memory {
  /** Stays set, even if a smaller request is granted later: the program has met a failure by then. */
  refused = false;
  #refusalsInARow = 0;

  override grow(pages: number): number {
    try {
      const before = super.grow(pages);
      this.#refusalsInARow = 0;
      return before;
    } catch (error) {
      this.refused ||= ++this.#refusalsInARow === TRIES_TO_GROW;
      throw error;
    }
  }
}
