import type { Key } from "./keys.js";
import type { Message, Screen, Sound } from "./screen.js";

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
