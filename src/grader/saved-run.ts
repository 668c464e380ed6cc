import type { Direction } from "../maze-api/position.js";
import type { Trace } from "../maze-api/trace.js";
import type { SourceFile } from "../sandbox/program.js";
import type { Finding } from "./report.js";
import type { Work } from "./submission/work.js";

/** A trace with what a replay shows beside it. A bare trace can be played too. */
export interface SavedRun extends Trace {
  readonly sources?: readonly SourceFile[];
  readonly findings?: readonly Finding[];
  /** The required moves. */
  readonly route?: readonly Direction[];
}

/** The required files, and those that were compiled with them or were blamed. Others that lay nearby may be someone else's. */
export function shownSources(
  work: Work,
  traces: readonly Trace[],
  findings: readonly Pick<Finding, "file">[],
): SourceFile[] {
  const paths = new Set<string | undefined>([...work.required.values()].map(({ path }) => path));
  for (const { otherFiles = [], ending } of traces)
    for (const path of [...otherFiles, ending.at?.file]) paths.add(path);
  for (const { file } of findings) paths.add(file);
  return [...work.sources, ...(work.program?.provided ?? [])].filter(({ path }) => paths.has(path));
}
