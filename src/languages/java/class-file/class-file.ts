import { join, list, Reader, u2, u4 } from "./bytes.js";
import { ConstantPool } from "./constant-pool.js";

export const ACCESS = {
  public: 0x1,
  private: 0x2,
  static: 0x8,
  bridge: 0x40,
  transient: 0x80,
  interface: 0x200,
  synthetic: 0x1000,
};

export interface Attribute {
  readonly name: string;
  bytes: Buffer;
}

/** A field or a method. */
interface Declaration {
  readonly access: number;
  name: string;
  readonly descriptor: string;
  readonly attributes: Attribute[];
}

/** As much of the format (JVM specification, chapter 4) as checking and instrumenting need. The rest is kept as bytes. */
export interface ClassFile {
  readonly pool: ConstantPool;
  readonly access: number;
  readonly name: string;
  readonly superName: string;
  readonly interfaces: readonly string[];
  readonly fields: Declaration[];
  readonly methods: Declaration[];
  readonly attributes: Attribute[];
  readonly version: Buffer;
  readonly header: Buffer;
}

/** `renames` swaps whole classes for others, before anything else is read. */
export function readClassFile(bytes: Buffer, renames: Readonly<Record<string, string>> = {}): ClassFile {
  const reader = new Reader(bytes);
  const version = reader.take(8);
  const pool = new ConstantPool(reader);
  for (const [from, to] of Object.entries(renames)) if (bytes.includes(from)) pool.renameClass(from, to);
  const [access, self, parent] = [reader.u2(), reader.u2(), reader.u2()];
  const interfaces = reader.list(() => reader.u2());
  const readDeclaration = (): Declaration => ({
    access: reader.u2(),
    name: pool.text(reader.u2()),
    descriptor: pool.text(reader.u2()),
    attributes: readAttributes(reader, pool),
  });
  return {
    pool,
    access,
    name: pool.className(self),
    superName: parent === 0 ? "" : pool.className(parent),
    interfaces: interfaces.map((index) => pool.className(index)),
    fields: reader.list(readDeclaration),
    methods: reader.list(readDeclaration),
    attributes: readAttributes(reader, pool),
    version,
    header: join([u2(access), u2(self), u2(parent), list(interfaces, u2)]),
  };
}

export function writeClassFile({ pool, version, header, fields, methods, attributes }: ClassFile): Buffer {
  const writeDeclaration = ({ access, name, descriptor, attributes: own }: Declaration): Buffer =>
    join([u2(access), u2(pool.addText(name)), u2(pool.addText(descriptor)), writeAttributes(own, pool)]);
  // The pool comes first in the file, but is complete only once the rest is written.
  const rest = [list(fields, writeDeclaration), list(methods, writeDeclaration), writeAttributes(attributes, pool)];
  return join([version, pool.write(), header, ...rest]);
}

export function readAttributes(reader: Reader, pool: ConstantPool): Attribute[] {
  return reader.list(() => ({ name: pool.text(reader.u2()), bytes: reader.take(reader.u4()) }));
}

export function writeAttributes(attributes: readonly Attribute[], pool: ConstantPool): Buffer {
  return list(attributes, ({ name, bytes }) => join([u2(pool.addText(name)), u4(bytes.length), bytes]));
}
