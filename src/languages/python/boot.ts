// Runs once, in the build. Starting CPython and importing the usual modules takes seconds, so its memory is saved.
import type { SourceFile } from "../../sandbox/program.js";
import { LIBRARY_FOLDER, libraryTree, PROGRAM_FOLDER, treeOf } from "./file-system.js";
import type { FrameLayout } from "./frames.js";
import { Interpreter, type Modules } from "./interpreter.js";
import { Preparation } from "./preparation.js";
import { type Snapshot, takeSnapshot } from "./snapshot.js";

export { EXPORT_NAMES } from "./interpreter.js";

/** CPython as it stands before any program. */
export interface Booted extends Snapshot {
  /** The addresses of the guest's two functions. */
  readonly guest: { readonly load: number; readonly run: number };
  readonly frames: FrameLayout;
  /** For the bridge. */
  readonly arities: readonly number[];
}

/** These can read and write raw memory, or exist to test CPython. */
const REMOVED_MODULES = /^(_ctypes|mmap|_remote_debugging|_sqlite3|faulthandler|_(xx)?test.*|xxsub.*)$/;
const GUEST_PACKAGE = "_mazegrade";
const METH_FASTCALL = 0x80;
/** Indexes into `_Py_DebugOffsets` of CPython 3.14, whose fields have 64 bits each. */
const DEBUG_FIELDS = { version: 1, innermost: 26, previous: 32, code: 33, instruction: 34, bytecode: 48 };

export function boot(modules: Modules, zip: Uint8Array, guestFiles: readonly SourceFile[]): Booted {
  const interpreter = new Interpreter(modules);
  const { exports: python, memory, slots } = interpreter;
  const library = new Map([...libraryTree(zip), ...treeOf(`${LIBRARY_FOLDER}/${GUEST_PACKAGE}`, guestFiles)]);
  const code = { library: () => library, program: treeOf(PROGRAM_FOLDER, []), ownFolder: PROGRAM_FOLDER };
  const host = new Preparation(interpreter, code, () => undefined);
  const table = python.__indirect_function_table;
  const arities = Array.from({ length: table.length }, (_, index): number => table.get(index)?.length ?? 0);
  interpreter.arities.set(arities);

  // CPython's `main` would hand over to Pyodide's JavaScript.
  python.__wasm_call_ctors();
  removeModules(interpreter);
  const runtime = python._PyRuntime.value;
  const trampolineAt = runtime + memory.word(python._PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET.value);
  memory.setWords(trampolineAt, slots.trampoline);
  python.Py_InitializeEx(0);
  const definition = python.malloc(16);
  memory.setWords(definition, interpreter.cText("send"), slots.send, METH_FASTCALL, 0);
  python.PySys_SetObject(interpreter.cText("_send"), python.PyCFunction_NewEx(definition, 0, 0));
  const main = python.PyImport_ImportModule(interpreter.cText(`${GUEST_PACKAGE}.main`)) || host.fail();
  const guestFunction = (name: string): number => python.PyObject_GetAttrString(main, interpreter.cText(name));
  const guest = { load: guestFunction("load"), run: guestFunction("run") };

  const field = (name: keyof typeof DEBUG_FIELDS): number => memory.word(runtime + 8 * DEBUG_FIELDS[name]);
  if (field("version") >>> 16 !== 0x030e) throw new Error("The layout of frames is known only for CPython 3.14");
  const frames = {
    innermostAt: python.PyThreadState_Get() + field("innermost"),
    previousAt: field("previous"),
    codeAt: field("code"),
    instructionAt: field("instruction"),
    bytecodeAt: field("bytecode"),
  };
  return { ...takeSnapshot(memory, () => interpreter.regions, python.malloc), guest, frames, arities };
}

/** They are taken out of CPython's own table, so that no trick with imports can find them. */
function removeModules({ exports: python, memory }: Interpreter): void {
  const start = memory.word(python.PyImport_Inittab.value);
  const kept: number[] = [];
  for (let at = start; memory.word(at) !== 0; at += 8) {
    if (!REMOVED_MODULES.test(memory.text(memory.word(at)))) kept.push(memory.word(at), memory.word(at + 4));
  }
  memory.setWords(start, ...kept, 0, 0);
}
