import { codeAttribute, load, typesIn, withSlots } from "./class-file/assemble.js";
import { list, Reader, u2 } from "./class-file/bytes.js";
import { ACCESS, type ClassFile } from "./class-file/class-file.js";
import { type Member, TAG } from "./class-file/constant-pool.js";
import { OP } from "./class-file/instructions.js";
import type { OwnClasses } from "./own-classes.js";

/** What javac calls on for lambdas, joined strings, records and pattern switches. */
const COMPILER_BOOTSTRAPS = new Set([
  "java/lang/invoke/LambdaMetafactory",
  "java/lang/invoke/StringConcatFactory",
  "java/lang/runtime/ObjectMethods",
  "java/lang/runtime/SwitchBootstraps",
]);
const INVOKE_STATIC_HANDLE = 6;

/**
 * A method reference names its method in the bootstrap table, not in the code. This points such references at our
 * stand-ins, and returns for each bootstrap the member for which it must be denied, if any.
 */
export function checkBootstraps(file: ClassFile, own: OwnClasses): (Member | undefined)[] {
  const { attributes, pool } = file;
  const attribute = attributes.find(({ name }) => name === "BootstrapMethods");
  if (!attribute) return [];
  const reader = new Reader(attribute.bytes);
  const bootstraps = reader.list(() => ({ handle: reader.u2(), args: reader.list(() => reader.u2()) }));
  const memberOf = (handle: number): Member => pool.member(pool.at(handle).bytes.readUInt16BE(1));

  const denials = bootstraps.map(({ handle, args }): Member | undefined => {
    const bootstrap = memberOf(handle);
    if (!COMPILER_BOOTSTRAPS.has(bootstrap.owner)) return bootstrap;
    for (const [position, argument] of args.entries()) {
      if (pool.at(argument).tag !== TAG.methodHandle) continue;
      const resolution = own.resolve(memberOf(argument));
      if (resolution.isOwn || resolution.rule.kind === "allow") continue;
      if (resolution.rule.kind === "deny") return resolution.member;
      const target =
        resolution.rule.kind === "replace"
          ? pool.addMember(TAG.method, resolution.rule.standIn)
          : addBridge(file, pool.at(argument).bytes.readUInt16BE(1));
      args[position] = pool.addMethodHandle(INVOKE_STATIC_HANDLE, target);
    }
    return undefined;
  });
  attribute.bytes = list(bootstraps, ({ handle, args }) => [...u2(handle), ...list(args, u2)]);
  return denials;
}

/** Adds a method that only calls this static method or constructor, so that the call is rewritten like any other. */
function addBridge({ pool, name: owner, access, methods }: ClassFile, index: number): number {
  const called = pool.member(index);
  const { parameters } = typesIn(called.descriptor);
  const passed = withSlots(parameters, 0).flatMap(load);
  const isConstructor = called.name === "<init>";
  const call = isConstructor
    ? [OP.new, ...pool.at(index).bytes.subarray(0, 2), OP.dup, ...passed, OP.invokeSpecial]
    : [...passed, OP.invokeStatic];
  const bridge = {
    name: `mazegrade-bridge${methods.length}`,
    descriptor: isConstructor ? called.descriptor.replace(/V$/, () => `L${called.owner};`) : called.descriptor,
  };
  const words = 2 * parameters.length;
  const attributes = [codeAttribute([...call, ...u2(index), OP.returnObject], words + 2, words)];
  methods.push({ access: ACCESS.private | ACCESS.static | ACCESS.synthetic, ...bridge, attributes });
  return pool.addMember(access & ACCESS.interface ? TAG.interfaceMethod : TAG.method, { owner, ...bridge });
}
