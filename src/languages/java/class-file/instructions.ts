import { TooLargeError, u2, u4 } from "./bytes.js";

export const OP = {
  ldc: 0x12,
  ldcWide: 0x13,
  ldc2Wide: 0x14,
  loadInt: 0x15,
  loadThis: 0x2a,
  storeInt: 0x36,
  dup: 0x59,
  dupUnder: 0x5a,
  increment: 0x84,
  tableSwitch: 0xaa,
  lookupSwitch: 0xab,
  returnInt: 0xac,
  returnObject: 0xb0,
  returnVoid: 0xb1,
  getStatic: 0xb2,
  getField: 0xb4,
  putField: 0xb5,
  invokeVirtual: 0xb6,
  invokeSpecial: 0xb7,
  invokeStatic: 0xb8,
  invokeInterface: 0xb9,
  invokeDynamic: 0xba,
  new: 0xbb,
  newArray: 0xbc,
  newObjectArray: 0xbd,
  wide: 0xc4,
  newGrid: 0xc5,
  gotoWide: 0xc8,
} as const;

export interface Instruction {
  readonly offset: number;
  readonly opcode: number;
  readonly bytes: Buffer;
  /** The offsets to which it can jump; for a switch, the default first. */
  readonly targets: readonly number[];
}

/** Opcodes by the length of their instruction, from the JVM specification, chapter 6. All others take one byte. */
const LENGTHS = new Uint8Array(256).fill(1);
for (const opcode of [0x10, OP.ldc, 0xa9, OP.newArray]) LENGTHS[opcode] = 2;
for (const first of [OP.loadInt, OP.storeInt]) LENGTHS.fill(2, first, first + 5);
for (const opcode of [0x11, OP.ldcWide, OP.ldc2Wide, OP.increment, OP.new, OP.newObjectArray, 0xc0, 0xc1])
  LENGTHS[opcode] = 3;
for (const opcode of LENGTHS.keys()) if (isShortJump(opcode)) LENGTHS[opcode] = 3;
LENGTHS.fill(3, OP.getStatic, OP.invokeStatic + 1);
LENGTHS[OP.newGrid] = 4;
for (const opcode of [OP.invokeInterface, OP.invokeDynamic, OP.gotoWide, 0xc9]) LENGTHS[opcode] = 5;

const NO_TARGETS: readonly number[] = [];

export function decodeInstructions(code: Buffer): Instruction[] {
  const instructions: Instruction[] = [];
  for (let offset = 0; offset < code.length; ) {
    const opcode = code.readUInt8(offset);
    let length = LENGTHS[opcode] ?? 1;
    let targets = NO_TARGETS;
    if (opcode === OP.wide) length = code[offset + 1] === OP.increment ? 6 : 4;
    else if (isShortJump(opcode)) targets = [offset + code.readInt16BE(offset + 1)];
    else if (opcode === OP.gotoWide) targets = [offset + code.readInt32BE(offset + 1)];
    else if (isSwitch(opcode)) {
      const table = code.subarray(offset + 1 + switchPadding(offset));
      const slots = switchSlots(opcode, table);
      targets = slots.jumps.map((slot) => offset + table.readInt32BE(slot));
      length = 1 + switchPadding(offset) + slots.length;
    }
    instructions.push({ offset, opcode, bytes: code.subarray(offset, offset + length), targets });
    offset += length;
  }
  return instructions;
}

export function lengthAt({ opcode, offset, bytes }: Instruction, newOffset: number): number {
  return isSwitch(opcode) ? bytes.length - switchPadding(offset) + switchPadding(newOffset) : bytes.length;
}

/** The instruction as it must read at its new offset, once its targets have moved too. */
export function relocate(
  instruction: Instruction,
  newOffset: number,
  moved: (offset: number) => number,
): Iterable<number> {
  const { opcode, offset, bytes, targets } = instruction;
  if (targets.length === 0) return bytes;
  const jumps = targets.map((target) => moved(target) - newOffset);
  const [jump = 0] = jumps;
  if (opcode === OP.gotoWide) return [opcode, ...u4(jump)];
  if (isShortJump(opcode)) {
    if (jump < -0x8000 || jump > 0x7fff) throw new TooLargeError();
    return [opcode, ...u2(jump & 0xffff)];
  }
  const table = Buffer.from(bytes.subarray(1 + switchPadding(offset)));
  for (const [index, slot] of switchSlots(opcode, table).jumps.entries()) table.writeInt32BE(jumps[index] ?? 0, slot);
  return [opcode, ...new Uint8Array(switchPadding(newOffset)), ...table];
}

function isShortJump(opcode: number): boolean {
  return (opcode >= 0x99 && opcode <= 0xa8) || opcode === 0xc6 || opcode === 0xc7;
}

function isSwitch(opcode: number): boolean {
  return opcode === OP.tableSwitch || opcode === OP.lookupSwitch;
}

/** A switch's table starts at a multiple of four. */
function switchPadding(offset: number): number {
  return 3 - (offset % 4);
}

function switchSlots(opcode: number, table: Buffer): { jumps: number[]; length: number } {
  const isDense = opcode === OP.tableSwitch;
  const count = isDense ? table.readInt32BE(8) - table.readInt32BE(4) + 1 : table.readInt32BE(4);
  const length = isDense ? 12 + 4 * count : 8 + 8 * count;
  if (count < 0 || length > table.length) throw new RangeError("A switch is longer than its method");
  return { jumps: [0, ...Array.from({ length: count }, (_, index) => 12 + (isDense ? 4 : 8) * index)], length };
}
