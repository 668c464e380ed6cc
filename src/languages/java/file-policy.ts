import { typesIn } from "./class-file/assemble.js";
import type { Member } from "./class-file/constant-pool.js";
import { ALLOW, DENY, HARNESS, harnessMethod, type Policy, type Rule, replace, WITHOUT_FILES } from "./policy.js";

const FILE = `${HARNESS}DiskFile`;

const CLASS_STAND_INS: Readonly<Record<string, string>> = Object.fromEntries([
  ["java/io/File", FILE],
  ...["FileInputStream", "FileOutputStream", "FileReader", "FileWriter"].map((name) => [
    `java/io/${name}`,
    `${HARNESS}DiskStreams$${name}`,
  ]),
]);

/** None of these can name a file. */
const HARMLESS = /^java\/nio\/(file\/(\w+Option|DirectoryStream|\w+Exception)|charset\/\w+Exception)$/;

/** Each works through the provider of the Path that it is given. Others, such as `createTempFile`, choose a real one. */
const IN_FILES = new Set(
  `copy createDirectories createDirectory createFile delete deleteIfExists exists isDirectory isHidden isReadable
   isRegularFile isSameFile isWritable lines list mismatch move newBufferedReader newBufferedWriter newDirectoryStream
   newInputStream newOutputStream notExists readAllBytes readAllLines readString size walk write writeString`.split(
    /\s+/,
  ),
);

/** For each class whose constructors can open a file: the method of DiskStreams that opens it, and what that gives. */
const OPENERS: Readonly<Record<string, readonly [method: string, made: string, taken?: string]>> = {
  "java/util/Scanner": ["readable", "java/lang/Readable"],
  "java/io/PrintWriter": ["writer", "java/io/Writer"],
  "java/io/PrintStream": ["stream", "java/io/OutputStream"],
  "java/util/Formatter": ["writer", "java/io/Writer", "java/lang/Appendable"],
};

/**
 * For a program with a file system in memory. It never holds a real File or Path: the first is swapped for a class of
 * ours, and each way of getting the second gives one whose provider is ours. All else is as without files.
 */
export const WITH_FILES: Policy = {
  classStandIns: { ...WITHOUT_FILES.classStandIns, ...CLASS_STAND_INS },
  ruleFor: (member: Member): Rule => fileRuleFor(member) ?? WITHOUT_FILES.ruleFor(member),
  mayCreate: (className: string): boolean => isFileClass(className) || WITHOUT_FILES.mayCreate(className),
  mayExtend: (className: string): boolean => isFileClass(className) || WITHOUT_FILES.mayExtend(className),
};

function isFileClass(className: string): boolean {
  return Object.values(CLASS_STAND_INS).includes(className) || HARMLESS.test(className);
}

function fileRuleFor(member: Member): Rule | undefined {
  const { owner, name, descriptor } = member;
  // These two come from Object and Throwable, and keep the rule that they have everywhere.
  if (["wait", "printStackTrace"].includes(name) && isFileClass(owner)) {
    return WITHOUT_FILES.ruleFor({ ...member, owner: "java/lang/Throwable" });
  }
  if (isFileClass(owner)) return ALLOW;
  if (owner === "java/nio/file/Files") return IN_FILES.has(name) ? ALLOW : DENY;
  if (owner === "java/nio/file/Paths" || (owner === "java/nio/file/Path" && name === "of"))
    return replace(member, "DiskPath");
  if (owner === "java/nio/file/Path") {
    if (name === "toFile") return replace(member, "DiskPath", owner);
    return ["toAbsolutePath", "toRealPath"].includes(name) ? ALLOW : undefined;
  }
  const opener = name === "<init>" ? OPENERS[owner] : undefined;
  if (!opener) return undefined;
  const { parameters } = typesIn(descriptor);
  const [method, made, taken = made] = opener;
  if (parameters[0] === "Ljava/nio/file/Path;") return ALLOW;
  // A Scanner reads a text itself, where the others take it for the name of a file.
  const isName = parameters[0] === "Ljava/lang/String;" && method !== "readable";
  if (!isName && parameters[0] !== `L${FILE};`) return undefined;
  const supplier = harnessMethod("DiskStreams", method, `(${"Ljava/lang/Object;".repeat(parameters.length)})L${made};`);
  return { kind: "supply", supplier, descriptor: `(L${taken};)V` };
}
