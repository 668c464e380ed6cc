import { packSite } from "../../sandbox/protocol.js";
import type { Origin } from "../origin.js";
import { checkBootstraps } from "./bootstraps.js";
import { codeAttribute, invokeStatic } from "./class-file/assemble.js";
import { Reader, TooLargeError, u2 } from "./class-file/bytes.js";
import { ACCESS, type ClassFile, writeClassFile } from "./class-file/class-file.js";
import { type ConstantPool, type Member, TAG } from "./class-file/constant-pool.js";
import { decodeInstructions, type Instruction, OP } from "./class-file/instructions.js";
import { type Edit, type Editor, rewriteCode } from "./class-file/rewrite-code.js";
import { chargedCall, chargeFor } from "./library-work.js";
import type { OwnClasses } from "./own-classes.js";
import { harnessMethod } from "./policy.js";

/** The JVM would run a real finaliser on another thread, at no fixed time. */
const RENAMED_FINALISER = "finalize$";

/**
 * The one pass over a student's class. It puts in the calls of Guard.java that count fuel and depth and note the line,
 * and those of Work.java. It swaps in stand-ins, and puts a refusal before each denied use, so that only code which is
 * reached can fail.
 */
export function instrument(file: ClassFile, origin: Origin, own: OwnClasses): Buffer {
  const editor = new GuardEditor(file, origin, own);
  const needsHash = !(file.access & ACCESS.interface) && file.superName === "java/lang/Object";
  for (const method of file.methods) {
    const code = method.attributes.find(({ name }) => name === "Code");
    if (!code) continue;
    const isCounted = origin.countsObjects && method.name === "<init>" && !chainsToOwnConstructor(code.bytes, file);
    editor.madeClass = isCounted ? file.name.replace(/.*\//, "") : undefined;
    // A bridge is javac's own, and has the line of its class, which would be named as a caller.
    editor.keepsLines = !(method.access & ACCESS.bridge);
    code.bytes = editor.rewrite(code.bytes);
  }
  if (needsHash && !file.methods.some(({ name, descriptor }) => name + descriptor === "hashCode()I")) addHashCode(file);
  // Renamed only in the copy that is written, since other classes still look the method up by its real name.
  const methods = file.methods.map((method) => (isFinaliser(method) ? { ...method, name: RENAMED_FINALISER } : method));
  return writeClassFile({ ...file, methods });
}

class GuardEditor implements Editor {
  /** Set while a constructor is rewritten whose calls are to be counted. */
  madeClass: string | undefined;
  keepsLines = true;
  #chargesWork = true;
  readonly #superName: string;
  readonly #pool: ConstantPool;
  readonly #origin: Origin;
  readonly #own: OwnClasses;
  readonly #deniedBootstraps: readonly (Member | undefined)[];

  constructor(file: ClassFile, origin: Origin, own: OwnClasses) {
    this.#superName = file.superName;
    this.#pool = file.pool;
    this.#origin = origin;
    this.#own = own;
    this.#deniedBootstraps = checkBootstraps(file, own);
  }

  /** A method that fits only without the counting of library work does without it, rather than fail to compile. */
  rewrite(code: Buffer): Buffer {
    try {
      this.#chargesWork = true;
      return rewriteCode(code, this.#pool, this);
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw error;
      this.#chargesWork = false;
      return rewriteCode(code, this.#pool, this);
    }
  }

  prologue(line: number): number[] {
    const enter = this.#guard("enter", line);
    if (this.madeClass === undefined) return enter;
    const made = invokeStatic(this.#pool, harnessMethod("Guard", "made", "(Ljava/lang/String;)V"));
    return [...enter, OP.ldcWide, ...u2(this.#pool.addString(this.madeClass)), ...made];
  }

  edit(instruction: Instruction, lineAt: (offset: number) => number, firstSpareLocal: number): Edit | undefined {
    const { opcode, offset, targets, bytes } = instruction;
    const loopStart = targets.find((target) => target <= offset);
    if (loopStart !== undefined) return { before: this.#guard("step", lineAt(loopStart)) };
    if (opcode >= OP.returnInt && opcode <= OP.returnVoid) {
      const mark = opcode === OP.returnVoid ? undefined : this.#markHandOver(lineAt(offset));
      return { before: [...(mark ?? []), ...invokeStatic(this.#pool, harnessMethod("Guard", "leave", "()V"))] };
    }
    if (opcode >= OP.getStatic && opcode <= OP.invokeInterface)
      return this.#useMember(instruction, lineAt(offset), firstSpareLocal);
    if (opcode === OP.invokeDynamic) {
      const denied = this.#deniedBootstraps[this.#pool.at(bytes.readUInt16BE(1)).bytes.readUInt16BE(0)];
      return denied ? this.#deny(denied, lineAt(offset)) : undefined;
    }
    if (this.#chargesWork && (opcode === OP.newArray || opcode === OP.newObjectArray || opcode === OP.newGrid)) {
      const charge = invokeStatic(this.#pool, harnessMethod("Work", "allocated", "(Ljava/lang/Object;)V"));
      return { instead: [...bytes, OP.dup, ...charge] };
    }
    if (opcode !== OP.new) return undefined;
    const owner = this.#pool.className(bytes.readUInt16BE(1));
    if (this.#own.has(owner) || this.#own.policy.mayCreate(owner)) return undefined;
    return this.#deny({ owner, name: "<init>", descriptor: "" }, lineAt(offset));
  }

  #useMember({ opcode, bytes }: Instruction, line: number, firstSpareLocal: number): Edit | undefined {
    const index = bytes.readUInt16BE(1);
    const named = this.#pool.member(index);
    const retarget = (changes: Partial<Member>): number[] => [
      opcode,
      ...u2(this.#pool.addMember(this.#pool.at(index).tag, { ...named, ...changes })),
      ...bytes.subarray(3),
    ];
    const resolution = this.#own.resolve(named);
    if (resolution.isOwn) {
      // An interface of the student's may hide a method reference such as maze::moveLeft, which has no line of its own.
      const before =
        opcode === OP.invokeInterface
          ? this.#guard("step", line)
          : opcode >= OP.invokeVirtual
            ? this.#markHandOver(line)
            : undefined;
      return { before, instead: isFinaliser(named) ? retarget({ name: RENAMED_FINALISER }) : undefined };
    }
    const { rule, member } = resolution;
    const mayBeSuperCall = member.name === "<init>" && member.owner === this.#superName;
    if (rule.kind === "deny" || (mayBeSuperCall && !this.#own.mayExtend(member.owner))) return this.#deny(member, line);
    if (opcode < OP.invokeVirtual || isObjectConstructor(member)) return undefined;
    const before = this.#guard("libraryCall", line);
    switch (rule.kind) {
      case "allow": {
        const charge = this.#chargesWork && chargeFor(member);
        return {
          before,
          instead: charge ? chargedCall([...bytes], member, charge, this.#pool, firstSpareLocal) : undefined,
        };
      }
      case "replace":
        return { before, instead: invokeStatic(this.#pool, rule.standIn) };
      case "supply":
        return {
          before,
          instead: [...invokeStatic(this.#pool, rule.supplier), ...retarget({ descriptor: rule.descriptor })],
        };
      case "adjust":
        // A call of `super(...)` leaves no object to adjust.
        return { before, instead: mayBeSuperCall ? undefined : [...bytes, ...invokeStatic(this.#pool, rule.adjuster)] };
    }
  }

  #deny({ owner, name, descriptor }: Member, line: number): Edit {
    const className = owner.replaceAll("/", ".");
    // Otherwise the message would say that Scanner itself is not allowed.
    const onFile = /^\(Ljava\/(?:io|nio\/file)\/(File|Path);/.exec(name === "<init>" ? descriptor : "")?.[1];
    const what = name === "<init>" ? `new ${className}${onFile ? `(${onFile})` : ""}` : `${className}.${name}`;
    const load = [OP.ldcWide, ...u2(this.#pool.addString(what))];
    // The instructor's code gives its own line here, since the student is not to blame.
    const refusal = invokeStatic(this.#pool, harnessMethod("Guard", "deny", "(Ljava/lang/String;I)V"));
    return { before: [...load, ...this.#site(line), ...refusal] };
  }

  #guard(name: string, line: number): number[] {
    const site =
      this.#origin.role === "provided"
        ? invokeStatic(this.#pool, harnessMethod("Guard", "lastSite", "()I"))
        : this.#site(line);
    return [...site, ...invokeStatic(this.#pool, harnessMethod("Guard", name, "(I)V"))];
  }

  #site(line: number): number[] {
    return [OP.ldcWide, ...u2(this.#pool.addInteger(packSite(this.#origin.fileIndex, line)))];
  }

  #markHandOver(line: number): number[] | undefined {
    return this.#origin.role === "beside-provided" ? this.#guard("mark", line) : undefined;
  }
}

/** Each `new` has a constructor call of its own, so one more call than that is `this(...)`. */
function chainsToOwnConstructor(code: Buffer, { name, pool }: ClassFile): boolean {
  const reader = new Reader(code);
  const [_maxStack, _maxLocals] = [reader.u2(), reader.u2()];
  let spareCalls = 0;
  for (const { opcode, bytes } of decodeInstructions(reader.take(reader.u4()))) {
    if (opcode === OP.new && pool.className(bytes.readUInt16BE(1)) === name) spareCalls--;
    if (opcode !== OP.invokeSpecial) continue;
    const called = pool.member(bytes.readUInt16BE(1));
    if (called.owner === name && called.name === "<init>") spareCalls++;
  }
  return spareCalls > 0;
}

/** The JVM is told to give every object one identity hash, so that order is fixed. This keeps hash tables quick. */
function addHashCode({ pool, name, fields, methods }: ClassFile): void {
  const field = { name: "mazegrade-hash", descriptor: "I" };
  const slot = u2(pool.addMember(TAG.field, { owner: name, ...field }));
  const hash = invokeStatic(pool, harnessMethod("Guard", "hash", "(I)I"));
  const [read, write] = [OP.getField, OP.putField].map((access) => [access, ...slot]) as [number[], number[]];
  const code = [OP.loadThis, OP.loadThis, ...read, ...hash, OP.dupUnder, ...write, OP.returnInt];
  fields.push({ access: ACCESS.private | ACCESS.transient | ACCESS.synthetic, ...field, attributes: [] });
  methods.push({ access: ACCESS.public, name: "hashCode", descriptor: "()I", attributes: [codeAttribute(code, 3, 1)] });
}

function isFinaliser({ name, descriptor }: { name: string; descriptor: string }): boolean {
  return name === "finalize" && descriptor === "()V";
}

function isObjectConstructor({ owner, name }: Member): boolean {
  return owner === "java/lang/Object" && name === "<init>";
}
