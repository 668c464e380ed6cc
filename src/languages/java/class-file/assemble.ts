import { join, u2, u4 } from "./bytes.js";
import type { Attribute } from "./class-file.js";
import { type ConstantPool, type Member, TAG } from "./constant-pool.js";
import { OP } from "./instructions.js";

/** A local variable. Its type is a descriptor, such as "I" or "Ljava/lang/String;". */
export interface Variable {
  readonly type: string;
  readonly slot: number;
}

export function invokeStatic(pool: ConstantPool, method: Member): number[] {
  return [OP.invokeStatic, ...u2(pool.addMember(TAG.method, method))];
}

export function typesIn(descriptor: string): { parameters: string[]; result: string } {
  const parameters: string[] = descriptor.match(/\[*(L[^;]+;|[A-Z])/g) ?? [];
  return { result: parameters.pop() ?? "V", parameters };
}

export function withSlots(types: readonly string[], firstSlot: number): Variable[] {
  let next = firstSlot;
  return types.map((type) => {
    const slot = next;
    next += type === "J" || type === "D" ? 2 : 1;
    return { type, slot };
  });
}

export function load(variable: Variable): number[] {
  return access(OP.loadInt, variable);
}

export function store(variable: Variable): number[] {
  return access(OP.storeInt, variable);
}

/** The code of a method that has no jumps, and so needs no frames. */
export function codeAttribute(code: readonly number[], maxStack: number, maxLocals: number): Attribute {
  const [noHandlers, noAttributes] = [u2(0), u2(0)];
  return { name: "Code", bytes: join([u2(maxStack), u2(maxLocals), u4(code.length), code, noHandlers, noAttributes]) };
}

/** The opcodes for int, long, float, double and objects follow each other. */
function access(forInt: number, { type, slot }: Variable): number[] {
  const opcode = forInt + (type.length > 1 ? 4 : "JFD".indexOf(type) + 1);
  return slot < 256 ? [opcode, slot] : [OP.wide, opcode, ...u2(slot)];
}
