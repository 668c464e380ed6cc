import { cached } from "../../../text/maps.js";
import { join, type Reader, u2, u4 } from "./bytes.js";

export const TAG = {
  utf8: 1,
  integer: 3,
  long: 5,
  double: 6,
  class: 7,
  string: 8,
  field: 9,
  method: 10,
  interfaceMethod: 11,
  nameAndType: 12,
  methodHandle: 15,
} as const;

/** By its tag, the length of each kind of constant, from the JVM specification, section 4.4. An unknown kind has 0. */
const LENGTHS = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];

export interface Member {
  readonly owner: string;
  readonly name: string;
  readonly descriptor: string;
}

interface Constant {
  readonly tag: number;
  readonly bytes: Buffer;
}

/** Texts are held a byte to a character, which keeps the JVM's own kind of UTF-8 exactly as it was. */
export class ConstantPool {
  /** Index 0, and the index after a long or a double, stay empty. */
  readonly #constants: (Constant | undefined)[] = [undefined];
  readonly #added = new Map<string, number>();

  constructor(reader: Reader) {
    const count = reader.u2();
    while (this.#constants.length < count) {
      const tag = reader.u1();
      const length = tag === TAG.utf8 ? reader.u2() : LENGTHS[tag] || undefined;
      if (length === undefined) throw new RangeError(`Unknown constant of kind ${tag} in a class file`);
      this.#constants.push({ tag, bytes: reader.take(length) });
      if (tag === TAG.long || tag === TAG.double) this.#constants.push(undefined);
    }
  }

  at(index: number): Constant {
    const constant = this.#constants[index];
    if (!constant) throw new RangeError(`A class file refers to constant ${index}, which it lacks`);
    return constant;
  }

  text(index: number): string {
    return this.at(index).bytes.toString("latin1");
  }

  className(index: number): string {
    return this.text(this.at(index).bytes.readUInt16BE(0));
  }

  member(index: number): Member {
    const { bytes } = this.at(index);
    const nameAndType = this.at(bytes.readUInt16BE(2)).bytes;
    return {
      owner: this.className(bytes.readUInt16BE(0)),
      name: this.text(nameAndType.readUInt16BE(0)),
      descriptor: this.text(nameAndType.readUInt16BE(2)),
    };
  }

  /** Renames a class in every name and descriptor that holds it. */
  renameClass(from: string, to: string): void {
    for (const [index, constant] of this.#constants.entries()) {
      if (constant?.tag !== TAG.utf8 || !constant.bytes.includes(from)) continue;
      const text = this.text(index);
      const renamed = text === from ? to : text.replaceAll(`L${from};`, `L${to};`);
      this.#constants[index] = { tag: TAG.utf8, bytes: Buffer.from(renamed, "latin1") };
    }
  }

  addText(text: string): number {
    return this.#add(TAG.utf8, [...Buffer.from(text, "latin1")]);
  }

  addString(text: string): number {
    return this.#add(TAG.string, u2(this.addText(text)));
  }

  addInteger(value: number): number {
    return this.#add(TAG.integer, u4(value));
  }

  addMember(tag: number, { owner, name, descriptor }: Member): number {
    const key = `${tag} ${owner}.${name}:${descriptor}`;
    let index = this.#added.get(key);
    if (index === undefined) {
      const nameAndType = this.#add(TAG.nameAndType, [...u2(this.addText(name)), ...u2(this.addText(descriptor))]);
      index = this.#add(tag, [...u2(this.#add(TAG.class, u2(this.addText(owner)))), ...u2(nameAndType)]);
      this.#added.set(key, index);
    }
    return index;
  }

  addMethodHandle(kind: number, member: number): number {
    return this.#add(TAG.methodHandle, [kind, ...u2(member)]);
  }

  write(): Buffer {
    const parts = this.#constants.flatMap((constant) => {
      if (!constant) return [];
      return [
        constant.tag === TAG.utf8 ? [constant.tag, ...u2(constant.bytes.length)] : [constant.tag],
        constant.bytes,
      ];
    });
    return join([u2(this.#constants.length), ...parts]);
  }

  #add(tag: number, bytes: number[]): number {
    const key = `${tag} ${bytes}`;
    return cached(this.#added, key, () => this.#constants.push({ tag, bytes: Buffer.from(bytes) }) - 1);
  }
}
