import type { Hint, Warning } from "./adviser.js";
import type { Game } from "./game.js";
import type { Key } from "./keys.js";
import type { Score } from "./records.js";

export const GAME_TITLE = "Mouse and apples";

export const RULES =
  "Push every apple onto a storage place and eat all the cheese, in as few moves as you can. " +
  "The mouse pushes one apple at a time, and cannot pull.";

export type Sound = "step" | "push" | "store" | "cheese" | "undo" | "win" | "beep";

export interface Message {
  readonly text: string;
  readonly tone: "plain" | "good" | "bad";
}

export interface Choice {
  readonly label: string;
  readonly note?: string;
}

export interface PlayScreen {
  readonly kind: "play";
  readonly game: Game;
  /** The fewest moves that store the apples, cheese aside. */
  readonly par?: number;
  /** For each player. */
  readonly bests: readonly number[];
  readonly hint?: Hint;
  readonly warning?: Warning;
  /** Once the level is over. */
  readonly result?: { readonly headline: string; readonly lines: readonly string[]; readonly next: string };
}

/** All that a front end shows, words included, so that the two cannot drift apart. */
export type Screen =
  | PlayScreen
  | { readonly kind: "name"; readonly title: string; readonly typed: string; readonly canGoBack: boolean }
  | {
      readonly kind: "menu";
      readonly title: string;
      readonly choices: readonly Choice[];
      readonly selected: number;
      readonly canGoBack: boolean;
    }
  | { readonly kind: "scores"; readonly title: string; readonly scores: readonly Score[] }
  /** Where the front end is still there after a quit, as a page is, "escape" takes the quit back. */
  | { readonly kind: "ended"; readonly lines: readonly string[]; readonly canGoBack: boolean };

/** A part of a session that has the keyboard: a question, a menu or a level. */
export interface Mode {
  screen(): Screen;
  press(key: Key): void;
}

/** How a mode answers a key, besides changing its screen. */
export interface Voice {
  say(text: string, tone?: Message["tone"]): void;
  play(...sounds: Sound[]): void;
  /** Beeps, and says why. */
  refuse(text: string): void;
  quit(): void;
}

export const INVALID_KEY = "INVALID KEY!";
