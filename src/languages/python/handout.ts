import type { HandoutContents, HandoutParts } from "../../grader/language.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import type { ApiMethod, ValueType } from "../../maze-api/api.js";
import { offeredMethods, type World } from "../../maze-api/world.js";
import { worldOf } from "../../maze-api/worlds.js";
import { groupedBy } from "../../text/maps.js";
import { snakeCase } from "./snake-case.js";

const TYPES: Record<ValueType | "void", string> = { int: "int", boolean: "bool", string: "str", void: "None" };

const README = `## In an editor

\`maze.pyi\` lets your editor complete and check your calls. Only the playground and the commands above can run your program.
They bring their own Python 3.14, so you need not install one.`;

export function pythonHandout({ programSettings }: Rubric, { provided }: HandoutContents): HandoutParts {
  const world = worldOf(programSettings);
  // A stub would hide the course's own module of that name from the editor.
  if (!world || provided.some(({ path }) => path.toLowerCase() === "maze.py")) return { files: {} };
  return {
    // Pyright takes the names in the second file as built in.
    files: { "maze.pyi": typeStub(world), "__builtins__.pyi": "from maze import Maze as Maze\n" },
    readme: README,
  };
}

function typeStub(world: World): string {
  const byName = [...groupedBy(offeredMethods(world), ({ name }) => name)];
  const methods = byName.flatMap(([name, overloads]) =>
    [...new Set([snakeCase(name), name])].flatMap((spelling) =>
      overloads.flatMap((method) => ["", ...(overloads.length > 1 ? ["@overload"] : []), ...stubOf(spelling, method)]),
    ),
  );
  const body = [
    '"""The maze that your program walks. solve() is given one; a script opens it with Maze(sys.argv[1])."""',
    "",
    "def __init__(self, file_name: str) -> None: ...",
    ...methods,
  ];
  const imports = methods.includes("@overload") ? ["from typing import overload", ""] : [];
  return `${[...imports, "class Maze:", ...body.map((line) => line && `    ${line}`)].join("\n")}\n`;
}

function stubOf(name: string, { parameters, returns, doc }: ApiMethod): string[] {
  const typed = parameters.map((parameter) => `, ${parameter.name}: ${TYPES[parameter.type]}`).join("");
  return [`def ${name}(self${typed}) -> ${TYPES[returns]}:`, `    ""${JSON.stringify(doc)}""`];
}
