import { storedCount } from "../../maze-api/apples/board.js";
import type { Direction } from "../../maze-api/position.js";
import type { Adviser, Hint } from "./adviser.js";
import { acted, type Game, isOver, winnerOf } from "./game.js";
import type { GameFiles } from "./game-files.js";
import { headingOf } from "./game-level.js";
import { directionFor, isKeyOfPlay, type Key, STEERING_LABELS } from "./keys.js";
import { bestIn, type Score } from "./records.js";
import { INVALID_KEY, type Mode, type Screen, type Sound, type Voice } from "./screen.js";
import { type Result, resultOf } from "./status.js";

interface Surroundings {
  readonly voice: Voice;
  readonly gameFiles: GameFiles;
  readonly adviser: Adviser;
  /** Absent on the last level. */
  readonly nextNumber?: number;
  showMenu(): void;
  save(): void;
  goOn(result: Result): void;
}

/** One level, from its first move to the key after its last. */
export class Playing implements Mode {
  readonly #around: Surroundings;
  #game: Game;
  #bests: number[];
  #hint: Hint | undefined;
  #table: readonly Score[] | undefined;
  #result: Result | undefined;

  constructor(game: Game, around: Surroundings) {
    this.#game = game;
    this.#around = around;
    this.#bests = this.#readBests();
  }

  get game(): Game {
    return this.#game;
  }

  get isOver(): boolean {
    return this.#result !== undefined;
  }

  screen(): Screen {
    const game = this.#game;
    const { adviser } = this.#around;
    if (this.#table) return { kind: "scores", title: `Best scores. ${headingOf(game.entry)}`, scores: this.#table };
    const warning = this.#result ? undefined : adviser.warning(game.board);
    const par = adviser.solution?.length;
    return { kind: "play", game, par, bests: this.#bests, hint: this.#hint, warning, result: this.#result };
  }

  press(typed: Key): void {
    const key = typed.toLowerCase();
    const { voice, gameFiles } = this.#around;
    this.#hint = undefined;
    if (key === "q" && !(this.#result && this.#around.nextNumber === undefined)) voice.quit();
    else if (this.#table) this.#table = undefined;
    else if (key === "b") this.#table = gameFiles.table(this.#game.entry.key);
    else if (key === "m") this.#around.showMenu();
    else if (!this.#result) this.#command(key);
    // A key of the game was meant for the game, by a player who has not yet seen that it is over.
    else if (!isKeyOfPlay(key, this.#game.players.length)) this.#around.goOn(this.#result);
  }

  #command(key: Key): void {
    const game = this.#game;
    const { voice, adviser } = this.#around;
    const direction = directionFor(key, game.turn);
    if (direction) this.#move(direction);
    else if (key === "u") this.#undo();
    else if (key === "c") this.#cheat();
    else if (key === "r") {
      if (game.board !== game.start) this.#game = acted(game, "restart") ?? game;
      voice.say(game === this.#game ? "This is the start." : "Back at the start. Undo takes that back.");
    } else if (key === "h") {
      this.#hint = adviser.hint(game.board, game.turn);
      voice.say(this.#hint.text);
    } else if (key === "s") this.#around.save();
    else if (game.players.length > 1 && directionFor(key, game.turn === 0 ? 1 : 0)) {
      voice.refuse(`It is ${game.players[game.turn]}'s turn (${STEERING_LABELS[game.turn]}).`);
    } else voice.refuse(INVALID_KEY);
  }

  #move(direction: Direction): void {
    const before = this.#game;
    const { voice } = this.#around;
    const game = acted(before, direction);
    if (!game) {
      voice.refuse("CANNOT GO THERE!");
      return;
    }
    this.#game = game;
    const { players, turn, board } = game;
    if (isOver(game)) {
      this.#finish();
      return;
    }
    voice.play(soundOf(before, game));
    if (players.length > 1 && turn === before.turn) voice.say(`${players[1 - turn]} cannot move, and passes.`);
    else if (storedCount(board) === board.apples.length)
      voice.say("Every apple is in store. Now eat the cheese!", "good");
  }

  #undo(): void {
    const { last } = this.#game;
    const { voice } = this.#around;
    if (!last) {
      voice.refuse("There is no move to undo.");
      return;
    }
    this.#game = last.before;
    voice.play("undo");
    voice.say(
      `Undo: the ${last.action === "cheat" || last.action === "restart" ? last.action : "last move"} is undone.`,
    );
  }

  #cheat(): void {
    const { voice } = this.#around;
    const game = acted(this.#game, "cheat");
    if (!game) {
      voice.refuse("Not even a cheat can win this level.");
      return;
    }
    this.#game = game;
    voice.play("beep", "beep", "beep");
    voice.say("PLAYER CHEATED!", "bad");
  }

  #finish(): void {
    const game = this.#game;
    const { voice, gameFiles, adviser, nextNumber } = this.#around;
    const winner = winnerOf(game);
    const [name, moves = 0] = winner === undefined ? [] : [game.players[winner], game.moves[winner]];
    const before = this.#readBests();
    // One player's cheat must not hand the other a record.
    if (name && (!game.hasCheated || game.players.length === 1))
      gameFiles.record({ level: game.entry.key, name, moves });
    this.#bests = this.#readBests();
    const isNewBest = this.#bests.some((best, player) => best < (before[player] ?? 0));
    this.#result = resultOf(game, { par: adviser.solution?.length, isNewBest, nextNumber });
    voice.play("win");
  }

  #readBests(): number[] {
    return this.#game.players.map((name) => bestIn(this.#around.gameFiles.scoresOf(name), this.#game.entry.key));
  }
}

function soundOf({ board: before }: Game, { board }: Game): Sound {
  if (storedCount(board) > storedCount(before)) return "store";
  if (board.cheese !== before.cheese) return "cheese";
  return board.apples === before.apples ? "step" : "push";
}
