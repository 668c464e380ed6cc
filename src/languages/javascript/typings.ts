import type { ApiMethod, ValueType } from "../../maze-api/api.js";
import type { World } from "../../maze-api/world.js";
import { capitalised } from "../../text/words.js";

const MODULE_NAME = "mazegrade/maze";
const TYPES: Record<ValueType | "void", string> = { int: "number", boolean: "boolean", string: "string", void: "void" };

/**
 * A `.d.ts` file for a project with nothing installed, such as a handout. It declares one world's `Maze`,
 * both as a global and as the module "mazegrade/maze".
 */
export function ambientTypings(world: World): string {
  const module = [...mazeClass([world], "export class"), "export default Maze;"];
  const globals = globalMaze(MODULE_NAME, "declare const");
  return text([`declare module "${MODULE_NAME}" {`, ...indented(module), "}", "", ...globals]);
}

/** The package's own `mazegrade/maze`: a `Maze` with the methods of every world, and an exact type for each. */
export function moduleTypings(worlds: readonly World[]): string {
  return text([
    ...mazeClass(worlds, "export declare class"),
    "export default Maze;",
    "",
    ...worlds.flatMap((world) => [
      `/** The maze of the ${world.name} world, with no other world's methods. */`,
      `export interface ${capitalised(world.name)}Maze {`,
      ...indented(members([world])),
      "}",
      "",
    ]),
    "declare global {",
    ...indented(globalMaze("./maze.js", "const")),
    "}",
  ]);
}

function globalMaze(module: string, keywords: string): string[] {
  const imported = `import(${JSON.stringify(module)}).Maze`;
  return [`type Maze = ${imported};`, `${keywords} Maze: typeof ${imported};`];
}

function mazeClass(worlds: readonly World[], keywords: string): string[] {
  return [
    "/** The maze that your program walks. `solve` is given one; `main` opens it with `new Maze(args[0])`. */",
    `${keywords} Maze {`,
    ...indented(["/** Opens the maze whose name the program was given. */", "constructor(fileName: string);"]),
    ...indented(members(worlds)),
    "}",
  ];
}

function members(worlds: readonly World[]): string[] {
  const bySignature = new Map<string, { world: World; method: ApiMethod }[]>();
  for (const world of worlds) {
    for (const method of world.api) {
      const signature = `${method.name}(${method.parameters.map(({ name, type }) => `${name}: ${TYPES[type]}`).join(", ")})`;
      bySignature.set(signature, [...(bySignature.get(signature) ?? []), { world, method }]);
    }
  }
  return [...bySignature].flatMap(([signature, uses]) => {
    const docs = new Set(uses.map(({ method }) => method.doc));
    const returns = uses.find(({ method }) => method.returns !== "void")?.method.returns ?? "void";
    const noteOn = (method: ApiMethod): string => (method.returns === returns ? "" : " It returns nothing.");
    const comment =
      docs.size === 1 && uses.length === worlds.length
        ? [`/** ${[...docs].join("")} */`]
        : ["/**", ...uses.map(({ world, method }) => ` * - ${world.name}: ${method.doc}${noteOn(method)}`), " */"];
    return [...comment, `${signature}: ${TYPES[returns]};`];
  });
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function text(lines: readonly string[]): string {
  return `${lines.join("\n")}\n`;
}
