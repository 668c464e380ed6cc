// Adds two counters to CPython's WebAssembly: one for the bytecodes that it carries out, and one for the work inside
// its C functions. A library reads the module, and the counts are spliced in. As text it would be over 100 MB,
// which is why this does not go the way of count-library-work.mjs.
import wasmparser from "wasmparser";
import { BYTES_PER_UNIT_SHIFT, UNITS_PER_CALL, unitsPerTurn } from "./work-rates.mjs";

const {
  BinaryReader,
  BinaryReaderState: State,
  bytesToString,
  ExternalKind,
  OperatorCode: Op,
  SectionCode,
} = wasmparser;

/** An import with no arguments that CPython can spare, since adding one would renumber every function. */
const POLL = "emscripten_debugger";
const INTERPRETER = "_PyEval_EvalFrameDefault";
const OPCODES = 256;
const NO_RESULT = 0x40;
const MUTABLE_INTEGER = [0x7f, 1, Op.i32_const, 0, Op.end];

/**
 * The module calls its poll when its exported `bytecodes` or `work` is below zero. It keeps only the `wanted` exports,
 * as thousands make it slow to start. `bare` has no data either, and is for starting from a saved memory.
 */
export function countPythonWork(binary, wanted) {
  const module = read(binary);
  const [bytecodes, work, spare] = [0, 1, 2].map((index) => module.globals + module.ownGlobals + index);
  const exported = module.exports.filter(({ name }) => wanted.includes(name));
  const dispatches = module.bodies.flatMap(({ marks }) => marks.filter(({ kind }) => kind === "bytecode"));
  if (exported.length !== wanted.length || dispatches.length !== 1 || module.poll === undefined)
    throw new Error("This build of CPython is not the one that the counters were written for");

  const get = (global) => [Op.global_get, ...leb(global)];
  const set = (global) => [Op.global_set, ...leb(global)];
  const subtract = (counter, units) => [...get(counter), ...units, Op.i32_sub, ...set(counter)];
  const spend = (counter, units) => [
    ...subtract(counter, units),
    ...[...get(counter), Op.i32_const, 0, Op.i32_lt_s, Op.if, NO_RESULT, Op.call, ...leb(module.poll), Op.end],
  ];
  const bySize = [
    ...set(spare),
    ...spend(work, [...get(spare), Op.i32_const, BYTES_PER_UNIT_SHIFT, Op.i32_shr_u]),
    ...get(spare),
  ];
  const counts = {
    bytecode: () => spend(bytecodes, [Op.i32_const, 1]),
    // Work that never ends has a loop in it, so a call need not poll.
    call: () => subtract(work, [Op.i32_const, UNITS_PER_CALL]),
    loop: ({ first, last }) => spend(work, [Op.i32_const, unitsPerTurn(last - first)]),
    copy: () => bySize,
  };
  const counted = ({ start, end, marks }) => [
    ...marks.flatMap((mark, index) => [
      binary.subarray(marks[index - 1]?.at ?? start, mark.at),
      counts[mark.kind](mark),
    ]),
    binary.subarray(marks.at(-1).at, end),
  ];
  const counters = Object.entries({ bytecodes, work }).map(([name, index]) => ({
    name,
    index,
    kind: ExternalKind.Global,
  }));
  const changed = {
    [SectionCode.Global]: ({ start, end }) => [
      leb(module.ownGlobals + 3),
      binary.subarray(afterNumber(binary, start), end),
      [...MUTABLE_INTEGER, ...MUTABLE_INTEGER, ...MUTABLE_INTEGER],
    ],
    [SectionCode.Export]: () =>
      list(
        [...exported, ...counters].map(({ name, kind, index }) => [...sized([Buffer.from(name)]), kind, ...leb(index)]),
      ),
    [SectionCode.Code]: () => list(module.bodies.map((body) => sized(counted(body)))),
  };
  const sections = module.sections.map((section) => {
    const content = changed[section.id]?.(section) ?? [binary.subarray(section.start, section.end)];
    return { id: section.id, bytes: joined([[section.id], sized(content)]) };
  });
  const moduleOf = (chosen) => joined([binary.subarray(0, 8), ...chosen.map(({ bytes }) => bytes)]);
  const isData = ({ id }) => id === SectionCode.Data || id === SectionCode.DataCount;
  return { whole: moduleOf(sections), bare: moduleOf(sections.filter((section) => !isData(section))) };
}

/** Where each section and function lies, with a mark wherever a count goes. */
function read(binary) {
  const reader = new BinaryReader();
  reader.setData(new Uint8Array(binary).buffer, 0, binary.length);
  const module = { sections: [], exports: [], bodies: [], globals: 0, ownGlobals: 0 };
  let functions = 0;
  for (let before = 0; reader.read() && reader.state !== State.END_WASM; before = reader.position) {
    const { state, result, position } = reader;
    const section = module.sections.at(-1);
    if (state === State.ERROR) throw reader.error;
    if (state === State.BEGIN_SECTION) module.sections.push({ id: result.id, start: afterNumber(binary, before + 1) });
    if (state === State.END_SECTION) section.end = position;
    if (state === State.EXPORT_SECTION_ENTRY) module.exports.push({ ...result, name: bytesToString(result.field) });
    if (state === State.BEGIN_GLOBAL_SECTION_ENTRY) module.ownGlobals++;
    if (state === State.IMPORT_SECTION_ENTRY) {
      if (bytesToString(result.field) === POLL) module.poll = functions;
      functions += Number(result.kind === ExternalKind.Function);
      module.globals += Number(result.kind === ExternalKind.Global);
    }
    if (state === State.BEGIN_FUNCTION_BODY) {
      // The first comes after the number of functions, and each after its own size.
      const start = afterNumber(binary, module.bodies.length === 0 ? afterNumber(binary, section.start) : before);
      module.interpreter ??= module.exports.find(({ name }) => name === INTERPRETER).index;
      const marks = readMarks(reader, functions++ === module.interpreter);
      module.bodies.push({ start, marks, end: reader.position });
    }
  }
  return module;
}

/** Reads one function to its end. The interpreter's own loops only go from one bytecode to the next, so they are no work. */
function readMarks(reader, isInterpreter) {
  const marks = [{ kind: "call", at: reader.position }];
  const blocks = [];
  for (let before = reader.position, count = 0; reader.read() && reader.state === State.CODE_OPERATOR; count++) {
    const { code, brTable } = reader.result;
    if (isInterpreter) {
      if (code === Op.br_table && brTable.length >= OPCODES) marks.push({ kind: "bytecode", at: before });
    } else if (code === Op.memory_copy || code === Op.memory_fill) marks.push({ kind: "copy", at: before });
    else if (code === Op.loop) {
      marks.push({ kind: "loop", at: reader.position, first: count });
      blocks.push(marks.at(-1));
    } else if (code === Op.block || code === Op.if || code === Op.try) blocks.push({});
    else if (code === Op.end || code === Op.delegate) Object.assign(blocks.pop() ?? {}, { last: count });
    before = reader.position;
  }
  return marks;
}

function afterNumber(binary, at) {
  return binary[at] < 128 ? at + 1 : afterNumber(binary, at + 1);
}

function leb(number) {
  return number < 128 ? [number] : [(number & 127) | 128, ...leb(number >>> 7)];
}

function joined(parts) {
  return Buffer.concat(parts.map((part) => (Array.isArray(part) ? Buffer.from(part) : part)));
}

function sized(parts) {
  const whole = joined(parts);
  return joined([leb(whole.length), whole]);
}

function list(items) {
  return [leb(items.length), ...items];
}
