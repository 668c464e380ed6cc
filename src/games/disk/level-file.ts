import { readTextFile, withFileName } from "../../io/text.js";
import type { Level } from "../../maze-api/apples/level.js";
import { parseLevels } from "../../maze-api/apples/level-file.js";

const MAX_LEVEL_FILE_BYTES = 8 * 2 ** 20;

export function readLevelFile(file: string): [Level, ...Level[]] {
  return withFileName(file, () => parseLevels(readTextFile(file, MAX_LEVEL_FILE_BYTES)));
}
