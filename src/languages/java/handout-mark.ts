import type { SourceFile } from "../../sandbox/program.js";
import { stemOf } from "../../text/paths.js";

/** Handouts that students already have carry these words, so they can never change. */
export const HANDOUT_MARK = "mazegrade wrote this file, and ignores it when it grades.";

export function isFromHandout({ path, text }: SourceFile): boolean {
  return /^(Maze|Check|CheckMazes)$/.test(stemOf(path)) && text.includes(HANDOUT_MARK);
}
