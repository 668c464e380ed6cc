import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const fixture = (...path) => readFileSync(join("fixtures", ...path), "utf8");
export const SOLVERS = {
  java: { name: "P6.java", text: fixture("chihiro", "correct-java", "P6.java") },
  js: { name: "P6.mjs", text: fixture("chihiro", "correct-js", "P6.js") },
  ts: { name: "P6.ts", text: fixture("chihiro", "correct-ts", "P6.ts") },
  python: { name: "P6.py", text: fixture("chihiro", "correct-python", "P6.py") },
};

/** The last two pass every preliminary test, so their feedback needs a search for a failing maze. */
const MISTAKES = [
  (code) => code.replace("maze.moveDown();", "maze.moveUp();"),
  (code) => code.replaceAll("if (maze.isDone()) return;", ""),
  (code) => code.replaceAll("return;", "break;"),
  (code) => code.replace("maze.getSize() - 1", "4"),
  (code) => code.replace("getColumn() < last", "getColumn() <= last"),
  (code) => code.replace("getRow() < last", "getRow() < last - 1"),
  (code) => code.replace("maze.moveUp();", "maze.moveUp("),
  (code) => code.replace("maze.moveRight();", "maze.moveRight(); maze.moveRight();"),
  (code) => code.replace(/(moveUp\(\);\s+)if \(maze.isDone\(\)\) return;/, "$1maze.isDone();"),
  (code) => code.replace(/getColumn\(\) > 0(?![\s\S]*getColumn)/, "getColumn() > 1"),
];

/** The same ten, in the same order. */
const PYTHON_MISTAKES = [
  (code) => code.replace("move_down", "move_up"),
  (code) => code.replace(/ +if maze.is_done\(\):\s+return\n/g, ""),
  (code) => code.replaceAll("return", "break"),
  (code) => code.replace("maze.get_size() - 1", "4"),
  (code) => code.replace("get_column() < last", "get_column() <= last"),
  (code) => code.replace("get_row() < last", "get_row() < last - 1"),
  (code) => code.replace("maze.move_up()", "maze.move_up("),
  (code) => code.replace("maze.move_right()", "maze.move_right(); maze.move_right()"),
  (code) => code.replace(/(move_up\(\)\s+)if maze.is_done\(\):\s+return/, "$1maze.is_done()"),
  (code) => code.replace(/get_column\(\) > 0(?![\s\S]*get_column)/, "get_column() > 1"),
];

/** Each goes before the first move, so it is met on every maze. They loop, poll and append, in two ways each. */
const RUNAWAYS = {
  js: [
    "while (true) {}",
    "while (!maze.isDone()) {}",
    'let path = ""; while (true) path += "L";',
    "let sum = 0; for (let step = 0; step < last; ) sum += step;",
    "let steps = 0; while (maze.getColumn() >= 0) steps++;",
    "const seen = []; while (last > 0) seen.push(last);",
  ],
  java: [
    "while (last > 0) {}",
    "while (!maze.isDone()) {}",
    'String path = ""; while (last > 0) path += "L";',
    "int sum = 0; for (int step = 0; step < last; ) sum += step;",
    "int steps = 0; while (maze.getColumn() >= 0) steps++;",
    "var seen = new java.util.ArrayList<Integer>(); while (last > 0) seen.add(last);",
  ],
};

/** No two are the same text or compile to the same code, and every third is wrong. */
export function chihiroClass(language, size, { hasRunaways = false } = {}) {
  const { text } = SOLVERS[language];
  const mistakes = language === "python" ? PYTHON_MISTAKES : MISTAKES;
  return Array.from({ length: size }, (_, index) => {
    const loop = hasRunaways && index % 10 === 9 && RUNAWAYS[language][Math.floor(index / 10) % 6];
    const usual = index % 3 === 2 ? mistakes[Math.floor(index / 3) % mistakes.length](text) : text;
    const code = loop ? text.replace(/last = .*/, `$&\n${loop}`) : usual;
    return code.replace(/(int |const )?last =/, `$1id = ${index}; $&`).replaceAll("last", `last${index}`);
  });
}

export function writeChihiroClass(folder, language, size, options) {
  for (const [index, code] of chihiroClass(language, size, options).entries())
    writeStudent(folder, index, { [SOLVERS[language].name]: code });
}

/** The Java fixtures in turn, right and wrong, each with a field of its own. */
export function writeDoorMazeClass(folder, size) {
  const filesOf = (name) => readdirSync(join("fixtures/door-maze", name)).filter((file) => file.endsWith(".java"));
  const models = readdirSync("fixtures/door-maze").filter((name) => filesOf(name).length > 0);
  for (let index = 0; index < size; index++) {
    const model = models[index % models.length];
    const own = (file) =>
      `${fixture("door-maze", model, file).replace("class MGMain {", `$& int id${index};`)}// ${index}\n`;
    writeStudent(folder, index, Object.fromEntries(filesOf(model).map((file) => [file, own(file)])));
  }
}

function writeStudent(folder, index, files) {
  const own = join(folder, `student${String(index).padStart(4, "0")}`);
  mkdirSync(own, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(own, name), text);
}
