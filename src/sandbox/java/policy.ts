import {
  DENIED_MEMBERS,
  EXCEPTIONS,
  OBJECT_METHODS,
  PARTIAL_CLASSES,
  WHOLE_CLASSES,
  WHOLE_PACKAGES,
} from "./allowed.js";
import type { Member } from "./class-file/constant-pool.js";

export const HARNESS = "mazegrade/harness/";

/** What becomes of a use of one JDK member. */
export type Rule =
  | { readonly kind: "allow" }
  | { readonly kind: "deny" }
  /** A static method of ours is called instead. It takes the receiver, if there is one, as its first argument. */
  | { readonly kind: "replace"; readonly standIn: Member }
  /** The overload with one more argument is called, and we supply that. `standIn` serves a method reference. */
  | { readonly kind: "supply"; readonly supplier: Member; readonly descriptor: string; readonly standIn?: Member }
  /** The result passes through a method of ours. */
  | { readonly kind: "adjust"; readonly adjuster: Member };

export const ALLOW: Rule = { kind: "allow" };
export const DENY: Rule = { kind: "deny" };

export const CLASS_STAND_INS: Readonly<Record<string, string>> = {
  "java/util/concurrent/ThreadLocalRandom": `${HARNESS}Chance$Seeded`,
  "java/security/SecureRandom": `${HARNESS}Chance$Seeded`,
};

/** By "class.name", or with the descriptor where only one overload is meant: the harness class, and the receiver. */
const METHOD_STAND_INS: Readonly<Record<string, readonly [string, string?]>> = {
  "java/lang/System.exit": ["StandIns"],
  "java/lang/System.gc": ["StandIns"],
  "java/lang/System.getProperty": ["StandIns"],
  "java/lang/System.console": ["StandIns"],
  "java/lang/Runtime.gc": ["StandIns", "java/lang/Runtime"],
  "java/lang/Runtime.maxMemory": ["StandIns", "java/lang/Runtime"],
  "java/lang/Runtime.totalMemory": ["StandIns", "java/lang/Runtime"],
  "java/lang/Runtime.freeMemory": ["StandIns", "java/lang/Runtime"],
  "java/lang/Runtime.exit": ["StandIns", "java/lang/Runtime"],
  "java/lang/Runtime.halt": ["StandIns", "java/lang/Runtime"],
  "java/lang/System.currentTimeMillis": ["Time"],
  "java/lang/System.nanoTime": ["Time"],
  "java/lang/Thread.sleep": ["Time"],
  "java/util/concurrent/TimeUnit.sleep": ["Time", "java/util/concurrent/TimeUnit"],
  "java/util/Calendar.getInstance()Ljava/util/Calendar;": ["Time"],
  "java/lang/Math.random": ["Chance"],
  "java/lang/StrictMath.random": ["Chance"],
  "java/util/random/RandomGenerator.getDefault": ["Chance"],
  "java/util/UUID.randomUUID": ["Chance"],
  "java/util/Collections.shuffle(Ljava/util/List;)V": ["Chance"],
};

const SEED = harnessMethod("Chance", "seed", "()J");
const SUPPLIED: Readonly<Record<string, Rule>> = {
  "java/util/Random.<init>()V": {
    kind: "supply",
    supplier: SEED,
    descriptor: "(J)V",
    standIn: harnessMethod("Chance", "newRandom", "()Ljava/util/Random;"),
  },
  "java/util/SplittableRandom.<init>()V": { kind: "supply", supplier: SEED, descriptor: "(J)V" },
  "java/util/Date.<init>()V": {
    kind: "supply",
    supplier: harnessMethod("Time", "currentTimeMillis", "()J"),
    descriptor: "(J)V",
    standIn: harnessMethod("Time", "newDate", "()Ljava/util/Date;"),
  },
};

export function harnessMethod(harnessClass: string, name: string, descriptor: string): Member {
  return { owner: HARNESS + harnessClass, name, descriptor };
}

export function ruleFor(member: Member): Rule {
  const { owner, name, descriptor } = member;
  if (OBJECT_METHODS.has(name + descriptor) || owner.startsWith("[")) return ALLOW;
  if (name === "wait") return descriptor === "(J)V" ? replace(member, "Time", "java/lang/Object") : DENY;
  const key = `${owner}.${name}`;
  const standIn = METHOD_STAND_INS[key + descriptor] ?? METHOD_STAND_INS[key];
  if (standIn) return replace(member, ...standIn);
  if (!isWholeClass(owner)) return PARTIAL_CLASSES[owner]?.includes(name) ? ALLOW : DENY;
  if (DENIED_MEMBERS.some((denied) => (key + descriptor).startsWith(denied))) return DENY;
  return SUPPLIED[key + descriptor] ?? ruleInWholeClass(member);
}

/** Whether `new` may go ahead, which already runs the class's static code. */
export function mayCreate(className: string): boolean {
  return className === "java/lang/Object" || isWholeClass(className);
}

function ruleInWholeClass(member: Member): Rule {
  const { owner, name, descriptor } = member;
  if (name + descriptor === "printStackTrace()V") return replace(member, "StandIns", "java/lang/Throwable");
  // A queue's timed wait would take real time.
  if (owner.includes("Blocking") && descriptor.includes("TimeUnit")) return DENY;
  if (owner === "java/util/GregorianCalendar" && name === "getInstance") {
    return ruleFor({ ...member, owner: "java/util/Calendar" });
  }
  if (owner.startsWith("java/time/") && name === "now") {
    if (!descriptor.startsWith("()")) return DENY;
    const supplier = harnessMethod("Time", "clock", "()Ljava/time/Clock;");
    return { kind: "supply", supplier, descriptor: descriptor.replace("()", "(Ljava/time/Clock;)") };
  }
  if (["java/util/Set", "java/util/Map"].includes(owner) && ["of", "ofEntries", "copyOf"].includes(name)) {
    return { kind: "adjust", adjuster: harnessMethod("StandIns", "inFixedOrder", `(L${owner};)L${owner};`) };
  }
  return ALLOW;
}

function replace({ name, descriptor }: Member, harnessClass: string, receiver?: string): Rule {
  const withReceiver = receiver ? `(L${receiver};${descriptor.slice(1)}` : descriptor;
  return { kind: "replace", standIn: harnessMethod(harnessClass, name, withReceiver) };
}

function isWholeClass(className: string): boolean {
  return (
    WHOLE_CLASSES.has(className) ||
    WHOLE_CLASSES.has(className.replace(/\$.*/, "")) ||
    WHOLE_PACKAGES.has(className.slice(0, className.lastIndexOf("/"))) ||
    EXCEPTIONS.test(className)
  );
}
