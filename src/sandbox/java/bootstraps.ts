import { list, Reader, u2 } from "./class-file/bytes.js";
import type { ClassFile } from "./class-file/class-file.js";
import { type Member, TAG } from "./class-file/constant-pool.js";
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
export function checkBootstraps({ attributes, pool }: ClassFile, own: OwnClasses): (Member | undefined)[] {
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
      if (resolution.isOwn || resolution.rule.kind === "allow" || resolution.rule.kind === "adjust") continue;
      const standIn = resolution.rule.kind === "deny" ? undefined : resolution.rule.standIn;
      if (!standIn) return resolution.member;
      args[position] = pool.addMethodHandle(INVOKE_STATIC_HANDLE, pool.addMember(TAG.method, standIn));
    }
    return undefined;
  });
  attribute.bytes = list(bootstraps, ({ handle, args }) => [...u2(handle), ...list(args, u2)]);
  return denials;
}
