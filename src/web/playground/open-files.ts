import posix from "path-browserify";
import { MAX_SOURCE_BYTES, sourceFile } from "../../grader/submission/submission.js";
import { openMaze } from "../../maze-api/worlds.js";
import type { PlaygroundData } from "../../playground/protocol.js";
import type { SourceFile } from "../../sandbox/program.js";
import { ifValid } from "../../text/errors.js";
import { resembles, stemOf } from "../../text/paths.js";
import { allOf, describeBytes, oneOf } from "../../text/words.js";

interface Opened {
  /** The same list as before where no program was among them. */
  readonly files: readonly SourceFile[];
  readonly maze?: string;
  /** What became of each. */
  readonly notice: string;
}

/** Puts files from the student's computer among those in the page. A program takes the name that it is handed in under. */
export async function openFiles(
  chosen: readonly File[],
  current: () => readonly SourceFile[],
  { endings, required: stems, provided, firstMaze }: PlaygroundData,
): Promise<Opened> {
  const sentences: string[] = [];
  const programs: (SourceFile & { readonly name: string })[] = [];
  let maze: string | undefined;
  for (const file of chosen) {
    const { name } = file;
    const { text, flaw } = await read(file);
    // Notepad adds .txt, and a browser a number.
    const [, stem = name, ending = ""] = /^(.*?)(?: ?\(\d+\))?(\.\w+)(?:\.txt)?$/i.exec(name) ?? [];
    const path = stem + ending.toLowerCase();
    if (text === undefined || flaw) sentences.push(`${name} was not opened, because it ${flaw}.`);
    else if (provided.some((own) => posix.basename(own.path) === path))
      sentences.push(`${name} was not opened, because the tests use the course's own copy.`);
    else if (endings.includes(ending.toLowerCase())) programs.push({ name, path, text });
    else if (firstMaze && ifValid(() => openMaze({ ...firstMaze, text }))) {
      maze = text;
      sentences.push(`${name} is now your maze.`);
    } else
      sentences.push(
        `${name} was not opened. This page takes programs that end in ${oneOf(endings)}${firstMaze ? ", and mazes" : ""}.`,
      );
  }

  let files = current();
  const taken = programs.map(({ path }) => stemOf(path));
  const names: string[] = [];
  for (const { name, path, text } of programs) {
    const importedAt = importedPath(path, [...programs, ...files]);
    const isKnown = importedAt !== undefined || files.some((own) => posix.basename(own.path) === path);
    const isLoneProgram = programs.length === 1 && stems.length === 1;
    const stem =
      stems.find((one) => one === stemOf(path)) ??
      stems.find((one) => !isKnown && !taken.includes(one) && (isLoneProgram || resembles(path, one)));
    const index = files.findIndex((own) => (stem ? stemOf(own.path) === stem : posix.basename(own.path) === path));
    const placed = { path: stem ? stem + posix.extname(path) : (files[index]?.path ?? importedAt ?? path), text };
    files = index === -1 ? [...files, placed] : files.with(index, placed);
    if (stem) taken.push(stem);
    names.push(placed.path === name ? name : `${name} as ${placed.path}`);
  }
  return { files, maze, notice: [...(names.length > 0 ? [`Opened ${allOf(names)}.`] : []), ...sentences].join(" ") };
}

async function read(file: File): Promise<{ text?: string; flaw?: string }> {
  if (file.size > MAX_SOURCE_BYTES) return { flaw: `is larger than the limit of ${describeBytes(MAX_SOURCE_BYTES)}` };
  return file.arrayBuffer().then(
    (buffer) => sourceFile(file.name, new Uint8Array(buffer)),
    () => ({ flaw: "could not be read" }),
  );
}

const IMPORTED = /["']\.\/([^"'\n]+)["']|^[ \t]*(?:from|import) +(\w[\w.]*)/gm;

/** A browser tells a page no folders, so a file goes where the code that imports it looks for it. */
function importedPath(name: string, files: readonly SourceFile[]): string | undefined {
  const paths = files
    .filter(({ path }) => path !== name)
    .flatMap(({ text }) => [...text.matchAll(IMPORTED)])
    .map(([, quoted, dotted = ""]) => quoted ?? dotted.replaceAll(".", "/"));
  const found = paths.find((path) => stemOf(path) === stemOf(name));
  return found && posix.join(posix.dirname(found), name);
}
