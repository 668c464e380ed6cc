import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import { cached } from "../../text/maps.js";
import { platform } from "../platform.js";
import { readCallStack } from "./call-stack.js";
import type { LibraryName } from "./guest/libraries.js";
import { MAILBOX_LENGTH, POLLS_AT } from "./guest/setup.js";
import { CappedMemory, WorkCounter } from "./meters.js";
import { Snapshot } from "./snapshot.js";

/** What the engine was built to start with: its data, its stack and a first heap. */
const BASE_MB = 16;
/** More than this overruns the stack that the engine was built with. */
const MAX_STACK_BYTES = 4 * 2 ** 20;
const MAILBOX_BYTES = MAILBOX_LENGTH * Int32Array.BYTES_PER_ELEMENT;

export interface Host {
  /** Hears the calls in the mailbox and then the message, if there is one, whose answer it returns. */
  exchange(mailbox: Int32Array, message: string | undefined): string | undefined;
  /** Throwing from here abandons the run, and the machine with it. */
  shouldStop(): boolean;
  /** Hears of work inside the engine's own functions, even in the middle of one. It may throw in the same way. */
  workDone(units: number): void;
}

type CallResult = ReturnType<QuickJSContext["evalCode"]>;

/** What we use of the library below its public face, which is why its version is pinned. */
interface Internals {
  readonly module: {
    _malloc(bytes: number): number;
    readonly callbacks: {
      shouldInterrupt(): number;
      callFunction(
        asyncify: unknown,
        context: number,
        self: number,
        argumentCount: number,
        argumentsAt: number,
      ): number;
    };
  };
  readonly ffi: {
    QTS_NewArrayBuffer(context: number, address: number, bytes: number): number;
    QTS_ArgvGetJSValueConstPointer(argumentsAt: number, index: number): number;
  };
}

interface ContextInternals {
  readonly rt: { readonly value: number };
  readonly ctx: { readonly value: number };
  readonly memory: { heapValueHandle(pointer: number): QuickJSHandle };
}

interface Views {
  readonly all: DataView;
  readonly mailbox: Int32Array;
}

/** What every machine with one limit on memory has in common, since each is built in exactly the same way. */
interface Bases {
  /** Where the guest's own object lies. */
  readonly guestAddress: number;
  /** Engines with no program, by the names of the libraries that each has. */
  readonly snapshots: Map<string, Snapshot>;
}

let engine: WebAssembly.Module | undefined;
/** An endless loop costs its machine on each maze, and loading the guest again would take longer than the loop. */
const basesByMemoryMb = new Map<number, Bases>();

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
  readonly #work: WorkCounter;
  readonly #baseSnapshots: Map<string, Snapshot>;
  #loaded:
    | { readonly key: string; readonly libraries: readonly LibraryName[]; readonly snapshot: Snapshot }
    | undefined;
  #baseBytes = BASE_MB * 2 ** 20;
  #host: Host | undefined;
  #views: Views | undefined;

  static async start(memoryMb: number): Promise<Machine> {
    engine ??= new WebAssembly.Module(platform.read("quickjs.wasm"));
    // QuickJS's own memory limit does not hold in this build. A maximum on the memory itself does.
    const memory = new CappedMemory(BASE_MB, BASE_MB + memoryMb);
    const work = new WorkCounter();
    const compiled = engine;
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): WebAssembly.Exports => {
      const host = { workDone: (): void => work.report() };
      const instance = new WebAssembly.Instance(compiled, { ...imports, host });
      work.left = instance.exports.work as WebAssembly.Global;
      done(instance);
      return instance.exports;
    };
    const options = { wasmMemory: memory, emscriptenModule: { instantiateWasm } };
    // The package's typings describe its CommonJS build, where the variant lies one level deeper.
    const library = await newQuickJSWASMModuleFromVariant(
      newVariant(variant as unknown as QuickJSSyncVariant, options),
    );
    const internals = library as unknown as Internals;
    const mailboxAddress = internals.module._malloc(MAILBOX_BYTES + Int32Array.BYTES_PER_ELEMENT);
    return new Machine(memoryMb, memory, work, library.newRuntime().newContext(), internals, mailboxAddress);
  }

  private constructor(
    memoryMb: number,
    memory: CappedMemory,
    work: WorkCounter,
    context: QuickJSContext,
    internals: Internals,
    mailboxAddress: number,
  ) {
    this.memoryMb = memoryMb;
    this.#memory = memory;
    this.#work = work;
    work.listener = (units: number): void => this.#host?.workDone(units);
    this.context = context;
    this.#mailboxAddress = mailboxAddress;
    context.runtime.setMaxStackSize(MAX_STACK_BYTES);
    // Its calls go to the hook below.
    const exchange = context.newFunction("exchange", () => undefined);
    this.#takeHooksOver(internals);
    const { ctx, memory: handles } = context as unknown as ContextInternals;
    const share = (address: number, bytes: number): QuickJSHandle =>
      handles.heapValueHandle(internals.ffi.QTS_NewArrayBuffer(ctx.value, address, bytes));
    const shared = [
      share(mailboxAddress, MAILBOX_BYTES),
      share(mailboxAddress + MAILBOX_BYTES, Int32Array.BYTES_PER_ELEMENT),
    ];
    const bases = cached(basesByMemoryMb, memoryMb, (): Bases => {
      const install = this.#evaluate("guest", (source) => `(function(){${source};return guest.install})()`);
      const guest = context.unwrapResult(context.callFunction(install, context.undefined, exchange, ...shared));
      return { guestAddress: guest.value, snapshots: new Map([["", new Snapshot(memory, mailboxAddress)]]) };
    });
    this.#guest = handles.heapValueHandle(bases.guestAddress);
    this.#baseSnapshots = bases.snapshots;
  }

  /** Its one number is the site of the last loop that turned. */
  get lastLoop(): Int32Array {
    return new Int32Array(this.#memory.buffer, this.#mailboxAddress + MAILBOX_BYTES, 1);
  }

  /** Where the student's innermost functions stand, while the guest waits for the host. */
  get callStack(): number[] {
    return readCallStack(this.#currentViews().all, (this.context as unknown as ContextInternals).rt.value);
  }

  /** The program asked for no more than its limit, and this machine did not have it. */
  get isHostShort(): boolean {
    return this.#memory.isHostShort;
  }

  get isOutOfMemory(): boolean {
    return this.#memory.refused;
  }

  /** Memory cannot shrink, so a machine that a program made grow is replaced rather than kept. */
  get hasGrown(): boolean {
    return this.#memory.refused || this.#memory.buffer.byteLength > this.#baseBytes;
  }

  /** Those that the last run of this program had, and that the next is likely to need. */
  librariesOf(key: string): readonly LibraryName[] {
    return this.#loaded?.key === key ? this.#loaded.libraries : [];
  }

  /**
   * Gives an engine that holds one program and has run none of it. `load` puts the program in and returns what that
   * threw; it is called only when `key` or `libraries` differ from the last run's.
   */
  reset(
    key: string,
    libraries: readonly LibraryName[],
    load: () => QuickJSHandle | undefined,
  ): QuickJSHandle | undefined {
    this.#host = undefined;
    if (this.#loaded?.key === key && this.#loaded.libraries === libraries) {
      this.#loaded.snapshot.restore(this.#memory);
      return undefined;
    }
    const outdated = this.#loaded?.snapshot;
    this.#loaded = undefined;
    this.#restoreBase(libraries.toSorted());
    const thrown = load();
    if (!thrown)
      this.#loaded = { key, libraries, snapshot: new Snapshot(this.#memory, this.#mailboxAddress, outdated) };
    return thrown;
  }

  /** From here on the host hears of all that the engine does. Loading is free, since a run from a snapshot skips it. */
  connect(host: Host): void {
    this.#host = host;
    this.#work.refill();
  }

  /** Calls the guest. Handles are never freed, since the next reset takes them all back. */
  call(method: string, ...args: (string | QuickJSHandle)[]): CallResult {
    const handles = args.map((value) => (typeof value === "string" ? this.context.newString(value) : value));
    return this.context.callFunction(this.context.getProp(this.#guest, method), this.context.undefined, handles);
  }

  #restoreBase(libraries: readonly LibraryName[]): void {
    const known = this.#baseSnapshots.get(libraries.join());
    // A large library has made another machine's memory grow, which only the engine itself can do to this one.
    const base = known?.fits(this.#memory) ? known : undefined;
    base?.restoreAndWipe(this.#memory);
    const last = libraries.at(-1);
    if (base || !last) return;
    this.#restoreBase(libraries.slice(0, -1));
    const load = this.#evaluate(last, (source) => `(function(){${source};return guest})`);
    this.context.unwrapResult(this.call("addLibrary", last, load));
    // A promise that the library has left waiting would otherwise burn the program's fuel.
    this.context.runtime.executePendingJobs();
    this.#baseBytes = this.#memory.buffer.byteLength;
    this.#baseSnapshots.set(libraries.join(), new Snapshot(this.#memory, this.#mailboxAddress));
  }

  #evaluate(bundle: string, wrap: (source: string) => string): QuickJSHandle {
    const source = new TextDecoder().decode(platform.read(`js-${bundle}.js`));
    return this.context.unwrapResult(this.context.evalCode(wrap(source), `<${bundle}>`, { type: "global" }));
  }

  #exchange(message: string | undefined): string | undefined {
    return this.#host?.exchange(this.mailbox(), message);
  }

  mailbox(): Int32Array {
    return this.#currentViews().mailbox;
  }

  /** Growing the memory detaches the old views, which are then empty. */
  #currentViews(): Views {
    if (this.#views?.mailbox.length) return this.#views;
    const { buffer } = this.#memory;
    this.#views = { all: new DataView(buffer), mailbox: new Int32Array(buffer, this.#mailboxAddress, MAILBOX_LENGTH) };
    return this.#views;
  }

  #takeHooksOver({ module: { callbacks }, ffi }: Internals): void {
    this.context.runtime.setInterruptHandler(() => false);
    // The library's hook would swallow an exception, the only way to end a program that outlives interruptions.
    callbacks.shouldInterrupt = (): number => {
      Atomics.add(this.mailbox(), POLLS_AT, 1);
      return Number(this.#host?.shouldStop() ?? false);
    };
    // The library would catch an overflow of the thread's stack here, and hand it to the program as its own error.
    const { memory: handles } = this.context as unknown as ContextInternals;
    callbacks.callFunction = (_asyncify, _context, _self, argumentCount, argumentsAt): number => {
      const given = argumentCount > 0 && handles.heapValueHandle(ffi.QTS_ArgvGetJSValueConstPointer(argumentsAt, 0));
      const answer = this.#exchange(given ? this.context.getString(given) : undefined);
      // The engine frees the answer, and takes a null pointer for `undefined`.
      return answer === undefined ? 0 : this.context.newString(answer).value;
    };
  }
}
