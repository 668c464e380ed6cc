import posix from "path-browserify";
import type { HandoutContents, HandoutParts } from "../../grader/language.js";
import { mazeTestsOf, type Rubric } from "../../grader/rubric/rubric.js";
import type { ApiMethod } from "../../maze-api/api.js";
import { offeredMethods } from "../../maze-api/world.js";
import { worldOf } from "../../maze-api/worlds.js";
import type { SourceFile } from "../../sandbox/program.js";
import { stemOf } from "../../text/paths.js";
import { withoutSlashComments } from "../slash-comments.js";
import { checkClass, mazeClass } from "./ide-classes.js";
import { ideDataOf } from "./ide-data.js";
import { type Launch, projectFiles } from "./ide-projects.js";
import { javaSignatures } from "./maze-stub.js";
import { packageOf } from "./packages.js";
import { jdkFor } from "./release.js";

export function javaHandout(rubric: Rubric, contents: HandoutContents): HandoutParts {
  const { command, starters, provided, mazePath } = contents;
  const given = [...provided, ...starters];
  const stem = rubric.main ?? rubric.files[0] ?? "";
  const entry = given.find(({ path }) => stemOf(path) === stem);
  const main = qualified((entry && packageOf(entry)) ?? "", stem);
  const check = given.some(({ path }) => /^check$/i.test(stemOf(path))) ? "CheckMazes" : "Check";
  const world = worldOf(rubric.programSettings);
  const homes = world ? homesOfMaze(provided, starters) : [];
  const [first] = mazeTestsOf(rubric);
  // Two classes named Maze could not share one run.
  const canRun = first && (!world || homes.length === 1);
  const ourFiles = [
    ...(world ? ["Maze.java"] : []),
    `${check}.java`,
    ...provided.map(({ path }) => posix.basename(path)),
  ];
  const data = canRun ? ideDataOf(rubric, first, { main, check, ourFiles }, contents.hasFinalTests) : undefined;

  const files: Record<string, string> = {};
  for (const home of homes) {
    const [api, opensUnnamed] = [world ? offeredMethods(world) : [], provided.length > 0];
    const text = data ? mazeClass(api, data, opensUnnamed) : javaDeclarations(api, command, opensUnnamed);
    files[posix.join(...home.split("."), "Maze.java")] = home ? `package ${home};\n\n${text}` : text;
  }
  if (data) files[`${check}.java`] = checkClass(check, data, world && qualified(homes[0] ?? "", "Maze"));
  const args = [...(mazePath && rubric.access !== "input" ? [mazePath] : []), ...(first?.args ?? [])];
  const launches: Launch[] = [...(data ? [{ mainClass: check, args: [] }] : []), { mainClass: main, args }];
  const paths = [...given.map(({ path }) => path), ...Object.keys(files)];
  const opening = `You need ${jdkFor(rubric.programSettings).title}. Eclipse comes with one. Open this folder as a project:\n\n${OPENING}`;
  const running = data
    ? howToCheck({ check, stem, mazePath: world && mazePath, paths })
    : `Then open \`${stem}.java\`, and press Run. ${world ? "That only compiles it. " : ""}For your marks, see "If you have Node" below.`;
  return {
    files: { ...files, ...projectFiles(rubric.files[0] ?? stem, launches) },
    easiestWay: `${opening}\n\n${running}`,
  };
}

/** `mazePath` is given where a program can be watched, and `paths` are those of all the Java files. */
function howToCheck({
  check,
  stem,
  mazePath,
  paths,
}: {
  check: string;
  stem: string;
  mazePath?: string;
  paths: readonly string[];
}): string {
  const patterns = [...new Set(paths.map((path) => posix.join(posix.dirname(path), "*.java")))].sort();
  const steps = [
    `Then open \`${check}.java\`, and press Run. It tries your program on each maze that you are given, and prints PASS, or FAIL with the first wrong move and its line.`,
    mazePath &&
      `To watch your program in a window, run \`${stem}.java\` itself. It walks \`${mazePath}\`. For another maze, change the program's argument.`,
    patterns.length === 1 &&
      `Give your program no \`package\` line, unless you move the other Java files into that package too.`,
    "Keep old copies of your program out of this folder, since every Java file in it is compiled.",
    "Without an IDE, type this in this folder. In Windows PowerShell, type its two halves one after the other.",
    `\`\`\`sh\njavac ${patterns.join(" ")} && java ${check}\n\`\`\``,
  ];
  return steps.filter(Boolean).join("\n\n");
}

const OPENING = `- **Eclipse:** choose File > Import > General > Existing Projects into Workspace, and pick this folder.
- **IntelliJ:** choose File > Open, and pick this folder. If it asks for a JDK, pick any that it offers.
- **VS Code:** install the Extension Pack for Java, choose File > Open Folder, and pick this folder.`;

function qualified(home: string, name: string): string {
  return home ? `${home}.${name}` : name;
}

/** The packages in which the instructor's files look for our Maze. If none does, it is for the student's. */
function homesOfMaze(provided: readonly SourceFile[], starters: readonly SourceFile[]): string[] {
  const code = provided.map((file) => ({ ...file, text: withoutSlashComments(file.text) }));
  if (code.some(({ text }) => /\bmazegrade\.Maze\b/.test(text))) return ["mazegrade"];
  if (code.some(({ path }) => stemOf(path) === "Maze")) return [];
  const users = code.filter(({ text }) => /\bMaze\b/.test(text));
  // As in Selection.java, a package has the first claim, and a file that imports from there needs no Maze of its own.
  const homes: string[] = [];
  for (const file of users.toSorted((a, b) => Number(!packageOf(a)) - Number(!packageOf(b)))) {
    const sees = (home: string): boolean => home === (packageOf(file) ?? "") || file.text.includes(`${home}.`);
    if (!homes.some(sees)) homes.push(packageOf(file) ?? "");
  }
  return homes.length > 0 ? homes : starters.length > 0 ? homesOfMaze(starters, []) : [""];
}

/** A Maze.java with which an IDE compiles the program and completes its calls. It cannot run. */
function javaDeclarations(api: readonly ApiMethod[], command: string, opensUnnamed: boolean): string {
  const methods = api.flatMap((method) =>
    javaSignatures(method).flatMap((signature) => [
      "",
      `    /** ${method.doc} */`,
      `    ${signature.replaceAll("java.lang.", "")} {`,
      "        throw new UnsupportedOperationException();",
      "    }",
    ]),
  );
  return [
    "/** Lets your IDE check and complete your calls. The grader brings the real Maze, so do not edit this one. */",
    "public class Maze {",
    "    public Maze(String fileName) {",
    `        throw new UnsupportedOperationException(${JSON.stringify(`Start your program with: ${command}`)});`,
    "    }",
    ...(opensUnnamed ? ["", "    public Maze() {", "        this(null);", "    }"] : []),
    ...methods,
    "}\n",
  ].join("\n");
}
