import type { Game } from "./game.js";
import { bestIn, Damaged, parseScores, printScores, type Score, STARTING_BEST, tableOf } from "./records.js";
import { parseSave, printSave } from "./save-file.js";

export const TABLE_FILE = "bestScores.txt";

/** Where named texts are kept: a folder, or a browser's storage. Any method may throw. */
export interface SaveStore {
  /** A name that no other player's file has, and nor has `TABLE_FILE`. */
  fileOf(player: string, ending: ".txt" | ".sav"): string;
  /** The name to use instead, where somebody else's file has this one. */
  standInFor?(file: string): string | undefined;
  read(file: string): string | undefined;
  write(file: string, text: string): void;
  has(file: string): boolean;
  rename(file: string, name: string): void;
  /** Keeps other games away from these files meanwhile. */
  alone(work: () => void): void;
}

/** Records and saves. A fault never ends a game: it becomes a notice, and what was there stays. */
export class GameFiles {
  readonly #saves: SaveStore;
  readonly #notices = new Set<string>();
  readonly #leftAlone = new Set<string>();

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
    return this.#look(() => this.#fileOf(player, ".txt"), parseScores) ?? [];
  }

  table(level: string): Score[] {
    return tableOf(this.#look(() => this.#placeOf(TABLE_FILE), parseScores) ?? [], level);
  }

  savedGame(player: string): Game | undefined {
    return this.#look(() => this.#fileOf(player, ".sav"), parseSave);
  }

  /** Under the first player's name. It gives nothing if it failed. */
  save(game: Game): { readonly replaced?: Game } | undefined {
    let replaced: Game | undefined;
    const isSaved = this.#change("The game was not saved", () => {
      const file = this.#fileOf(game.players[0] ?? "", ".sav");
      replaced = this.#readOrSetAside(file, parseSave);
      this.#saves.write(file, printSave(game));
    });
    return isSaved ? { replaced } : undefined;
  }

  /** Both files are read again here, since another game may have written to them. */
  record(score: Score): void {
    const { level, name } = score;
    const update = (file: string, forLevel: (scores: readonly Score[]) => Score[]): void => {
      const scores = this.#readOrSetAside(file, parseScores) ?? [];
      this.#saves.write(file, printScores([...scores.filter((old) => old.level !== level), ...forLevel(scores)]));
    };
    this.#change("The score was not kept", () => {
      update(this.#fileOf(name, ".txt"), (own) => [{ level, name, moves: bestIn([...own, score], level) }]);
      update(this.#placeOf(TABLE_FILE), (all) => tableOf(score.moves < STARTING_BEST ? [...all, score] : all, level));
    });
  }

  #fileOf(player: string, ending: ".txt" | ".sav"): string {
    return this.#placeOf(this.#saves.fileOf(player, ending));
  }

  #placeOf(file: string): string {
    const standIn = this.#saves.standInFor?.(file);
    if (standIn && !this.#saves.has(standIn) && !this.#leftAlone.has(file)) {
      this.#leftAlone.add(file);
      this.#notices.add(`${file} is not a file of this game, and is left alone. The game uses ${standIn}.`);
    }
    return standIn ?? file;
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
      let aside = `${file}.damaged`;
      for (let count = 2; this.#saves.has(aside); count++) aside = `${file}.damaged-${count}`;
      this.#saves.rename(file, aside);
      this.#notices.add(`${file} ${error.message}, and was set aside as ${aside}.`);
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
