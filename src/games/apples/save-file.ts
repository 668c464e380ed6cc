import { FormatError } from "../../text/errors.js";
import { type Action, acted, actionsOf, type Game, newGame } from "./game.js";
import { openLevel } from "./game-level.js";
import { nameComplaint } from "./player-name.js";
import { Damaged } from "./records.js";

const SAVE_VERSION = 1;
const LETTERS: Record<Action, string> = { left: "l", up: "u", right: "r", down: "d", cheat: "!", restart: "/" };
const ACTIONS = new Map(Object.entries(LETTERS).map(([action, letter]) => [letter, action as Action]));

/** A save holds its level and what was done, not a position: it needs no other file, and undo outlives it. */
export function printSave(game: Game): string {
  const { key, number, text } = game.entry;
  const actions = actionsOf(game).map((action) => LETTERS[action]);
  const { players, start } = game;
  const save = { version: SAVE_VERSION, key, number, text, players, cheese: start.cheese, actions: actions.join("") };
  return `${JSON.stringify(save, undefined, 2)}\n`;
}

/** Checked here and not with zod, which is larger than the whole page that this goes into. */
export function parseSave(saved: string): Game {
  try {
    const { version, key, number, text, players, cheese, actions }: Record<string, unknown> = JSON.parse(saved) ?? {};
    Damaged.checkVersion(version, SAVE_VERSION);
    Damaged.unless(typeof key === "string" && /^[\w-]+$/.test(key) && typeof number === "number");
    Damaged.unless(typeof text === "string" && typeof actions === "string");
    const entry = openLevel({ key, number, text });
    const { mice, tunnels } = entry.level;
    Damaged.unless(Array.isArray(players) && players.length === mice.length);
    Damaged.unless(players.every((name) => typeof name === "string" && !nameComplaint(name)));
    Damaged.unless(Array.isArray(cheese) && cheese.every((cell) => tunnels.has(cell) && !mice.includes(cell)));
    let game = newGame(entry, players, cheese);
    for (const letter of actions) {
      const action = ACTIONS.get(letter);
      const next = action && acted(game, action);
      Damaged.unless(next !== undefined);
      game = next;
    }
    return game;
  } catch (error) {
    throw error instanceof SyntaxError || error instanceof FormatError ? new Damaged("is damaged") : error;
  }
}
