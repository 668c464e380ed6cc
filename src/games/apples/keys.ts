import { DIRECTIONS, type Direction } from "../../maze-api/position.js";
import type { Owner } from "../../maze-api/scene.js";

/** One typed character, a `Direction` for an arrow, or the lower-case name of another key, such as "enter". */
export type Key = string;

export const COMMANDS = [
  { key: "u", label: "Undo" },
  { key: "h", label: "Hint" },
  { key: "r", label: "Restart" },
  { key: "s", label: "Save" },
  { key: "b", label: "Best scores" },
  { key: "m", label: "Menu" },
  { key: "c", label: "Cheat" },
  { key: "q", label: "Quit" },
] as const;

export const STEERING_LABELS = ["arrow keys", "I J K L"] as const;

const SECOND_MOUSE: Record<Direction, Key> = { up: "i", left: "j", down: "k", right: "l" };

export function keyFor(direction: Direction, player: Owner): Key {
  return player === 0 ? direction : SECOND_MOUSE[direction];
}

export function directionFor(key: Key, player: Owner): Direction | undefined {
  return DIRECTIONS.find((direction) => keyFor(direction, player) === key);
}

/** Whether a key acts on the board, and so has no use once the level is over. */
export function isKeyOfPlay(key: Key, playerCount: number): boolean {
  const steers = directionFor(key, 0) ?? (playerCount > 1 ? directionFor(key, 1) : undefined);
  return steers !== undefined || ["u", "h", "r", "s", "c"].includes(key);
}

/** What a click on a line of a menu sends. No keyboard has it. */
export function choiceKey(index: number): Key {
  return `choice ${index}`;
}
