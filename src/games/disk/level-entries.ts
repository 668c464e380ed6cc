import { readFileSync } from "node:fs";
import { digestOf } from "../../io/digest.js";
import { packagePath } from "../../io/package-paths.js";
import { readTextFile } from "../../io/text.js";
import type { Level } from "../../maze-api/apples/level.js";
import { parseLevel, parseLevels, printLevel } from "../../maze-api/apples/level-file.js";
import { withFileName } from "../../text/errors.js";
import type { LevelEntry } from "../apples/game-level.js";

interface Solutions {
  readonly version: 1;
  /** By the name of the level's file, in the order of play. */
  readonly solutions: Readonly<Record<string, string>>;
}

export function shippedLevels(): LevelEntry[] {
  const { solutions }: Solutions = JSON.parse(readFileSync(packagePath("mazes", "apples", "solutions.json"), "utf8"));
  return Object.entries(solutions).map(([key, solution]) => {
    const [level] = readLevelFile(packagePath("mazes", "apples", `${key}.maz`));
    return { key, number: Number(key.replace(/\D/g, "")), text: printLevel(level), solution };
  });
}

/** Records follow a level's layout, whatever its file or its title is called. */
export function levelsInFile(file: string): LevelEntry[] {
  const shipped = new Map(shippedLevels().map((entry) => [digestOfLayout(parseLevel(entry.text)), entry]));
  const levels = readLevelFile(file);
  return levels.map((level, index): LevelEntry => {
    const digest = digestOfLayout(level);
    const ours = shipped.get(digest);
    const number = (levels.length === 1 && ours?.number) || index + 1;
    return { key: ours?.key ?? `custom-${digest}`, number, text: printLevel(level), solution: ours?.solution };
  });
}

function digestOfLayout(level: Level): string {
  return digestOf(printLevel({ ...level, title: undefined })).slice(0, 12);
}

const MAX_LEVEL_FILE_BYTES = 8 * 2 ** 20;

export function readLevelFile(file: string): [Level, ...Level[]] {
  return withFileName(file, () => parseLevels(readTextFile(file, MAX_LEVEL_FILE_BYTES)));
}
