import { numberedLines } from "../../text/lines.js";
import { nameComplaint } from "./player-name.js";

export const STARTING_BEST = 500;
const TABLE_LENGTH = 6;
const RECORDS_VERSION = 1;

/** One line of `bestScores.txt` or of a player's own file. */
export interface Score {
  readonly level: string;
  readonly moves: number;
  readonly name: string;
}

export function parseScores(text: string): Score[] {
  const [header, ...lines] = numberedLines(text)
    .map((line) => line.text.trim())
    .filter((line) => line !== "");
  Damaged.checkVersion(Number(/^mazegrade scores (\d+)$/.exec(header ?? "")?.[1]), RECORDS_VERSION);
  return lines.map((line) => {
    const [, level, moves, name = ""] = /^([\w-]+)\s+(\d{1,9})\s+(\S+)$/.exec(line) ?? [];
    Damaged.unless(level !== undefined && !nameComplaint(name));
    return { level, moves: Number(moves), name };
  });
}

export function printScores(scores: readonly Score[]): string {
  const lines = scores.map(({ level, moves, name }) => `${level} ${moves} ${name}\n`);
  return `mazegrade scores ${RECORDS_VERSION}\n${lines.join("")}`;
}

export function bestIn(scores: readonly Score[], level: string): number {
  return Math.min(STARTING_BEST, ...scores.filter((score) => score.level === level).map(({ moves }) => moves));
}

/** The six best players on a level, each once. Of equals, the earlier stays ahead. */
export function tableOf(scores: readonly Score[], level: string): Score[] {
  const names = Array.from({ length: TABLE_LENGTH }, (_, index) => `anonymous${index + 1}`);
  const anonymous = names.map((name) => ({ level, moves: STARTING_BEST, name }));
  return [...anonymous, ...scores.filter((score) => score.level === level)]
    .sort((first, second) => first.moves - second.moves)
    .filter(({ name }, index, all) => all.findIndex((other) => other.name === name) === index)
    .slice(0, TABLE_LENGTH);
}

/** A file of ours that cannot be used. The message follows the file's name. */
export class Damaged extends Error {
  static checkVersion(found: unknown, known: number): void {
    if (found === known) return;
    throw new Damaged(typeof found === "number" && found > known ? "is from a newer mazegrade" : "is damaged");
  }

  static unless(isSound: boolean): asserts isSound {
    if (!isSound) throw new Damaged("is damaged");
  }
}
