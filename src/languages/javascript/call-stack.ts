// Reads QuickJS's stack out of its memory. Asking the engine for a stack trace would burn the program's fuel, use its
// memory, and take longer the deeper the recursion. The offsets are those of the pinned build.
import { MAX_STACK_SITES, packSite } from "../../sandbox/protocol.js";

const RUNTIME = { names: 56, topFrame: 148 } as const;
const FRAME = { caller: 0, function: 8, nextInstruction: 28 } as const;
const OBJECT = { classId: 6, code: 32 } as const;
const CODE = { instructions: 20, fileName: 68, lineTableBytes: 76, lineTable: 80 } as const;
const TEXT = { length: 4, characters: 16 } as const;
/** Plain, generator, async and async generator functions. Built-in ones have other classes, and no lines. */
const CLASSES_WITH_CODE = [13, 16, 54, 58];
/** How `for of` and `for await` ask for the next value: the bytes before the next instruction, and those up to the jump back. */
const LOOP_ENDS = [
  { before: [126, 0], after: [] },
  { before: [127], after: [137, 129] },
] as const;
const JUMP = { short: 232, long: 104 } as const;
/** The instructor's code and built-in functions may lie between the student's frames, and may recurse too. */
const MAX_FRAMES = 64;

/** The packed sites at which the student's innermost functions stand, innermost first, or none if there is no caller. */
export function readCallStack(memory: DataView, runtime: number): number[] {
  const word = (address: number): number => memory.getUint32(address, true);
  const frames: number[] = [];
  let frame = word(runtime + RUNTIME.topFrame);
  const codeOf = (at: number): number => word(word(at + FRAME.function) + OBJECT.code);
  const fileOf = (at: number): number | undefined =>
    moduleOf(memory, word(word(runtime + RUNTIME.names) + 4 * word(codeOf(at) + CODE.fileName)));
  for (let count = 0; frame !== 0 && count < MAX_FRAMES && frames.length < MAX_STACK_SITES; count++) {
    const classId = memory.getUint16(word(frame + FRAME.function) + OBJECT.classId, true);
    if (CLASSES_WITH_CODE.includes(classId) && fileOf(frame) !== undefined) frames.push(frame);
    frame = word(frame + FRAME.caller);
  }
  // Finding a line is the slow part.
  if (frames.length < 2) return [];
  return frames.map((at) => {
    const code = codeOf(at);
    const offset = placeToName(memory, word(at + FRAME.nextInstruction)) - word(code + CODE.instructions);
    return packSite(
      fileOf(at) ?? 0,
      lineOf(memory, word(code + CODE.lineTable), word(code + CODE.lineTableBytes), offset),
    );
  });
}

/** A loop calls a generator from its end, which has the last line of its body. The line to name is that of its head. */
function placeToName(memory: DataView, next: number): number {
  for (const { before, after } of LOOP_ENDS) {
    if (![...before, ...after].every((byte, index) => memory.getUint8(next - before.length + index) === byte)) continue;
    const distanceAt = next + after.length + 1;
    const jump = memory.getUint8(distanceAt - 1);
    if (jump === JUMP.short) return distanceAt + memory.getInt8(distanceAt);
    if (jump === JUMP.long) return distanceAt + memory.getInt32(distanceAt, true);
  }
  return next - 1;
}

/** A student's module is named with this and its index. */
export const STUDENT_MODULE = "student:";

function moduleOf(memory: DataView, name: number): number | undefined {
  const length = memory.getUint8(name + TEXT.length);
  let fileIndex = 0;
  for (let index = 0; index < length; index++) {
    const character = memory.getUint8(name + TEXT.characters + index);
    if (index >= STUDENT_MODULE.length) fileIndex = 10 * fileIndex + Number(String.fromCharCode(character));
    else if (character !== STUDENT_MODULE.charCodeAt(index)) return undefined;
  }
  return length > STUDENT_MODULE.length ? fileIndex : undefined;
}

/**
 * The table starts with the function's own line and column. Each entry then says how far the offset, the line and the
 * column move on. Small steps of the first two share a byte, and larger ones follow a zero.
 */
function lineOf(memory: DataView, table: number, tableBytes: number, wantedOffset: number): number {
  let at = table;
  const nextNumber = (): number => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = memory.getUint8(at++);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  };
  let line = nextNumber() + 1;
  nextNumber();
  for (let offset = 0; at < table + tableBytes; nextNumber()) {
    const both = memory.getUint8(at++) - 1;
    offset += both < 0 ? nextNumber() : Math.floor(both / 5);
    if (offset > wantedOffset) break;
    line += both < 0 ? withSign(nextNumber()) : (both % 5) - 1;
  }
  return line;
}

/** The sign is kept in the lowest bit. */
function withSign(value: number): number {
  return (value >>> 1) ^ -(value & 1);
}
