import type { Rubric } from "../../grader/rubric/rubric.js";
import { bareCode, isStarter } from "../../grader/submission/candidates.js";
import { digestOf } from "../../io/digest.js";
import { languageOfFile } from "../../languages/languages.js";
import type { SourceFile } from "../../sandbox/program.js";
import { cached, groupedBy } from "../../text/maps.js";

export interface WrittenFile {
  readonly path: string;
  readonly digest: string;
}

export interface IdenticalSet {
  /** Indexes of the students, in order. */
  readonly holders: readonly number[];
  /** As the first of them has them. */
  readonly files: readonly WrittenFile[];
}

export function digestOfText(text: string): string {
  return digestOf(text.trim());
}

/** The files that hold code of the student's own. */
export function writtenFilesOf(sources: readonly SourceFile[], rubric: Rubric): WrittenFile[] {
  return sources
    .filter((file) => bareCode(file.text, languageOfFile(file.path)) !== "" && !isStarter(file, rubric))
    .filter(({ text }) => !rubric.provided.some((given) => given.text.trim() === text.trim()))
    .map(({ path, text }) => ({ path, digest: digestOfText(text) }));
}

/** Students who handed in the same files. It does not matter how short a file is, or how many have it. */
export function identicalSets(students: readonly { readonly written?: readonly WrittenFile[] }[]): IdenticalSet[] {
  const byDigest = new Map<string, { file: WrittenFile; holders: Set<number> }>();
  for (const [index, { written = [] }] of students.entries()) {
    for (const file of written) cached(byDigest, file.digest, () => ({ file, holders: new Set() })).holders.add(index);
  }
  const shared = [...byDigest.values()].filter(({ holders }) => holders.size > 1);
  const sets = [...groupedBy(shared, ({ holders }) => [...holders].join()).values()];
  return sets.map((found) => ({ holders: [...(found[0]?.holders ?? [])], files: found.map(({ file }) => file) }));
}
