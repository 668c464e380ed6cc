import type { ApiMethod } from "../../maze-api/api.js";
import type { SourceFile } from "../../sandbox/program.js";
import { explainError } from "../../text/errors.js";
import { groupedBy } from "../../text/maps.js";
import { printable, printableLine } from "../../text/printable.js";
import { shortened } from "../../text/words.js";
import { digestOfText, type IdenticalSet, identicalSets, type WrittenFile } from "./identical.js";
import { type Passage, passageHashes, passagesOf } from "./passages.js";
import { type Entrant, rankPairs } from "./rank-pairs.js";

const MAX_SHOWN_CHARACTERS = 40_000;
const MAX_SHOWN_FILES = 10;

export interface Compared extends Entrant {
  readonly id: string;
  /** Members of a group share it. Their one piece of work is entered once. */
  readonly origin: string;
  /** Older versions of Moodle give each member a copy, and then only this is shared. */
  readonly group?: string;
  readonly written?: readonly WrittenFile[];
  /** Reads the work again. Only the students of the closest pairs are asked. */
  files(): Promise<readonly SourceFile[]>;
}

/** Lines that the other student has too. */
export interface Block {
  readonly firstLine: number;
  readonly lastLine: number;
  /** Where they start in the other's work. */
  readonly partner: { readonly path: string; readonly line: number };
}

export interface Side {
  readonly id: string;
  readonly files: readonly (SourceFile & { readonly blocks: readonly Block[] })[];
}

export interface SimilarPair {
  /** 100 where files are identical. */
  readonly percent: number;
  readonly sides: readonly Side[];
  /** `others` have the same files as the two sides. */
  readonly identical?: { readonly files: readonly string[]; readonly others: readonly string[] };
}

/** Leads for a person to look at, identical files first. Nothing here ever changes a mark. */
export async function similarPairs(
  everyone: readonly Compared[],
  starters: readonly SourceFile[],
  api: readonly ApiMethod[],
): Promise<SimilarPair[]> {
  const students = [
    ...new Map(
      everyone.map((student) => [student.group === undefined ? student.origin : `/${student.group}`, student]),
    ).values(),
  ];
  const at = (indexes: readonly number[]): Compared[] => indexes.flatMap((index) => students[index] ?? []);
  const sets = identicalSets(students);
  const pairs: SimilarPair[] = [];
  for (const set of sets) pairs.push(await identicalPair(at(set.holders), set));
  const works = students.map(({ written = [] }) =>
    written
      .map(({ digest }) => digest)
      .sort()
      .join(),
  );
  const isKnown = (first: number, second: number): boolean => works[first] !== "" && works[first] === works[second];
  for (const { first, second, share, shared } of rankPairs(students, await passageHashes(starters, api), isKnown)) {
    pairs.push({ percent: Math.round(share * 100), sides: await sidesOf(at([first, second]), shared, api) });
  }
  return pairs;
}

/** Several students with the same file are each paired with the first of them. */
export function pairsOfIds({
  sides,
  percent,
  identical,
}: SimilarPair): { ids: string[]; percent: number; identical?: readonly string[] }[] {
  const [first = "", ...rest] = [...sides.map(({ id }) => id), ...(identical?.others ?? [])];
  return rest.map((id) => ({ ids: [first, id], percent, identical: identical?.files }));
}

async function identicalPair(students: readonly Compared[], { files }: IdenticalSet): Promise<SimilarPair> {
  const two = await Promise.all(students.slice(0, 2).map(reread));
  const copies = two.map(({ sources }) =>
    files.map(({ digest }) => sources.find(({ text }) => digestOfText(text) === digest)),
  );
  const sides = two.map(({ id, failure }, side) => {
    const whole = (copies[side] ?? []).flatMap((file, index) => {
      const partner = { path: printableLine(copies[1 - side]?.[index]?.path ?? ""), line: 1 };
      return file ? shown(file, [{ firstLine: 1, lastLine: file.text.trimEnd().split("\n").length, partner }]) : [];
    });
    return failure ?? { id, files: whole.slice(0, MAX_SHOWN_FILES) };
  });
  const others = students.slice(2).map(({ id }) => id);
  return { percent: 100, sides, identical: { files: files.map(({ path }) => printableLine(path)), others } };
}

async function sidesOf(
  students: readonly Compared[],
  shared: ReadonlySet<number>,
  api: readonly ApiMethod[],
): Promise<Side[]> {
  const two = await Promise.all(
    students.map(async (student) => {
      const read = await reread(student);
      return { ...read, passages: (await passagesOf(read.sources, api)).filter(({ hash }) => shared.has(hash)) };
    }),
  );
  return two.map(({ id, sources, passages, failure }, side) => {
    const other = two[1 - side];
    const places = groupedBy(other?.passages ?? [], ({ hash }) => hash);
    const files = sources.flatMap((file, index) => {
      const own = passages.filter((passage) => passage.file === index);
      const blocks = blocksOf(own, places, (at) => printableLine(other?.sources[at]?.path ?? ""));
      return blocks.length > 0 ? shown(file, blocks) : [];
    });
    return failure ?? { id, files: files.slice(0, MAX_SHOWN_FILES) };
  });
}

/** A block goes on while its passages follow each other in the other's work too, so code that was moved is a block of its own. */
function blocksOf(
  own: readonly Passage[],
  places: ReadonlyMap<number, readonly Passage[]>,
  pathOf: (file: number) => string,
): Block[] {
  const blocks: Block[] = [];
  let theirs: Passage | undefined;
  for (const { hash, firstLine, lastLine } of own.toSorted((first, second) => first.firstLine - second.firstLine)) {
    const [last, before] = [blocks.at(-1), theirs];
    const next = places
      .get(hash)
      ?.find(
        (one) => one.file === before?.file && one.firstLine >= before.firstLine && one.firstLine <= before.lastLine + 1,
      );
    theirs = next ?? places.get(hash)?.[0];
    if (last && lastLine <= last.lastLine) continue;
    if (last && next && firstLine <= last.lastLine + 1) blocks.splice(-1, 1, { ...last, lastLine });
    else {
      const start = Math.max(firstLine, (last?.lastLine ?? 0) + 1);
      const partner = { path: theirs ? pathOf(theirs.file) : "", line: (theirs?.firstLine ?? 1) + start - firstLine };
      blocks.push({ firstLine: start, lastLine, partner });
    }
  }
  return blocks;
}

function shown({ path, text }: SourceFile, blocks: readonly Block[]): Side["files"][number] {
  return { path: printableLine(path), text: printable(shortened(text.trimEnd(), MAX_SHOWN_CHARACTERS)), blocks };
}

/** The work is read a second time to be shown, and may have gone since. The pair is still a lead. */
async function reread({
  id,
  files,
}: Compared): Promise<{ id: string; sources: readonly SourceFile[]; failure?: Side }> {
  try {
    return { id, sources: await files() };
  } catch (error) {
    const text = `The work of ${id} could not be read again: ${explainError(error)}.`;
    return { id, sources: [], failure: { id, files: [shown({ path: "Not shown", text }, [])] } };
  }
}
