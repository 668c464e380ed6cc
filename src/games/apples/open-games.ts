import type { GameLevel } from "./game-level.js";
import type { Playing } from "./playing.js";

export interface OpenGame {
  readonly playing: Playing;
  /** Absent for a saved game whose level is not among the session's. */
  readonly listed?: GameLevel;
  /** Its save, as it was last loaded or written. */
  saved?: string;
}

/** Every game that was begun or loaded. They stay until the session ends, so that no menu can lose one. */
export class OpenGames {
  readonly #games = new Set<OpenGame>();

  /** Adds a game, or makes one that is there the latest. */
  putLast(open: OpenGame): void {
    this.#games.delete(open);
    this.#games.add(open);
  }

  /** Those that have had a move and are not over, for any number of players unless one is given. */
  unfinished(playerCount?: number): OpenGame[] {
    return [...this.#games].filter(
      ({ playing: { game, isOver } }) =>
        !isOver && game.last && (playerCount === undefined || game.players.length === playerCount),
    );
  }

  /** The latest unfinished game on this level whose players are all among `names`. */
  begunOn(entry: GameLevel, names: readonly string[]): OpenGame | undefined {
    return this.unfinished().findLast(
      ({ listed, playing }) => listed === entry && playing.game.players.every((name) => names.includes(name)),
    );
  }

  savedAs(text: string): OpenGame | undefined {
    return [...this.#games].find(({ saved }) => saved === text);
  }
}
