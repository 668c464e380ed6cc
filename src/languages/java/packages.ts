import { posix } from "node:path";
import type { Program, SourceFile } from "../../sandbox/program.js";
import { stemOf } from "../../text/paths.js";
import { withoutSlashComments } from "../tree-sitter.js";

export function packageOf({ text }: SourceFile): string | undefined {
  return /^\s*package\s+([\p{L}\p{N}_$.]+)\s*;/u.exec(withoutSlashComments(text))?.[1];
}

export function packageFolderOf(file: SourceFile): string | undefined {
  return packageOf(file)?.replaceAll(".", "/");
}

/** A class of the same name in another package is the student's own, unless only its package and imports differ. */
export function isCopyIn(file: SourceFile, provided: SourceFile, first: SourceFile): boolean {
  const bodyOf = ({ text }: SourceFile): string =>
    withoutSlashComments(text).replace(/\b(package|import)\s[^;]*;|\s/g, "");
  return (
    [packageOf(provided), packageOf(provided) ?? packageOf(first)].includes(packageOf(file)) ||
    bodyOf(file) === bodyOf(provided)
  );
}

/**
 * An IDE lets students keep the course's classes in any package, and their own in another. So the instructor's files go
 * where the student's code looks for them. Every line keeps its number.
 */
export function fittedTo(
  provided: readonly SourceFile[],
  { required, others }: Pick<Program, "required" | "others">,
  copies: readonly SourceFile[],
): SourceFile[] {
  const home = packageOf(required[0]) ?? "";
  const code = required.map(({ text }) => withoutSlashComments(text)).join("\n");
  const imports = [...code.matchAll(/\bimport\s+(?:static\s+)?([\w.]+)\.([\w*]+)\s*;/g)];
  const words = new Set(code.match(/[\w$]+/g));
  const wantedIn = ({ path }: SourceFile): string | undefined => {
    const name = stemOf(path);
    const named = imports.find(([, , last]) => last === name)?.[1];
    if (!words.has(name) || /^javax?\./.test(named ?? "") || others.some((own) => stemOf(own.path) === name))
      return undefined;
    const kept = copies.filter((copy) => stemOf(copy.path) === name).map(packageOf);
    return named ?? kept.find((where) => imports.some(([, from, last]) => from === where && last === "*")) ?? home;
  };
  const placeOf = (file: SourceFile): string => {
    const own = packageOf(file);
    if (own === undefined) return wantedIn(file) ?? home;
    if (own === home || code.includes(`${own}.`)) return own;
    // A package moves as a whole.
    return provided.filter((other) => packageOf(other) === own).flatMap((other) => wantedIn(other) ?? [])[0] ?? own;
  };
  const places = provided.map((file) => ({ file, from: packageOf(file) ?? "", to: placeOf(file) }));
  const moved = new Map(places.flatMap(({ from, to }) => (from !== "" && from !== to ? [[from, to]] : [])));
  return places.map(({ file, from, to }) => {
    const text = [...moved].reduce(withPackageRenamed, file.text);
    const path =
      from === to ? file.path : posix.join(to === home ? "" : to.replaceAll(".", "/"), posix.basename(file.path));
    if (from !== "") return { path, text };
    const siblings = places.filter((one) => one.from === "" && ![to, ""].includes(one.to));
    const header = [
      ...(to ? [`package ${to}; `] : []),
      ...siblings.map((one) => `import ${one.to}.${stemOf(one.file.path)}; `),
    ];
    return { path, text: header.join("") + text };
  });
}

function withPackageRenamed(text: string, [from, to]: [string, string]): string {
  const name = from.replace(/[.$]/g, "\\$&");
  return text
    .replace(new RegExp(String.raw`\b(package|import) +${name}(\.[\w*]+)? *;`, "g"), (_, keyword, last = "") =>
      to ? `${keyword} ${to}${last};` : "",
    )
    .replace(new RegExp(String.raw`(?<![\w.])${name}\.(?=[A-Z])`, "g"), () => (to ? `${to}.` : ""));
}
