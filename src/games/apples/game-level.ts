import type { Level } from "../../maze-api/apples/level.js";
import { parseLevel } from "../../maze-api/apples/level-file.js";

/** A level as the game lists it, in a form that can go into a page or a save. */
export interface LevelEntry {
  /** What its records are kept under. One word. */
  readonly key: string;
  readonly number: number;
  readonly text: string;
  /** In LURD letters. For one player it has the fewest moves; for two, their moves in turn. */
  readonly solution?: string;
}

export interface GameLevel extends LevelEntry {
  readonly level: Level;
}

export function openLevel(entry: LevelEntry): GameLevel {
  return { ...entry, level: parseLevel(entry.text) };
}

export function headingOf({ number, level }: GameLevel): string {
  return `Level ${number}${level.title ? `: ${level.title}` : ""}`;
}
