import { Damaged } from "./damaged.js";
import type { Game } from "./game.js";
import { bestIn, parseScores, printScores, type Score, STARTING_BEST, tableOf } from "./records.js";
import { parseSave, printSave } from "./save.js";

export const TABLE_FILE = "bestScores.txt";

/** Where named texts are kept: a folder, or a browser's storage. Any method may throw. */
export interface SaveStore {
  /** A name that no other player's file has, and nor has `TABLE_FILE`. */
  fileOf(player: string, ending: ".txt" | ".sav"): string;
  read(file: string): string | undefined;
  write(file: string, text: string): void;
  /** Moves a file to a name that is not in use, and gives that. */
  setAside(file: string): string;
  /** Keeps other games away from these files meanwhile. */
  alone(work: () => void): void;
}

/** Records and saves. A fault never ends a game: it becomes a notice, and what was there stays. */
export class Archive {
  readonly #saves: SaveStore;
  readonly #notices = new Set<string>();

  constructor(saves: SaveStore) {
    this.#saves = saves;
  }

  /** What has gone wrong since the last call. */
  takeNotices(): string[] {
    const notices = [...this.#notices];
    this.#notices.clear();
    return notices;
  }

  scoresOf(player: string): Score[] {
    return this.#look(() => this.#saves.fileOf(player, ".txt"), parseScores) ?? [];
  }

  table(level: string): Score[] {
    return tableOf(this.#look(() => TABLE_FILE, parseScores) ?? [], level);
  }

  savedGame(player: string): Game | undefined {
    return this.#look(() => this.#saves.fileOf(player, ".sav"), parseSave);
  }

  /** Under the first player's name. False if it failed. */
  save(game: Game): boolean {
    return this.#change("The game was not saved", () => {
      const file = this.#saves.fileOf(game.players[0] ?? "", ".sav");
      this.#readOrSetAside(file, parseSave);
      this.#saves.write(file, printSave(game));
    });
  }

  /** Both files are read again here, since another game may have written to them. */
  record(score: Score): void {
    const { level, name } = score;
    const update = (file: string, forLevel: (scores: readonly Score[]) => Score[]): void => {
      const scores = this.#readOrSetAside(file, parseScores) ?? [];
      this.#saves.write(file, printScores([...scores.filter((old) => old.level !== level), ...forLevel(scores)]));
    };
    this.#change("The score was not kept", () => {
      update(this.#saves.fileOf(name, ".txt"), (own) => [{ level, name, moves: bestIn([...own, score], level) }]);
      update(TABLE_FILE, (all) => tableOf(score.moves < STARTING_BEST ? [...all, score] : all, level));
    });
  }

  /** Reading takes no lock, so that a folder that cannot be written to still shows its records. */
  #look<Value>(fileOf: () => string, parse: (text: string) => Value): Value | undefined {
    let value: Value | undefined;
    try {
      const text = this.#saves.read(fileOf());
      value = text === undefined ? undefined : parse(text);
    } catch (error) {
      if (!(error instanceof Damaged)) this.#complain("Records and saves cannot be read", error);
      else {
        this.#change("A damaged file could not be set aside", () => {
          value = this.#readOrSetAside(fileOf(), parse);
        });
      }
    }
    return value;
  }

  #readOrSetAside<Value>(file: string, parse: (text: string) => Value): Value | undefined {
    try {
      const text = this.#saves.read(file);
      return text === undefined ? undefined : parse(text);
    } catch (error) {
      if (!(error instanceof Damaged)) throw error;
      this.#notices.add(`${file} ${error.message}, and was set aside as ${this.#saves.setAside(file)}.`);
      return undefined;
    }
  }

  #change(failure: string, work: () => void): boolean {
    try {
      this.#saves.alone(work);
      return true;
    } catch (error) {
      this.#complain(failure, error);
      return false;
    }
  }

  #complain(failure: string, error: unknown): void {
    this.#notices.add(`${failure}. ${error instanceof Error ? error.message : String(error)}`);
  }
}
