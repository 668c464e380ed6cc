import { type CompileProblem, entryOf, filesOf, type Program } from "../../sandbox/program.js";
import { packSite } from "../../sandbox/protocol.js";
import type { Rejection } from "../../sandbox/runtime.js";
import { stemOf } from "../../text/paths.js";
import { originOf } from "../origin.js";
import { TooLargeError } from "./class-file/bytes.js";
import { type ClassFile, readClassFile } from "./class-file/class-file.js";
import type { CompiledClass } from "./compiler.js";
import { WITH_FILES } from "./file-policy.js";
import { instrument } from "./instrument.js";
import type { Packet } from "./jvm.js";
import { OwnClasses } from "./own-classes.js";
import { HARNESS, WITHOUT_FILES } from "./policy.js";

type Prepared =
  /** `packet` is what Runner.java reads first: the main class, then each class's name, bytes and first site. */
  { readonly kind: "prepared"; readonly packet: Packet } | Rejection;

/** Checks and instruments what javac made. */
export function prepareClasses(program: Program, compiled: readonly CompiledClass[]): Prepared {
  const files = filesOf(program);
  const policy = program.hasFiles ? WITH_FILES : WITHOUT_FILES;
  const classes = compiled.map(({ name, file, base64 }) => {
    const bytes = Buffer.from(base64, "base64");
    return { name, file, bytes, parsed: readClassFile(bytes, policy.classStandIns) };
  });
  const problems: CompileProblem[] = program.required
    .filter((_, index) => !classes.some(({ file }) => file === index))
    .map(({ path }) => ({ file: path, line: 1, message: "there is no class in this file" }));

  const parsedWhere = (isStub: boolean): ClassFile[] =>
    classes.filter(({ file }) => file < 0 === isStub).map(({ parsed }) => parsed);
  const own = new OwnClasses(parsedWhere(false), parsedWhere(true), policy);
  const entry = entryOf(program);
  const stem = stemOf(entry.path);
  const mainClass =
    classes.find(({ name, file }) => files[file] === entry && `.${name}`.endsWith(`.${stem}`))?.name ?? stem;
  const packet: (string | number | Buffer)[] = [mainClass];
  for (const { name, file, bytes, parsed } of classes) {
    const source = files[file];
    const path = source?.path;
    // A class of the student's under one of these names would take the place of a guard or of the JDK's.
    if (parsed.name.startsWith(HARNESS) || parsed.name.startsWith("java/")) {
      problems.push({ file: path, line: 1, message: `the package of ${name} is reserved: choose another name for it` });
    }
    try {
      // Our own Maze has no source among the files, and needs no check.
      const origin = source && originOf(program, source, file);
      const checked = origin ? instrument(parsed, origin, own) : bytes;
      packet.push(name, checked, origin && origin.role !== "provided" ? packSite(file, 0) : -1);
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw error;
      const message = `A method of ${name} is too long. Split it into shorter ones.`;
      problems.push({ file: path, limit: "size", message });
    }
  }
  return problems.length > 0 ? { kind: "rejected", problems } : { kind: "prepared", packet };
}
