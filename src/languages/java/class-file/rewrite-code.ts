import { join, list, Reader, TooLargeError, u2, u4 } from "./bytes.js";
import { type Attribute, readAttributes, writeAttributes } from "./class-file.js";
import type { ConstantPool } from "./constant-pool.js";
import { decodeInstructions, type Instruction, lengthAt, relocate } from "./instructions.js";
import { moveStackMap } from "./stack-map.js";

/** What to do at one instruction. None of it may jump, and together it must leave the stack as the instruction would. */
export interface Edit {
  readonly before?: readonly number[];
  readonly instead?: readonly number[];
}

export interface Editor {
  /** Whether a stack trace is to give this method a line. */
  readonly keepsLines: boolean;
  /** Runs once on entry; a loop back to the first instruction skips it. */
  prologue(line: number): readonly number[];
  edit(instruction: Instruction, lineAt: (offset: number) => number, firstSpareLocal: number): Edit | undefined;
}

/** No edit holds more than this many extra words on the stack. */
const EXTRA_STACK = 2;
/** Nor does one use more spare local variables than this. */
const EXTRA_LOCALS = 8;
const MAX_CODE_BYTES = 0xffff;

/** Applies edits to a method's Code attribute, and shifts every offset that points into it. */
export function rewriteCode(attribute: Buffer, pool: ConstantPool, editor: Editor): Buffer {
  const reader = new Reader(attribute);
  const [maxStack, maxLocals] = [reader.u2(), reader.u2()];
  const code = reader.take(reader.u4());
  const handlers = reader.list(() => ({ offsets: [reader.u2(), reader.u2(), reader.u2()], type: reader.u2() }));
  const attributes = readAttributes(reader, pool);
  const lineAt = lineFinder(attributes, code.length);

  const prologue = editor.prologue(lineAt(0));
  // A jump to an instruction must also run what was put before it, but a frame that names a `new` means the `new` itself.
  const labels = new Int32Array(code.length + 1);
  const places = new Int32Array(code.length + 1);
  let length = prologue.length;
  const edited = decodeInstructions(code).map((instruction) => {
    const { before = [], instead } = editor.edit(instruction, lineAt, maxLocals) ?? {};
    labels[instruction.offset] = length;
    length += before.length;
    places[instruction.offset] = length;
    length += instead?.length ?? lengthAt(instruction, length);
    return { instruction, before, instead };
  });
  labels[code.length] = length;
  if (length > MAX_CODE_BYTES) throw new TooLargeError();
  const label = (offset: number): number => labels[offset] ?? length;
  const place = (offset: number): number => places[offset] ?? length;

  const newCode = [...prologue];
  for (const { instruction, before, instead } of edited) {
    for (const byte of before) newCode.push(byte);
    for (const byte of instead ?? relocate(instruction, place(instruction.offset), label)) newCode.push(byte);
  }
  return join([
    [...u2(maxStack + EXTRA_STACK), ...u2(maxLocals + EXTRA_LOCALS), ...u4(length)],
    newCode,
    list(handlers, ({ offsets, type }) => [...offsets.flatMap((offset) => u2(label(offset))), ...u2(type)]),
    writeAttributes(
      attributes
        .filter(({ name }) => editor.keepsLines || name !== "LineNumberTable")
        .flatMap((own) => moveAttribute(own, label, place)),
      pool,
    ),
  ]);
}

type Move = (offset: number) => number;

/** Attributes that the JVM does not need, such as type annotations, are dropped rather than moved. */
function moveAttribute({ name, bytes }: Attribute, label: Move, place: Move): Attribute[] {
  if (name === "StackMapTable") return [{ name, bytes: moveStackMap(bytes, label, place) }];
  const reader = new Reader(bytes);
  const moveEach = (moveOne: () => number[]): Attribute[] => [
    { name, bytes: list(reader.list(moveOne), (row) => row) },
  ];
  if (name === "LineNumberTable") return moveEach(() => [...u2(label(reader.u2())), ...u2(reader.u2())]);
  // The JVM reads the names of variables from here, to say which one was null.
  if (name !== "LocalVariableTable") return [];
  return moveEach(() => {
    const [start, span] = [reader.u2(), reader.u2()];
    return [...u2(label(start)), ...u2(label(start + span) - label(start)), ...reader.take(6)];
  });
}

function lineFinder(attributes: readonly Attribute[], codeLength: number): (offset: number) => number {
  const lines = new Uint16Array(codeLength);
  for (const { name, bytes } of attributes) {
    if (name !== "LineNumberTable") continue;
    const reader = new Reader(bytes);
    for (const [start, line] of reader.list(() => [reader.u2(), reader.u2()] as const)) lines[start] = line;
  }
  for (let offset = 1; offset < codeLength; offset++) lines[offset] ||= lines[offset - 1] ?? 0;
  return (offset: number): number => lines[offset] ?? 0;
}
