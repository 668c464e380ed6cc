import posix from "path-browserify";
import { worldOf } from "../../maze-api/worlds.js";
import { type CompileProblem, entryOf, filesOf, type Program, type SourceFile } from "../../sandbox/program.js";
import { stemOf } from "../../text/paths.js";
import { originOf } from "../origin.js";
import { platform } from "../platform.js";
import { withoutSlashComments } from "../slash-comments.js";
import type { Linked } from "../worker-runtime.js";
import type { ModuleInfo } from "./guest/setup.js";
import { translate } from "./translate.js";

export interface Bundle {
  readonly key: string;
  /** The entry first. Each `code` is one function expression. */
  readonly modules: readonly (ModuleInfo & {
    readonly code: string;
    readonly lines?: readonly number[];
  })[];
}

const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".json", "/index.ts", "/index.js"];

/** Translates the required files and all that they import. Imports are looked up in the submission, never on a disk. */
export function link(program: Program): Linked<Bundle> {
  const byPath = new Map(filesOf(program).map((file) => [file.path, file]));
  const apiNames = new Set(worldOf(program)?.api.map(({ name }) => name));
  const tsconfig = tsconfigOf(program);
  const { required, provided = [] } = program;
  const used = [...new Set([entryOf(program), ...required])];
  const modules: Bundle["modules"][number][] = [];
  const problems: CompileProblem[] = [];
  for (const [index, file] of used.entries()) {
    const isProvided = provided.includes(file) || undefined;
    const result = translate(file, originOf(program, file, index), apiNames, tsconfig);
    if (result.kind === "rejected") {
      problems.push(result.problem);
      continue;
    }
    if (result.isEmpty && required.includes(file)) {
      problems.push({ file: file.path, line: 1, message: "there is no code in this file" });
    }
    const imports: [string, number][] = [];
    for (const { specifier, line: translatedLine, isStatic } of result.imports) {
      const line = result.lines?.[translatedLine] || translatedLine;
      const target =
        resolve(byPath, file.path, specifier) ?? byStem(isProvided ? [...provided, ...required] : provided, specifier);
      if (target && (provided.includes(target) || !(program.world && isCourseMaze(target)))) {
        if (!used.includes(target)) used.push(target);
        imports.push([specifier, used.indexOf(target)]);
      } else if (
        !platform.isNodeModule(specifier) &&
        resolve(byPath, file.path, `./${specifier}`) &&
        /^\w/.test(specifier)
      ) {
        problems.push({ file: file.path, line, message: `"${specifier}" would be a package: write "./${specifier}"` });
      } else if (isStatic && /^[./]/.test(specifier) && !/\/maze(\.[cm]?[jt]s)?$/i.test(specifier)) {
        problems.push({ file: file.path, line, message: `cannot find "${specifier}" among the files handed in` });
      }
    }
    modules.push({ path: file.path, code: result.code, lines: result.lines, imports, waits: result.waits, isProvided });
  }
  if (problems.length > 0) return { kind: "rejected", problems };
  return { kind: "linked", bundle: { key: platform.keyOf(modules), modules }, usedPaths: withTypeFiles(used, byPath) };
}

/** The import of a file that holds only types is gone once a module is translated, but that file is part of the program too. */
function withTypeFiles(modules: readonly SourceFile[], byPath: Map<string, SourceFile>): string[] {
  const files = new Set(modules);
  for (const { path, text } of files) {
    for (const [, specifier = ""] of withoutSlashComments(text).matchAll(/\bfrom\s*["'](\.[^"'\n]*)["']/g)) {
      const target = resolve(byPath, path, specifier);
      if (target && !isCourseMaze(target)) files.add(target);
    }
  }
  return [...files].map(({ path }) => path);
}

/**
 * The two kinds of decorator are called differently. A tsconfig may take the option from another, and is often not
 * handed in at all; then only the older kind speaks of a property's descriptor.
 */
function tsconfigOf(program: Program): string | undefined {
  const configs = program.others.filter(({ path }) => /^tsconfig.*\.json$/.test(posix.basename(path)));
  const chosen = configs.find(({ text }) => /^[^/\n]*"experimentalDecorators"/m.test(text)) ?? configs[0];
  const hasOlderKind = filesOf(program).some(({ text }) => /: *(Typed)?PropertyDescriptor\b/.test(text));
  return chosen?.text ?? JSON.stringify({ compilerOptions: { experimentalDecorators: hasOlderKind } });
}

/** Ours takes the place of a Maze that reads the maze's file. Any other class of that name is the student's own. */
function isCourseMaze({ path, text }: SourceFile): boolean {
  return (
    /(^|\/)maze\.\w+$/i.test(path) && [/\bclass Maze\b/, /\breadFile/, /\bmoveLeft\b/].every((sign) => sign.test(text))
  );
}

/** The instructor's files and the student's find each other in whichever folder, and under whichever ending. */
function byStem(files: readonly SourceFile[], specifier: string): SourceFile | undefined {
  return specifier.startsWith(".") ? files.find(({ path }) => stemOf(path) === stemOf(specifier)) : undefined;
}

function resolve(byPath: Map<string, SourceFile>, importer: string, specifier: string): SourceFile | undefined {
  if (!specifier.startsWith(".")) return undefined;
  const path = posix.join(posix.dirname(importer), specifier);
  // TypeScript imports name the file that would be emitted: "./legs.js" for legs.ts.
  const asTypeScript = path.replace(/\.([cm]?)js$/, ".$1ts");
  const candidates = ENDINGS.map((ending) => posix.normalize(path + ending));
  if (importer.endsWith("ts")) candidates.unshift(asTypeScript);
  else candidates.splice(1, 0, asTypeScript);
  return candidates.map((candidate) => byPath.get(candidate)).find((file) => file !== undefined);
}
