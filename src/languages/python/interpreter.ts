import type { Value } from "../../maze-api/api.js";
import { importTable, type Process } from "./import-table.js";
import { Memory } from "./memory.js";
import { type Regions, restoreSnapshot, type Snapshot } from "./snapshot.js";

const FUNCTIONS = [
  ...["__wasm_call_ctors", "emscripten_stack_init", "emscripten_get_sbrk_ptr", "malloc", "free"],
  ...["Py_InitializeEx", "PyThreadState_Get", "PyImport_ImportModule", "PyCFunction_NewEx", "PySys_SetObject"],
  ...[
    "PyObject_GetAttrString",
    "PyObject_CallOneArg",
    "PyObject_Repr",
    "PyType_IsSubtype",
    "PyErr_Clear",
    "PyErr_Print",
  ],
  ...["PyBool_FromLong", "PyLong_FromLong", "PyFloat_AsDouble", "PyUnicode_FromStringAndSize", "PyUnicode_AsUTF8"],
] as const;
const GLOBALS = [
  ...["__stack_pointer", "__stack_low", "__stack_high", "_PyRuntime", "_PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET"],
  ...[
    "PyImport_Inittab",
    "PyBool_Type",
    "PyLong_Type",
    "PyFloat_Type",
    "PyUnicode_Type",
    "_Py_NoneStruct",
    "_ZTSSt9exception",
  ],
] as const;

/** The build drops every other export, and adds the two counters. */
export const EXPORT_NAMES: readonly string[] = [...FUNCTIONS, ...GLOBALS, "memory", "__indirect_function_table"];

type Exports = Record<(typeof FUNCTIONS)[number], (...args: number[]) => number> &
  Record<(typeof GLOBALS)[number] | "bytecodes" | "work", { value: number }> & {
    memory: WebAssembly.Memory;
    __indirect_function_table: WebAssembly.Table;
  };

export interface Modules {
  readonly cpython: WebAssembly.Module;
  readonly bridge: WebAssembly.Module;
}

/** All that CPython can reach outside itself. */
export interface Host extends Process {
  /** Answers the guest's `send`. A program can call that too, so none of it is trusted. */
  hear(message: readonly Value[]): Value | undefined;
}

const TYPE_OF_OBJECT_AT = 4;
const encoder = new TextEncoder();

/** One instance of CPython, with none of Pyodide's JavaScript. */
export class Interpreter {
  readonly exports: Exports;
  readonly memory: Memory;
  /** Where the bridge's two functions are in the table. */
  readonly slots: { readonly send: number; readonly trampoline: number };
  readonly arities: Uint8Array;
  #host: Host | undefined;

  constructor({ cpython, bridge }: Modules) {
    const imports = importTable(cpython, () => ({ memory: this.memory, process: this.#connected() }));
    this.exports = new WebAssembly.Instance(cpython, imports).exports as unknown as Exports;
    this.memory = new Memory(this.exports.memory);
    const table = this.exports.__indirect_function_table;
    const send = (_self: number, args: number, count: number): number => this.#send(args, count);
    const own = new WebAssembly.Instance(bridge, { cpython: { table }, host: { send } }).exports;
    this.slots = { send: table.grow(1, own.send), trampoline: table.grow(1, own.trampoline) };
    this.arities = new Uint8Array((own.arities as WebAssembly.Memory).buffer);
  }

  connect(host: Host): void {
    this.#host = host;
  }

  /** Calls a function of the guest with one text, and gives nothing if it raised an exception. */
  call(guestFunction: number, argument: string): Value | undefined {
    const result = this.exports.PyObject_CallOneArg(guestFunction, this.#toPython(argument));
    return result === 0 ? undefined : this.#fromPython(result);
  }

  /** The address of a new copy of a text, as C has them. */
  cText(text: string): number {
    const at = this.exports.malloc(3 * text.length + 1);
    this.memory.setText(at, text);
    return at;
  }

  get regions(): Regions {
    const python = this.exports;
    return {
      // The constants come first, and this name from the last library to be linked is among the last of them.
      constantsEnd: python._ZTSSt9exception.value,
      stackStart: python.__stack_low.value,
      heapStart: python.__stack_high.value,
      heapEnd: this.memory.word(python.emscripten_get_sbrk_ptr()),
    };
  }

  restore(snapshot: Snapshot): void {
    restoreSnapshot(this.memory, snapshot);
    // A run is cut off by an exception of the host's, wherever it stands.
    this.exports.__stack_pointer.value = this.exports.__stack_high.value;
    this.exports.emscripten_stack_init();
  }

  #connected(): Host {
    if (!this.#host) throw new Error("Python was run with no host");
    return this.#host;
  }

  #send(args: number, count: number): number {
    const message: Value[] = [];
    for (let index = 0; index < count; index++) message.push(this.#fromPython(this.memory.word(args + 4 * index)));
    return this.#toPython(this.#connected().hear(message));
  }

  /** Any other object becomes the text that Python shows for it. */
  #fromPython(object: number): Value {
    const python = this.exports;
    const type = this.memory.word(object + TYPE_OF_OBJECT_AT);
    const is = (wanted: { value: number }): boolean => python.PyType_IsSubtype(type, wanted.value) === 1;
    if (is(python.PyLong_Type) || is(python.PyFloat_Type)) {
      const number = python.PyFloat_AsDouble(object);
      if (number === -1) python.PyErr_Clear();
      return type === python.PyBool_Type.value ? number === 1 : number;
    }
    const text = is(python.PyUnicode_Type) ? object : python.PyObject_Repr(object);
    const at = text && python.PyUnicode_AsUTF8(text);
    if (at === 0) python.PyErr_Clear();
    return at === 0 ? "?" : this.memory.text(at);
  }

  #toPython(value: Value | undefined): number {
    const python = this.exports;
    if (value === undefined) return python._Py_NoneStruct.value;
    if (typeof value === "boolean") return python.PyBool_FromLong(Number(value));
    if (typeof value === "number") return python.PyLong_FromLong(value);
    const encoded = encoder.encode(value);
    const at = python.malloc(encoded.length + 1);
    this.memory.bytes.set(encoded, at);
    const text = python.PyUnicode_FromStringAndSize(at, encoded.length);
    python.free(at);
    return text;
  }
}
