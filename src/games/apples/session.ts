import { seededRandom } from "../../maze-api/random.js";
import { counted } from "../../text/words.js";
import { Adviser } from "./adviser.js";
import { Archive, type SaveStore } from "./archive.js";
import { scatterCheese } from "./cheese.js";
import { type Game, newGame } from "./game.js";
import { type GameLevel, headingOf, type LevelEntry, openLevel } from "./game-level.js";
import type { Key } from "./keys.js";
import { Playing } from "./playing.js";
import { askChoice, askName, type Option } from "./questions.js";
import { bestIn } from "./records.js";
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
  readonly #archive: Archive;
  #mode: Mode | undefined;
  #farewell: readonly string[] = [];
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
    this.#archive = new Archive(saves);
    if (setup.name) this.#welcome(setup.name);
    else this.#mode = askName(this.#voice, "What is your name?", (name) => this.#welcome(name), this.#voice.quit);
    this.#passOnNotices();
  }

  get screen(): Screen {
    return this.#mode?.screen() ?? { kind: "ended", lines: this.#farewell };
  }

  /** The answer to the last key. */
  get messages(): readonly Message[] {
    return this.#messages;
  }

  press(key: Key): readonly Sound[] {
    [this.#messages, this.#sounds] = [[], []];
    this.#mode?.press(key);
    this.#passOnNotices();
    return this.#sounds;
  }

  #welcome(name: string): void {
    this.#names = [name];
    const first = this.#levels[this.#setup.startAt ?? -1];
    const begin = (): void => (first ? this.#start(first) : this.#askPlayers());
    const saved = this.#archive.savedGame(name);
    const listed = this.#levels.find(({ key, text }) => key === saved?.entry.key && text === saved.entry.text);
    // Whoever names a file wants that file, and is asked only about a save that is from it.
    if (!saved || (first && !listed)) {
      begin();
      return;
    }
    const resume = (): void => {
      this.#names = saved.players;
      this.#play(saved, listed, new Adviser(listed ?? saved.entry));
    };
    const company = saved.players.length > 1 ? `, against ${saved.players[1]}` : "";
    const note = `Level ${saved.entry.number}, ${counted(saved.moves[0] ?? 0, "move")}${company}`;
    this.#mode = askChoice(this.#voice, `Welcome back, ${name}.`, [
      { label: "Continue the saved game", note, choose: resume },
      { label: "New game", choose: begin },
    ]);
  }

  #askPlayers(): void {
    const back = (): void => this.#askPlayers();
    const options = [
      { label: "One player", note: "store every apple in few moves", count: 1 },
      { label: "Two players", note: "take turns; most apples wins", count: 2 },
    ].filter(({ count }) => this.#levelsFor(count).length > 0);
    if (options.length === 1) this.#askLevel(options[0]?.count ?? 1);
    else {
      const choices = options.map((option) => ({ ...option, choose: (): void => this.#askLevel(option.count, back) }));
      this.#mode = askChoice(this.#voice, `Hello, ${this.#names[0]}. How many are playing?`, choices);
    }
  }

  #askLevel(playerCount: number, back?: () => void, current?: GameLevel): void {
    const scores = this.#archive.scoresOf(this.#names[0] ?? "");
    const levels = this.#levelsFor(playerCount);
    const options = levels.map((entry): Option => {
      const par = entry.solution && playerCount === 1 ? `, par ${entry.solution.length}` : "";
      const note = `${counted(entry.level.apples.length, "apple")}${par}, best ${bestIn(scores, entry.key)}`;
      return { label: headingOf(entry), note, choose: (): void => this.#start(entry) };
    });
    if (current && this.#levelsFor(3 - playerCount).length > 0) {
      options.push({ label: "Change the number of players", choose: (): void => this.#askPlayers() });
    }
    const title = `Choose a level, ${this.#names[0]}.`;
    this.#mode = askChoice(this.#voice, title, options, back, current ? levels.indexOf(current) : 0);
  }

  #start(entry: GameLevel): void {
    const { level, number } = entry;
    if (this.#names.length < level.mice.length) {
      this.#askSecondName(entry);
      return;
    }
    const adviser = new Adviser(entry);
    const random = seededRandom(this.#setup.seed + 7919 * number);
    const cheese = this.#setup.hasCheese ? scatterCheese(level, adviser.solution ?? [], random) : [];
    this.#play(newGame(entry, this.#names.slice(0, level.mice.length), cheese), entry, adviser);
  }

  #askSecondName(entry: GameLevel): void {
    const answer = (name: string): void => {
      if (this.#names.includes(name)) this.#voice.refuse("The two players need different names.");
      else {
        this.#names = [...this.#names, name];
        this.#start(entry);
      }
    };
    this.#mode = askName(this.#voice, "What is the second player's name?", answer, () => this.#askPlayers());
  }

  /** A saved game's level need not be `listed`. */
  #play(game: Game, listed: GameLevel | undefined, adviser: Adviser): void {
    const series = this.#levelsFor(game.players.length);
    const next = listed && series[series.indexOf(listed) + 1];
    const back = (): void => {
      this.#mode = playing;
    };
    const playing: Mode = new Playing(game, {
      voice: this.#voice,
      archive: this.#archive,
      adviser,
      nextNumber: next?.number,
      showMenu: (): void => (listed ? this.#askLevel(game.players.length, back, listed) : this.#askPlayers()),
      goOn: ({ headline, lines }: Result): void => (next ? this.#start(next) : this.#end([headline, ...lines])),
    });
    this.#mode = playing;
  }

  #levelsFor(playerCount: number): GameLevel[] {
    return this.#levels.filter(({ level }) => level.mice.length === playerCount);
  }

  #end(farewell: readonly string[]): void {
    [this.#mode, this.#farewell] = [undefined, farewell];
  }

  #passOnNotices(): void {
    for (const notice of this.#archive.takeNotices()) this.#voice.say(notice, "bad");
  }
}
