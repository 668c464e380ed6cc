// Puts the files of ide/ together as Maze.java and Check.java. Their helpers are nested, so no name of a student's can clash.
import { template } from "../../io/package-paths.js";
import type { ApiMethod } from "../../maze-api/api.js";
import { DIRECTIONS } from "../../maze-api/position.js";
import { capitalised } from "../../text/words.js";
import { HANDOUT_MARK } from "./handout-mark.js";
import type { Entries, IdeData } from "./ide-data.js";
import { javaSignatures } from "./maze-stub.js";

const RULES = ["Assignment", "Board", "Referee"];
/** A class of the student's may have one of these names, and only an import outranks that. */
const LIKELY_NAMES = ["Character", "Class", "Integer", "Math", "Runtime", "Thread"];
/** A constant in a class file has at most 65,535 bytes. */
const PIECE = /.{1,8000}/gs;

/** What each of the worlds' methods does, where `board` counts as a call. */
const BODIES: Readonly<Record<string, string>> = {
  getSize: "board.width()",
  getWidth: "board.width()",
  getHeight: "board.height()",
  getRow: "board.row",
  getColumn: "board.column",
  getGoalRow: "board.goal[0]",
  getGoalColumn: "board.goal[1]",
  getHeading: "Board.WAYS[board.heading]",
  getAppleCount: 'board.count("O%")',
  getStoredCount: 'board.count("%")',
  isWall: "board.isWall(row, column)",
  isApple: 'board.is("O%", row, column)',
  isStore: 'board.is("+%", row, column)',
  isDone: "referee.isDone()",
  isLocked: 'referee.isLocked(row, column, "" + door)',
  turnLeft: "referee.turn(true)",
  turnRight: "referee.turn(false)",
  moveForward: "referee.move(referee.board.heading)",
  frontIsClear: "board.isClear(referee.board.heading)",
  leftIsClear: "board.isClear(referee.board.turned(true))",
  rightIsClear: "board.isClear(referee.board.turned(false))",
  ...Object.fromEntries(
    DIRECTIONS.flatMap((way, index) => [
      [`move${capitalised(way)}`, `referee.move(${index})`],
      [`canMove${capitalised(way)}`, `board.isClear(${index})`],
    ]),
  ),
};

/** `opensUnnamed` is for a course's own class, which may never be told the maze's name. */
export function mazeClass(api: readonly ApiMethod[], data: IdeData, opensUnnamed: boolean): string {
  const methods = api.flatMap((method) =>
    javaSignatures(method).map(
      (signature) =>
        `/** ${method.doc} */\n${signature.replaceAll("java.lang.", "")} { ${method.returns === "void" ? "" : "return "}${bodyOf(method)}; }`,
    ),
  );
  if (opensUnnamed) methods.unshift("public Maze() { this(null); }");
  const shell = filled(template("Maze.java"), "METHODS", methods.join("\n\n"));
  return nested(shell, [...RULES, "Ide", "MazeFile", "Window"], data);
}

/** It shares the rules of the class `maze`. Where programs get no Maze, it has them itself. */
export function checkClass(name: string, data: IdeData, maze: string | undefined): string {
  const inner = ["Trial", ...(data.parts.includes("answer") ? ["PrintedWay"] : []), ...(maze ? [] : RULES)];
  // The assignment's data is left as it is, whatever words it holds.
  const renamed = (text: string): string =>
    (maze ? text.replace(/\b(?=(Assignment|Referee)\b)/g, "Maze.") : text).replace(/\bCheck\b/g, name);
  return (maze?.includes(".") ? `import ${maze};\n` : "") + nested(template("Check.java"), inner, data, renamed);
}

function bodyOf({ name, aliasOf = name, parameters }: ApiMethod): string {
  const body = BODIES[aliasOf];
  if (!body) throw new Error(`The Java of a handout has no body for ${aliasOf}`);
  const isAboutOwnCell = !parameters.some((parameter) => parameter.name === "row");
  return (isAboutOwnCell ? body.replace("(row, column", "(referee.board.row, referee.board.column") : body)
    .replace(/(?<!\.)\bboard\b/g, "referee.ask()")
    .replaceAll("referee", "Referee.current");
}

function nested(
  outer: string,
  names: readonly string[],
  data: IdeData,
  renamed = (text: string): string => text,
): string {
  const texts = [outer, ...names.map((name) => template(`${name}.java`))].map((text) =>
    withData(renamed(withOnly(data.parts, text)), data),
  );
  const imports = new Set(texts.flatMap((text) => text.match(/^import .*\n/gm) ?? []));
  for (const name of LIKELY_NAMES) imports.add(`import java.lang.${name};\n`);
  const [shell = "", ...inner] = texts.map((text) => text.replace(/^import .*\n/gm, "").trim());
  // Check may be in another package than Maze.
  const classes = inner.map((text) =>
    text.replace(
      /^final class (\w+)/m,
      (line, name) => `${/^(Assignment|Referee)$/.test(name) ? "public" : "private"} static ${line}`,
    ),
  );
  const body = filled(shell.replace("HANDOUT_MARK", HANDOUT_MARK), "CLASSES", classes.join("\n\n"));
  // An IDE would mark an import that nothing uses.
  const used = [...imports].filter((line) => new RegExp(`\\b${/\w+(?=;)/.exec(line)}\\b`).test(body));
  return `${used.sort().join("")}\n${body}\n`;
}

/** The lines between "// ONLY doors" and "// END" are for an assignment that has the part "doors". */
function withOnly(parts: readonly string[], source: string): string {
  const open: string[] = [];
  const lines = source.split("\n").filter((line) => {
    const [marker, part] = /^ *\/\/ (?:ONLY (\w+)|END)$/.exec(line) ?? [];
    if (part) open.push(part);
    else if (marker) open.pop();
    return !marker && open.every((one) => parts.includes(one));
  });
  return lines.join("\n");
}

function withData(source: string, { world, anyMaze, tests }: IdeData): string {
  const fields = [
    `public static final Map<String, String> WORLD = ${entriesCall(world)};`,
    `static final Map<String, String> ANY_MAZE = ${entriesCall(anyMaze)};`,
    `public static final List<Map<String, String>> TESTS = Arrays.asList(\n${indented(tests.map(entriesCall).join(",\n"), "    ")});`,
  ];
  return filled(source, "DATA", fields.join("\n"));
}

function entriesCall(entries: Entries): string {
  const pairs = Object.entries(entries).flatMap(([key, value]) => {
    if (value === undefined || value === false || (Array.isArray(value) && value.length === 0)) return [];
    const text = value === true ? "" : [value].flat().join("\0");
    return (text.match(PIECE) ?? [""]).map((piece) => `${literal(key)}, ${literal(piece)}`);
  });
  return `entries(${pairs.join(", ")})`;
}

/** In ASCII, so that no compiler's idea of the encoding matters. */
function literal(text: string): string {
  const escaped = text.replace(/[^ -~]|["\\]/g, (character) => {
    const code = character.charCodeAt(0);
    if (code > 0xff) return `\\u${code.toString(16).padStart(4, "0")}`;
    return character === "\n" ? "\\n" : `\\${code.toString(8).padStart(3, "0")}`;
  });
  return `"${escaped}"`;
}

function filled(source: string, marker: string, text: string): string {
  return source.replace(new RegExp(`^( *)// ${marker}$`, "m"), (_, indent: string) => indented(text, indent));
}

function indented(text: string, indent: string): string {
  return text.replace(/^(?=.)/gm, indent);
}
