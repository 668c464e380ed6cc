// Finds a student's copies of the instructor's files, and moves those files into the student's packages.
import posix from "path-browserify";
import type { Program, SourceFile } from "../../sandbox/program.js";
import { hasMostOf } from "../../text/maps.js";
import { stemOf } from "../../text/paths.js";
import { withoutSlashComments } from "../slash-comments.js";
import { packageOf } from "./packages.js";

const METHOD = /(?<!\b(?:return|new|else|throw))(?<=[\w>\]])\s+([\w$]+)\s*\([^()]*\)\s*(?:throws[\w\s.,]+)?[{;]/g;
const TYPE = /\b(?:class|interface|enum|record)\s+([\w$]+)/g;

function declaredIn({ text }: SourceFile, pattern: RegExp): string[] {
  return [...withoutSlashComments(text).matchAll(pattern)].map(([, name = ""]) => name);
}

/** A class of the same name in another package is the student's own, unless it has most of the provided one's methods. */
export function isCopy(file: SourceFile, provided: SourceFile, first: SourceFile): boolean {
  const bodyOf = ({ text }: SourceFile): string =>
    withoutSlashComments(text).replace(/\b(package|import)\s[^;]*;|\s/g, "");
  const isTelling = (name: string): boolean =>
    ![stemOf(provided.path), "toString", "equals", "hashCode"].includes(name);
  return (
    [packageOf(provided), packageOf(provided) ?? packageOf(first)].includes(packageOf(file)) ||
    bodyOf(file) === bodyOf(provided) ||
    hasMostOf(declaredIn(file, METHOD), declaredIn(provided, METHOD).filter(isTelling))
  );
}

type Project = Pick<Program, "required" | "others">;

/**
 * An IDE lets students keep the course's classes in any package, and their own in another. So the instructor's files go
 * where the student's code looks for them. Every line keeps its number.
 */
export function fittedTo(
  provided: readonly SourceFile[],
  project: Project,
  copies: readonly SourceFile[],
): SourceFile[] {
  const home = packageOf(project.required[0]) ?? "";
  const places = placesOf(provided, project, copies);
  const moved = new Map(places.flatMap(({ from, to }) => (from !== "" && from !== to ? [[from, to]] : [])));
  const importable = [
    ...places.filter(({ from }) => from === ""),
    ...project.required.map((file) => ({ file, to: packageOf(file) ?? "" })),
  ];
  // Each package would get a Maze of ours, and could not pass it to the other.
  const isApart = (place: string): boolean =>
    ![place, ""].includes(home) &&
    !provided.some(({ path }) => stemOf(path) === "Maze") &&
    project.required.some(({ text }) => /\bMaze\b/.test(withoutSlashComments(text))) &&
    !project.required.some(({ text }) => text.includes(`${place}.`) || text.includes(".Maze"));
  return places.map(({ file, from, to }) => {
    const text = [...moved].reduce(withPackageRenamed, file.text);
    const path =
      from === to ? file.path : posix.join(to === home ? "" : to.replaceAll(".", "/"), posix.basename(file.path));
    if (from !== "") return { path, text: isApart(to) ? withMazeFrom(home, text) : text };
    const needed = importable.filter((one) => ![to, ""].includes(one.to) && mentions(file, one.file));
    const header = [
      ...(to ? [`package ${to}; `] : []),
      ...needed.map((one) => `import ${one.to}.${stemOf(one.file.path)}; `),
    ];
    return { path, text: header.join("") + text };
  });
}

function withMazeFrom(home: string, text: string): string {
  const namesItBare = /(?<!\.|class +)\bMaze\b/.test(withoutSlashComments(text)) && !/(\.|class +)Maze\b/.test(text);
  return namesItBare ? text.replace(/\bpackage +[\w.]+ *;/, (line) => `${line} import ${home}.Maze;`) : text;
}

function mentions({ text }: SourceFile, { path }: SourceFile): boolean {
  return withoutSlashComments(text)
    .split(/[^\w$]+/)
    .includes(stemOf(path));
}

function placesOf(
  provided: readonly SourceFile[],
  project: Project,
  copies: readonly SourceFile[],
): { file: SourceFile; from: string; to: string }[] {
  const home = packageOf(project.required[0]) ?? "";
  const keptIn = ({ path }: SourceFile): string[] =>
    copies.filter((copy) => stemOf(copy.path) === stemOf(path)).map((copy) => packageOf(copy) ?? "");
  const wanted = new Map(provided.map((file) => [file, wantedIn(file, project, keptIn(file))]));
  const needsStudent = (file: SourceFile): boolean => project.required.some((required) => mentions(file, required));
  const placeOf = (file: SourceFile): string => {
    const own = packageOf(file);
    const siblings = provided.filter((other) => packageOf(other) === own).flatMap((other) => wanted.get(other) ?? []);
    if (own !== undefined) {
      const isNamed = project.required.some(({ text }) => withoutSlashComments(text).includes(`${own}.`));
      const members = provided.filter((other) => packageOf(other) === own);
      const taken = [...project.required, ...project.others].flatMap((one) => declaredIn(one, TYPE));
      const canJoin = members.some(needsStudent) && !members.some(({ path }) => taken.includes(stemOf(path)));
      // A package moves as a whole.
      return own === home || isNamed ? own : (siblings[0] ?? (canJoin ? home : own));
    }
    // A file that only the course's code names goes with its siblings, unless it could not see the student's class there.
    const kept = needsStudent(file) && home === "" ? undefined : keptIn(file).find((where) => siblings.includes(where));
    return wanted.get(file) ?? kept ?? (needsStudent(file) ? home : (siblings.find((where) => where !== home) ?? home));
  };
  return provided.map((file) => ({ file, from: packageOf(file) ?? "", to: placeOf(file) }));
}

/** The package in which the student's code looks for a provided class, if it does. Their copies of it are in `kept`. */
function wantedIn(provided: SourceFile, { required, others }: Project, kept: readonly string[]): string | undefined {
  const name = stemOf(provided.path);
  const users = [...required, ...others].filter((file) => mentions(file, provided));
  if (users.some((file) => declaredIn(file, TYPE).includes(name))) return undefined;
  const home = packageOf(required[0]) ?? "";
  return users.flatMap((file) => {
    const code = withoutSlashComments(file.text);
    const imports = [...code.matchAll(/\bimport\s+(?:static\s+)?([\w.]+)\.([\w*]+)\s*;/g)];
    const named = imports.find(([, , last]) => last === name)?.[1];
    if (named !== undefined) return /^javax?\./.test(named) ? [] : named;
    const used = kept.find((where) => where && [name, "*"].some((last) => code.includes(`${where}.${last}`)));
    // A file in a third package may be an old one that is never compiled.
    return used ?? (required.includes(file) || (packageOf(file) ?? "") === home ? home : []);
  })[0];
}

function withPackageRenamed(text: string, [from, to]: [string, string]): string {
  const name = from.replace(/[.$]/g, "\\$&");
  return text
    .replace(new RegExp(String.raw`\b(package|import) +${name}(\.[\w*]+)? *;`, "g"), (_, keyword, last = "") =>
      to ? `${keyword} ${to}${last};` : "",
    )
    .replace(new RegExp(String.raw`(?<![\w.])${name}\.(?=[A-Z])`, "g"), () => (to ? `${to}.` : ""));
}
