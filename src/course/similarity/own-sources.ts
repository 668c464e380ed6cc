import { posix } from "node:path";
import type { Rubric } from "../../grader/rubric/rubric.js";
import type { Work } from "../../grader/submission/work.js";
import { safeFileName } from "../../io/digest.js";
import { languageOfFile } from "../../languages/languages.js";
import type { SourceFile } from "../../sandbox/program.js";

/**
 * The student's own code, flat and under names that any disk takes: without the course's `Maze`, typings, data, or
 * a second copy of a required file.
 */
export function ownSources({ sources, required }: Work, { files, programSettings }: Rubric): SourceFile[] {
  const notOwn = new Set([...files, ...(programSettings.world ? ["Maze"] : [])]);
  const taken = new Set<string>();
  return sources.flatMap(({ path, text }, index) => {
    const { name, ext } = posix.parse(path);
    if (!languageOfFile(path) || name.endsWith(".d") || (index >= required.size && notOwn.has(name))) return [];
    // A plain name keeps its capitals, which Java needs.
    const stem = safeFileName(name.toLowerCase()) === name.toLowerCase() ? name : safeFileName(name);
    const file = taken.has(`${stem}${ext}`.toLowerCase()) ? `${stem}~${index}${ext}` : stem + ext;
    taken.add(file.toLowerCase());
    return [{ path: file, text }];
  });
}
