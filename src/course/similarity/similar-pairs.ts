import type { ApiMethod } from "../../maze-api/api.js";
import type { SourceFile } from "../../sandbox/program.js";
import { explainError } from "../../text/errors.js";
import { printable, printableLine } from "../../text/printable.js";
import { shortened } from "../../text/words.js";
import { passageHashes, passagesOf } from "./passages.js";
import { type Entrant, rankPairs } from "./rank-pairs.js";

const MAX_SHOWN_CHARACTERS = 40_000;

export interface Compared extends Entrant {
  readonly id: string;
  /** Members of a group share it. Their one piece of work is entered once. */
  readonly origin: string;
  /** Older versions of Moodle give each member a copy, and then only this is shared. */
  readonly group?: string;
  /** Reads the work again. Only the students of the closest pairs are asked. */
  files(): Promise<readonly SourceFile[]>;
}

export interface Side {
  readonly id: string;
  readonly files: readonly (SourceFile & { readonly sharedLines: readonly number[] })[];
}

export interface SimilarPair {
  readonly percent: number;
  readonly sides: readonly Side[];
}

/** Leads for a person to look at. Nothing here ever changes a mark. */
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
  const pairs: SimilarPair[] = [];
  for (const { first, second, share, shared } of rankPairs(students, await passageHashes(starters, api))) {
    const two = [first, second].flatMap((index) => students[index] ?? []);
    pairs.push({
      percent: Math.round(share * 100),
      sides: await Promise.all(two.map((one) => sideOf(one, shared, api).catch((error) => unshown(one, error)))),
    });
  }
  return pairs;
}

async function sideOf(student: Compared, shared: ReadonlySet<number>, api: readonly ApiMethod[]): Promise<Side> {
  const sources = await student.files();
  const lines = sources.map(() => new Set<number>());
  for (const { hash, file, firstLine, lastLine } of await passagesOf(sources, api)) {
    for (let line = firstLine; shared.has(hash) && line <= lastLine; line++) lines[file]?.add(line);
  }
  const files = sources.map(({ path, text }, index) => ({
    path: printableLine(path),
    text: printable(shortened(text.trimEnd(), MAX_SHOWN_CHARACTERS)),
    sharedLines: [...(lines[index] ?? [])],
  }));
  return { id: student.id, files: files.filter(({ sharedLines }) => sharedLines.length > 0).slice(0, 10) };
}

/** The work is read a second time to be shown, and may have gone since. The pair is still a lead. */
function unshown({ id }: Compared, error: unknown): Side {
  const text = printable(`The work of ${id} could not be read again: ${explainError(error)}.`);
  return { id, files: [{ path: "Not shown", text, sharedLines: [1] }] };
}
