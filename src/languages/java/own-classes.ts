import type { ClassFile } from "./class-file/class-file.js";
import type { Member } from "./class-file/constant-pool.js";
import { ALLOW, type Policy, type Rule } from "./policy.js";

type Resolution = { readonly isOwn: true } | { readonly isOwn: false; readonly rule: Rule; readonly member: Member };

const OWN: Resolution = { isOwn: true };

/** Tells the student's members from the JDK's, including those that a class of theirs merely inherits. */
export class OwnClasses {
  readonly policy: Policy;
  readonly #classes: Map<string, ClassFile>;
  readonly #stubs: ReadonlySet<string>;

  constructor(classes: readonly ClassFile[], stubs: readonly ClassFile[], policy: Policy) {
    this.policy = policy;
    this.#classes = new Map([...classes, ...stubs].map((file) => [file.name, file]));
    this.#stubs = new Set(stubs.map((file) => file.name));
  }

  has(className: string): boolean {
    return this.#classes.has(className);
  }

  /** Our Maze is among those that may be extended. */
  mayExtend(className: string): boolean {
    return this.has(className) || this.policy.mayExtend(className);
  }

  resolve(member: Member): Resolution {
    const { ruleFor, mayExtend } = this.policy;
    if (!this.has(member.owner)) return { isOwn: false, rule: ruleFor(member), member };
    const interfaces = new Set<string>();
    let name = member.owner;
    for (let file = this.#classes.get(name); file; file = this.#classes.get(name)) {
      if (declares(file, member)) return this.#stubs.has(name) ? { isOwn: false, rule: ALLOW, member } : OWN;
      for (const implemented of file.interfaces) interfaces.add(implemented);
      name = file.superName;
    }
    let isInOwnInterface = false;
    for (const implemented of interfaces) {
      const file = this.#classes.get(implemented);
      for (const parent of file?.interfaces ?? []) interfaces.add(parent);
      isInOwnInterface ||= file !== undefined && declares(file, member);
    }
    // The JVM looks in the superclass before any interface, so a denied superclass wins over the student's interface.
    if (isInOwnInterface && mayExtend(name)) return OWN;
    // Which JDK supertype declares it is not known here, so each of them must allow it.
    const jdkInterfaces = [...interfaces].filter((implemented) => !this.has(implemented));
    const isFromObject = ruleFor({ ...member, owner: "java/lang/Object" }).kind !== "deny";
    let owners = [name, ...jdkInterfaces];
    if (isFromObject) owners = ["java/lang/Object"];
    else if (name === "java/lang/Object" && jdkInterfaces.length > 0) owners = jdkInterfaces;
    const inherited = owners.map((owner) => ({ ...member, owner }));
    const strictest = inherited.find((candidate) => ruleFor(candidate) !== ALLOW) ?? inherited[0] ?? member;
    return { isOwn: false, rule: ruleFor(strictest), member: strictest };
  }
}

function declares({ fields, methods }: ClassFile, { name, descriptor }: Member): boolean {
  const declarations = descriptor.startsWith("(") ? methods : fields;
  return declarations.some((declared) => declared.name === name && declared.descriptor === descriptor);
}
