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
  /** Another overload is called. We supply its last argument, and may take some of those given to make it. */
  | { readonly kind: "supply"; readonly supplier: Member; readonly descriptor: string }
  /** The result passes through a method of ours. */
  | { readonly kind: "adjust"; readonly adjuster: Member };

export const ALLOW: Rule = { kind: "allow" };
export const DENY: Rule = { kind: "deny" };

const CLASS_STAND_INS: Readonly<Record<string, string>> = {
  "java/util/concurrent/ThreadLocalRandom": `${HARNESS}Chance$Seeded`,
  "java/security/SecureRandom": `${HARNESS}Chance$Seeded`,
};

/** What one program may do with the JDK. */
export interface Policy {
  /** Whole classes that are swapped for ours, before anything else is decided. */
  readonly classStandIns: Readonly<Record<string, string>>;
  ruleFor(member: Member): Rule;
  mayCreate(className: string): boolean;
  mayExtend(className: string): boolean;
}

export const WITHOUT_FILES: Policy = { classStandIns: CLASS_STAND_INS, ruleFor, mayCreate, mayExtend };

/**
 * Each row is a harness class, a JDK class, and the static and instance methods of that for which the first stands in.
 * A name has its descriptor where only one overload is meant.
 */
const STAND_IN_ROWS: readonly (readonly [harnessClass: string, owner: string, statics: string, instance?: string])[] = [
  ["StandIns", "java/lang/System", "exit gc console"],
  ["StandIns", "java/lang/Runtime", "", "exit halt gc maxMemory totalMemory freeMemory availableProcessors"],
  ["StandIns", "java/lang/Thread", "dumpStack", "getStackTrace getId threadId"],
  ["StandIns", "java/lang/IO", "readln"],
  ["Settings", "java/lang/System", "getProperty setProperty clearProperty getProperties"],
  ["Settings", "java/lang/System", "getenv(Ljava/lang/String;)Ljava/lang/String;"],
  ["Settings", "java/lang/Boolean", "getBoolean"],
  ["Settings", "java/lang/Integer", "getInteger"],
  ["Settings", "java/lang/Long", "getLong"],
  ["FileNames", "java/io/File", "", "exists isFile canRead isDirectory"],
  ["FileNames", "java/io/File", "", "getAbsolutePath getAbsoluteFile getCanonicalPath"],
  ["FileNames", "java/nio/file/Path", "", "toAbsolutePath"],
  ["FileNames", "java/nio/file/Files", "exists notExists isReadable isRegularFile"],
  ["Logs", "java/util/logging/Logger", "getGlobal getLogger(Ljava/lang/String;)Ljava/util/logging/Logger;"],
  ["Logs", "java/util/logging/Logger", "getAnonymousLogger()Ljava/util/logging/Logger;"],
  ["Logs", "java/util/logging/LogManager", "getLogManager", "getLogger reset"],
  ["SystemLog", "java/lang/System", "getLogger(Ljava/lang/String;)Ljava/lang/System$Logger;"],
  ["Dialogs", "javax/swing/JOptionPane", "showMessageDialog"],
  ["Dialogs", "java/awt/Toolkit", "getDefaultToolkit", "beep"],
  ["Since24", "java/util/stream/Gatherers", "mapConcurrent"],
  ["Time", "java/lang/System", "currentTimeMillis nanoTime"],
  ["Time", "java/lang/Thread", "sleep"],
  ["Time", "java/util/concurrent/TimeUnit", "", "sleep"],
  ["Time", "java/util/Calendar", "getInstance"],
  ["Time", "java/util/GregorianCalendar", "getInstance"],
  ["Time", "java/time/Clock", "system systemUTC systemDefaultZone tickMillis tickSeconds tickMinutes"],
  ["Time", "java/time/InstantSource", "system"],
  ["Chance", "java/lang/Math", "random"],
  ["Chance", "java/lang/StrictMath", "random"],
  ["Chance", "java/util/random/RandomGenerator", "getDefault"],
  ["Chance", "java/util/UUID", "randomUUID"],
  ["Chance", "java/util/Collections", "shuffle(Ljava/util/List;)V"],
];

const METHOD_STAND_INS = new Map<string, readonly [harnessClass: string, receiver?: string]>(
  STAND_IN_ROWS.flatMap(([harnessClass, owner, statics, instance = ""]) => [
    ...statics.split(" ").map((name) => [`${owner}.${name}`, [harnessClass]] as const),
    ...instance.split(" ").map((name) => [`${owner}.${name}`, [harnessClass, owner]] as const),
  ]),
);

const SEEDED: Rule = { kind: "supply", supplier: harnessMethod("Chance", "seed", "()J"), descriptor: "(J)V" };
const [NO_MEMORY, LOG_RECORD] = ["java/lang/OutOfMemoryError", "java/util/logging/LogRecord"];
/** The constructors that would read the real clock or real chance. */
const CONSTRUCTORS: Readonly<Record<string, Rule>> = {
  "java/util/Random()V": SEEDED,
  "java/util/SplittableRandom()V": SEEDED,
  "java/util/Date()V": { ...SEEDED, supplier: harnessMethod("Time", "currentTimeMillis", "()J") },
  [`${NO_MEMORY}(Ljava/lang/String;)V`]: adjust("StandIns", "thrownOnPurpose", NO_MEMORY),
  [`${LOG_RECORD}(Ljava/util/logging/Level;Ljava/lang/String;)V`]: adjust("Logs", "dated", LOG_RECORD),
};

export function harnessMethod(harnessClass: string, name: string, descriptor: string): Member {
  return { owner: HARNESS + harnessClass, name, descriptor };
}

function ruleFor(member: Member): Rule {
  const { owner, name, descriptor } = member;
  if (OBJECT_METHODS.has(name + descriptor) || owner.startsWith("[")) return ALLOW;
  if (name === "wait") return descriptor === "(J)V" ? replace(member, "Time", "java/lang/Object") : DENY;
  const key = `${owner}.${name}`;
  const standIn = METHOD_STAND_INS.get(key + descriptor) ?? METHOD_STAND_INS.get(key);
  if (standIn) return replace(member, ...standIn);
  if (owner === "java/awt/Font" && ["<init>", "deriveFont"].includes(name)) return adjust("Dialogs", "plain", owner);
  if (!isWholeClass(owner)) return PARTIAL_CLASSES[owner]?.includes(name) ? ALLOW : DENY;
  if (DENIED_MEMBERS.some((denied) => (key + descriptor).startsWith(denied))) return DENY;
  if (/Ljava\/(io\/File|nio\/file\/Path);/.test(descriptor)) return DENY;
  return (name === "<init>" ? CONSTRUCTORS[owner + descriptor] : undefined) ?? ruleInWholeClass(member);
}

/** Whether `new` may go ahead, which already runs the class's static code. */
function mayCreate(className: string): boolean {
  return isWholeClass(className) || (PARTIAL_CLASSES[className]?.includes("<init>") ?? false);
}

/** An interface of the student's reaches any method that a class of theirs inherits, so all of those must be allowed. */
function mayExtend(className: string): boolean {
  const hasDenied = DENIED_MEMBERS.some((denied) => denied.startsWith(`${className}.`) && !denied.includes("<init>"));
  // Its constructor reads the real clock, which can be put right only in an object that `new` has left behind.
  if (className === LOG_RECORD) return false;
  return className === "java/lang/Object" || (isWholeClass(className) && !hasDenied);
}

function ruleInWholeClass(member: Member): Rule {
  const { owner, name, descriptor } = member;
  if (name + descriptor === "printStackTrace()V") return replace(member, "StandIns", "java/lang/Throwable");
  // A queue's timed wait would take real time.
  if (owner.includes("Blocking") && descriptor.includes("TimeUnit")) return DENY;
  // Those with a number first are given their date.
  if (owner === "java/util/GregorianCalendar" && name === "<init>" && !descriptor.startsWith("(I"))
    return adjust("Time", "dated", owner);
  if (owner.startsWith("java/time/") && ["now", "dateNow"].includes(name) && !descriptor.includes("Clock")) {
    const zone = descriptor.slice(0, descriptor.indexOf(")") + 1);
    const supplier = harnessMethod("Time", "clock", `${zone}Ljava/time/Clock;`);
    return name === "now"
      ? { kind: "supply", supplier, descriptor: descriptor.replace(zone, "(Ljava/time/Clock;)") }
      : DENY;
  }
  if (["java/util/Set", "java/util/Map"].includes(owner) && ["of", "ofEntries", "copyOf"].includes(name))
    return adjust("StandIns", "inFixedOrder", owner);
  return ALLOW;
}

function adjust(harnessClass: string, name: string, type: string): Rule {
  return { kind: "adjust", adjuster: harnessMethod(harnessClass, name, `(L${type};)L${type};`) };
}

export function replace({ name, descriptor }: Member, harnessClass: string, receiver?: string): Rule {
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
