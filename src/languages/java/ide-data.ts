// The data in the Java of a handout. Assignment.java holds it, and the other files of ide/ go by its keys.
import { buf as crc32 } from "crc-32";
import { demandsOf, goodPositions, isDemanded } from "../../grader/demands.js";
import { describeForm } from "../../grader/findings/printed-way.js";
import { type MazeTest, mazeTestsOf, type Rubric, type Test } from "../../grader/rubric/rubric.js";
import { requestFor } from "../../grader/test-run.js";
import { noWayPattern } from "../../maze-api/answer/read.js";
import { namesOf } from "../../maze-api/course-names.js";
import { DOOR_TOWARDS } from "../../maze-api/doors/maze.js";
import { kindsBySymbol } from "../../maze-api/grid/options.js";
import { cellsOf, DIRECTIONS, lettersOf, type Position } from "../../maze-api/position.js";
import { directionsOf } from "../../maze-api/route.js";
import type { PieceKind } from "../../maze-api/scene.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { openMaze, type WorldName, worldNamed } from "../../maze-api/worlds.js";
import { DEFAULT_LIMITS } from "../../sandbox/limits.js";
import { printableLine } from "../../text/printable.js";
import { counted } from "../../text/words.js";
import { allowsAnyMain } from "./release.js";

/** A key is left out where its value is false, absent or an empty list. */
export type Entries = Record<string, string | number | boolean | undefined | readonly (string | number)[]>;

export interface IdeData {
  /** The parts of the Java that this assignment needs. */
  readonly parts: readonly string[];
  readonly world: Entries;
  /** What is asked on a maze of the student's own. */
  readonly anyMaze: Entries;
  readonly tests: readonly Entries[];
}

interface Names {
  readonly main: string;
  readonly check: string;
  /** The files whose lines are never blamed. */
  readonly ourFiles: readonly string[];
}

/** Board.java has a letter for each kind of cell. */
const KINDS: Partial<Record<PieceKind | "open", string>> = {
  open: ".",
  wall: "#",
  hazard: "X",
  yubaba: "X",
  goal: "G",
  haku: "G",
  store: "+",
  apple: "O",
};
/** For a program that went wrong as it read something. */
const READING: Record<Rubric["access"], string> = {
  api: "Your program learns of the maze only through the methods of Maze, and not from its file.",
  file: "The maze is in the file that is named in args[0]. A test has only its own files, with no folder before their names.",
  input: "The maze comes on System.in.",
};
/** Java counts no steps, so it is given far longer than any program needs for the grader's. */
const LEAST_SECONDS = 5;

/** The rubric has only the tests that students are given, and one of them has a maze. */
export function ideDataOf(rubric: Rubric, first: MazeTest, names: Names, hasFinalTests: boolean): IdeData {
  const { world } = openMaze(first.maze);
  const tests = mazeTestsOf(rubric);
  const usual = tests.find(({ unsolvable }) => !unsolvable) ?? first;
  const { allowedTries: _, allowedMoves: __, ...anyMaze } = demandsOf({ ...usual, parts: rubric.mazeParts });
  return {
    parts: [world.name, ...(world.name === "doors" ? [] : ["cells"]), ...(rubric.answer ? ["answer"] : [])],
    world: {
      ...RULES[world.name as WorldName](first.maze),
      ...names,
      aim: world.aim,
      reading: READING[rubric.access],
      isDone: namesOf(world, "isDone")[0],
      anyMain: allowsAnyMain(rubric.programSettings),
      onlyTheGrader: [...(hasFinalTests ? ["the final tests, which you are not given"] : []), ...onlyTheGrader(rubric)],
    },
    anyMaze: { ...anyMaze, arrives: anyMaze.arrives || anyMaze.followsRoute, ...limitsOf(usual, rubric) },
    tests: tests.map((test) => testEntries(test, rubric)),
  };
}

/** A halt's message has the direction, the cell that was left, and the one that was met. */
const RULES: Record<WorldName, (maze: MazeFile) => Entries> = {
  chihiro: () => ({
    ...{ symbols: "-CHY", kinds: ".@GX", header: "^[\\d\\s]*", hasGoal: true },
    "halts at ?": "Chihiro moved %1$s from %2$s and left the maze.",
    "halts at X": "Chihiro moved %1$s and met Yubaba at %3$s.",
  }),
  doors: () => ({ symbols: "A", kinds: "@" }),
  apples: () => ({ symbols: "-_ #@O+%*", kinds: "...#@O+%.", header: "^" }),
  grid({ grid: options = {} }: MazeFile): Entries {
    const cells = [...kindsBySymbol(options)].filter(([symbol]) => symbol.length === 1);
    const halts = options.blocked === "halt";
    return {
      symbols: cells.map(([symbol]) => symbol).join(""),
      kinds: cells.map(([, kind]) => (kind === "start" ? "@" : KINDS[kind])).join(""),
      header: `^(\\s*\\d+[ ,;x]*){${options.header?.length ?? 0}}`,
      hasGoal: true,
      start: options.start && pairOf(options.start),
      goal: options.goal && pairOf(options.goal),
      heading: options.heading,
      exitsAtGoal: options.atGoal === "exit",
      "halts at ?": halts && "You moved %1$s from %2$s and left the maze.",
      "halts at #": halts && "You moved %1$s from %2$s into a wall.",
      "halts at X": "You moved %1$s from %2$s into a hazard.",
    };
  },
};

function testEntries(test: MazeTest, rubric: Rubric): Entries {
  const { maze, unsolvable } = test;
  const { answer } = rubric;
  const request = requestFor(test, rubric);
  const demands = demandsOf(test);
  const route = demands.followsRoute ? (test.route ?? []) : [];
  const legs = new Map(route.flatMap(({ leg }) => (leg ? [[leg.number, printableLine(leg.name)]] : [])));
  const allowed = demands.allowedTries ?? demands.allowedMoves;
  const positions = allowed === undefined ? [] : goodPositions(maze, allowed);
  return {
    id: printableLine(test.id),
    title: printableLine(test.title),
    maze: maze.name,
    checksum: crc32(new TextEncoder().encode(maze.text.replace(/[ \t\n]*\n/g, "\n").trim())) >>> 0,
    ...boardOf(maze),
    ...demands,
    ...limitsOf(test, rubric),
    isJudged: test.parts.some(isDemanded),
    alsoChecked: uncheckedIn(test),
    needs: mazeTestsOf(rubric).flatMap(({ id }, index) => (test.needs.includes(id) ? index : [])),
    unsolvable,
    route: lettersOf(directionsOf(route)) || undefined,
    legs: Array.from({ length: Math.max(0, ...legs.keys()) }, (_, index) => legs.get(index + 1) ?? ""),
    legOfMove: route.flatMap(({ leg }) => leg?.number ?? []),
    ways: positions.flatMap(({ movesLeft, next }) => [
      movesLeft,
      ...next.map((to) => (to === "too-far" ? -1 : to === "no-way" ? -2 : to)),
    ]),
    args: [...(request.maze ? [maze.name] : []), ...(request.args ?? [])],
    input: request.input.replace(/[^\n]$/, "$&\n") || undefined,
    inputEnds: request.inputEnds,
    files: (request.files ?? [{ path: maze.name, text: "" }]).flatMap(({ path, text }) => [path, text]),
    ...(answer && {
      answer: answer.as,
      answerAdvice: `The way is wanted ${describeForm(answer)}.`,
      noWay: answer.noWay,
      noWayPattern: noWayPattern(answer.noWay)?.source.replaceAll("\\u{", "\\x{"),
      columnFirst: answer.pair?.[0] === "column",
      countFrom: answer.countFrom ?? 0,
      outputCharacters: request.limits.outputCharacters,
    }),
  };
}

function limitsOf(test: MazeTest, rubric: Rubric): Entries {
  const { calls, callsInAll, moves, fuel, memoryMb } = test.limits ?? rubric.limits;
  return {
    ...(!rubric.answer && { calls, callsCountInAll: callsInAll === calls, moves }),
    seconds: Math.max(LEAST_SECONDS, Math.ceil(fuel / DEFAULT_LIMITS.fuel)),
    // Another Java needs other amounts, and running out here must not be a false alarm.
    memoryMb: 2 * memoryMb + 32,
  };
}

function boardOf(maze: MazeFile): Entries {
  const { world, start } = openMaze(maze);
  const scene = world.scene(start);
  const all = worldNamed(maze.world);
  const answerTo = (method: string, ...args: number[]): unknown =>
    all.api.some(({ name }) => name === method) ? all.step(start, { method, args }).answer : undefined;
  const rows = Array.from({ length: scene.height }, (): string[] => []);
  for (const { row, column } of cellsOf(scene)) rows[row]?.push(answerTo("isWall", row, column) ? " " : ".");
  for (const { kind, row, column } of [...scene.scenery, ...scene.pieces]) {
    const [line = [], letter] = [rows[row], KINDS[kind]];
    if (letter) line[column] = line[column] === "+" ? "%" : letter;
  }
  const aim = scene.scenery.find(({ kind }) => KINDS[kind] === "G");
  const bitsOf = (locked: string): number =>
    DIRECTIONS.reduce((bits, way, index) => bits | (Number(locked.includes(DOOR_TOWARDS[way])) << index), 0);
  return {
    cells: rows.map((row) => row.join("")).join("\n"),
    locks: scene.locks?.map((locked) => bitsOf(locked).toString(16)).join(""),
    start: pairOf(world.position(start)),
    goal: aim && [Number(answerTo("getGoalRow") ?? aim.row), Number(answerTo("getGoalColumn") ?? aim.column)],
  };
}

function pairOf({ row, column }: Position): number[] {
  return [row, column];
}

function uncheckedIn({ title, maze, parts }: Test): string | undefined {
  const rest = parts.filter((part) => !(maze && isDemanded(part)) && part.check.looksAt !== "build");
  if (rest.length === 0) return undefined;
  return printableLine(maze ? rest.map(({ check }) => check.title).join(", ") : title);
}

function onlyTheGrader({ tests, limits, hasFiles }: Rubric): string[] {
  const own = tests.flatMap((test) => (uncheckedIn(test) ? `${printableLine(test.id)}: ${uncheckedIn(test)}` : []));
  return [
    ...own,
    `that your program takes at most ${counted(limits.fuel, "step")} of computation between new moves, and ${limits.memoryMb} MB of memory`,
    "that its calls go no more than 20,000 deep",
    `that it uses nothing that a graded program may not, such as ${hasFiles ? "" : "files, "}threads or the network`,
    ...(tests.some((test) => test.maze && test.partialCredit !== "none")
      ? ["how many of its marks a maze that fails still earns"]
      : []),
  ];
}
