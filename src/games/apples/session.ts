import { seededRandom } from "../../maze-api/random.js";
import { counted } from "../../text/words.js";
import { Adviser } from "./adviser.js";
import { scatterCheese } from "./cheese.js";
import { type Game, newGame } from "./game.js";
import { GameFiles, type SaveStore } from "./game-files.js";
import { type GameLevel, headingOf, type LevelEntry, openLevel } from "./game-level.js";
import type { Key } from "./keys.js";
import { type OpenGame, OpenGames } from "./open-games.js";
import { Playing } from "./playing.js";
import { askChoice, askName, type Option } from "./questions.js";
import { bestIn } from "./records.js";
import { printSave } from "./save-file.js";
import type { Message, Mode, Screen, Sound, Voice } from "./screen.js";
import type { Result } from "./status.js";

export interface Setup {
  readonly levels: readonly LevelEntry[];
  readonly name?: string;
  /** The index of the level to start on, with no menu. */
  readonly startAt?: number;
  readonly seed: number;
  readonly hasCheese: boolean;
}

/** With no seed, a page takes a new one each time it is opened. */
export type PageSetup = Omit<Setup, "seed"> & Partial<Pick<Setup, "seed">>;

/** The whole game from the first question to the last key, for any front end. It has no I/O but its `SaveStore`. */
export class Session {
  readonly #setup: Setup;
  readonly #levels: readonly GameLevel[];
  readonly #gameFiles: GameFiles;
  readonly #games = new OpenGames();
  #mode: Mode;
  #names: readonly string[] = [];
  #messages: Message[] = [];
  #sounds: Sound[] = [];
  readonly #voice: Voice = {
    say: (text: string, tone: Message["tone"] = "plain"): void => void this.#messages.push({ text, tone }),
    play: (...sounds: Sound[]): void => void this.#sounds.push(...sounds),
    refuse: (text: string): void => {
      this.#voice.say(text, "bad");
      this.#voice.play("beep");
    },
    quit: (): void => this.#end(["PLAYER WANTS TO QUIT."]),
  };

  constructor(setup: Setup, saves: SaveStore) {
    this.#setup = setup;
    this.#levels = setup.levels.map(openLevel);
    this.#gameFiles = new GameFiles(saves);
    this.#mode = askName(this.#voice, "What is your name?", (name) => this.#welcome(name));
    if (setup.name) this.#welcome(setup.name);
    this.#passOnNotices();
  }

  get screen(): Screen {
    return this.#mode.screen();
  }

  /** The answer to the last key. */
  get messages(): readonly Message[] {
    return this.#messages;
  }

  press(key: Key): readonly Sound[] {
    [this.#messages, this.#sounds] = [[], []];
    this.#mode.press(key);
    this.#passOnNotices();
    return this.#sounds;
  }

  #welcome(name: string): void {
    this.#names = [name];
    const first = this.#levels[this.#setup.startAt ?? -1];
    const begin = (): void => (first ? this.#start(first) : this.#askPlayers());
    const saved = this.#gameFiles.savedGame(name);
    // Whoever names a file wants that file, and is asked only about a save that is from it.
    if (!saved || (first && !this.#listedFor(saved))) {
      begin();
      return;
    }
    const note = `Level ${saved.entry.number}, ${progressOf(saved)}`;
    this.#mode = askChoice(this.#voice, `Welcome back, ${name}.`, [
      { label: "Continue the saved game", note, choose: (): void => this.#play(this.#load(saved)) },
      { label: "New game", choose: begin },
    ]);
  }

  #askPlayers(back?: () => void): void {
    const options = [
      { label: "One player", note: "store every apple in few moves", count: 1 },
      { label: "Two players", note: "take turns; most apples wins", count: 2 },
    ].filter(({ count }) => this.#canPlay(count));
    if (options.length === 1) this.#askLevel(options[0]?.count ?? 1, back);
    else {
      const choices = options.map(({ count, ...option }) => ({
        ...option,
        choose: (): void => this.#askLevel(count, this.#wayBack()),
      }));
      this.#mode = askChoice(this.#voice, `Hello, ${this.#names[0]}. How many are playing?`, choices, back);
    }
  }

  /** `current` is the game that the menu was opened from. */
  #askLevel(playerCount: number, back?: () => void, current?: OpenGame): void {
    const scores = this.#gameFiles.scoresOf(this.#names[0] ?? "");
    const levels = this.#levelsFor(playerCount);
    const begun = levels.map((entry) => this.#games.begunOn(entry, this.#names));
    const options = levels.map((entry, index): Option => {
      const open = begun[index];
      if (open) return this.#optionFor(open);
      const par = entry.solution && playerCount === 1 ? `, par ${entry.solution.length}` : "";
      const note = `${counted(entry.level.apples.length, "apple")}${par}, best ${bestIn(scores, entry.key)}`;
      return { label: headingOf(entry), note, choose: (): void => this.#start(entry) };
    });
    if (current && this.#canPlay(3 - playerCount)) {
      options.push({ label: "Change the number of players", choose: (): void => this.#askPlayers(this.#wayBack()) });
    }
    if (playerCount === 2 && this.#names.length === 2) {
      const choose = (): void => this.#askSecondName(() => this.#askLevel(playerCount, back, current));
      options.push({ label: "Change the second player", note: this.#names[1], choose });
    }
    for (const open of this.#games.unfinished(playerCount))
      if (!begun.includes(open)) options.push(this.#optionFor(open));
    const selected = current?.listed ? levels.indexOf(current.listed) : 0;
    this.#mode = askChoice(this.#voice, `Choose a level, ${this.#names[0]}.`, options, back, selected);
  }

  #optionFor(open: OpenGame): Option {
    const { game } = open.playing;
    return { label: headingOf(game.entry), note: `go on from ${progressOf(game)}`, choose: () => this.#play(open) };
  }

  #askSecondName(then: () => void): void {
    const [first = ""] = this.#names;
    const answer = (name: string): void => {
      if (name === first) this.#voice.refuse("The two players need different names.");
      else {
        this.#names = [first, name];
        then();
      }
    };
    this.#mode = askName(this.#voice, "What is the second player's name?", answer, this.#wayBack());
  }

  #start(entry: GameLevel): void {
    const { level, number } = entry;
    const begun = this.#games.begunOn(entry, this.#names);
    if (begun) this.#play(begun);
    else if (this.#names.length < level.mice.length) this.#askSecondName(() => this.#start(entry));
    else {
      const adviser = new Adviser(entry);
      const random = seededRandom(this.#setup.seed + 7919 * number);
      const cheese = this.#setup.hasCheese ? scatterCheese(level, adviser.solution ?? [], random) : [];
      this.#play(this.#open(newGame(entry, this.#names.slice(0, level.mice.length), cheese), entry, adviser));
    }
  }

  #load(saved: Game): OpenGame {
    const listed = this.#listedFor(saved);
    return Object.assign(this.#open(saved, listed, new Adviser(listed ?? saved.entry)), { saved: printSave(saved) });
  }

  #open(game: Game, listed: GameLevel | undefined, adviser: Adviser): OpenGame {
    const series = this.#levelsFor(game.players.length);
    const next = listed && series[series.indexOf(listed) + 1];
    const playing = new Playing(game, {
      voice: this.#voice,
      gameFiles: this.#gameFiles,
      adviser,
      nextNumber: next?.number,
      showMenu: (): void => this.#askLevel(game.players.length, () => this.#play(open), open),
      save: (): void => this.#save(open),
      goOn: ({ headline, lines }: Result): void => (next ? this.#start(next) : this.#end([headline, ...lines])),
    });
    const open: OpenGame = { playing, listed };
    this.#games.putLast(open);
    return open;
  }

  #play(open: OpenGame): void {
    const { players } = open.playing.game;
    if (players.length > 1) this.#names = players;
    this.#games.putLast(open);
    this.#mode = open.playing;
  }

  /** A player has one save. Another game that was in it stays open, so that a slip of the finger loses nothing. */
  #save(open: OpenGame): void {
    const { game } = open.playing;
    const outcome = this.#gameFiles.save(game);
    if (!outcome) return;
    const old = outcome.replaced;
    const owner = old && (this.#games.savedAs(printSave(old)) ?? this.#load(old));
    if (owner) owner.saved = undefined;
    open.saved = printSave(game);
    this.#games.putLast(open);
    this.#voice.say(`Game saved for ${game.players[0]}.`, "good");
    if (!old || !owner || owner === open) return;
    const kept = this.#games.unfinished().includes(owner) ? " That game is in the menu until you quit." : "";
    this.#voice.say(`It replaces level ${old.entry.number} at ${progressOf(old)}.${kept}`);
  }

  #listedFor({ entry }: Game): GameLevel | undefined {
    return this.#levels.find(({ key, text }) => key === entry.key && text === entry.text);
  }

  /** Leads back to the screen that is shown now. */
  #wayBack(): () => void {
    const mode = this.#mode;
    return (): void => {
      this.#mode = mode;
    };
  }

  #canPlay(playerCount: number): boolean {
    return this.#levelsFor(playerCount).length > 0 || this.#games.unfinished(playerCount).length > 0;
  }

  #levelsFor(playerCount: number): GameLevel[] {
    return this.#levels.filter(({ level }) => level.mice.length === playerCount);
  }

  #end(lines: readonly string[]): void {
    const back = this.#wayBack();
    const canGoBack = this.#games.unfinished().length > 0;
    this.#mode = {
      screen: (): Screen => ({ kind: "ended", lines, canGoBack }),
      press: (key: Key): void => (canGoBack && key === "escape" ? back() : undefined),
    };
  }

  #passOnNotices(): void {
    for (const notice of this.#gameFiles.takeNotices()) this.#voice.say(notice, "bad");
  }
}

function progressOf({ moves: [moves = 0], players: [, second] }: Game): string {
  return `${counted(moves, "move")}${second ? `, against ${second}` : ""}`;
}
