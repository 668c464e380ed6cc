import type { HandoutParts } from "../../grader/language.js";
import { template } from "../../io/package-paths.js";
import type { ApiMethod } from "../../maze-api/api.js";
import { inCourseWords } from "../../maze-api/course-names.js";
import { offeredMethods, type World } from "../../maze-api/world.js";
import { worldOf } from "../../maze-api/worlds.js";
import type { ProgramSettings, SourceFile } from "../../sandbox/program.js";
import { stemOf } from "../../text/paths.js";
import { withoutSlashComments } from "../tree-sitter.js";
import { javaSignatures } from "./maze-stub.js";
import { packageOf } from "./packages.js";
import { javaReleaseOf } from "./release.js";

const LONG_TERM_RELEASES = [17, 21, 25];

export function javaHandout(
  settings: ProgramSettings,
  command: string,
  provided: readonly SourceFile[] = [],
): HandoutParts {
  const jdk = LONG_TERM_RELEASES.find((version) => version >= javaReleaseOf(settings)) ?? javaReleaseOf(settings);
  const tool = {
    title: `a JDK of version ${jdk} or later`,
    githubStep: `      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "${jdk}"
`,
    debianPackage: `openjdk-${jdk}-jdk-headless`,
    debianRelease: jdk > 17 ? "trixie" : "bookworm",
  };
  const world = worldOf(settings);
  if (!world) return { tool, files: {} };
  // Only Chihiro's maze has a class that also runs in the IDE.
  const text =
    world.name === "chihiro" && provided.length === 0
      ? runningMaze(world)
      : javaDeclarations(offeredMethods(world), command, provided.length > 0);
  const files = Object.fromEntries(
    homesOfMaze(provided).map((home) =>
      home ? [`${home.replaceAll(".", "/")}/Maze.java`, `package ${home};\n\n${text}`] : ["Maze.java", text],
    ),
  );
  if (world.name !== "chihiro" || provided.length > 0) {
    const note = `## In an IDE\n\n${Object.keys(files)
      .map((path) => `\`${path}\``)
      .join(" and ")} lets your IDE compile your program. Only the commands above can run it.`;
    return { tool, files, readme: Object.keys(files).length > 0 ? (): string => note : undefined };
  }
  const readme = (maze: string | undefined): string =>
    `## In an IDE\n\nWith \`Maze.java\` beside it, your program also runs by itself and shows its moves in a window. Give it the program\nargument \`${maze}\`. Only the tests check your route.`;
  return { tool, files, readme };
}

/** The packages in which the instructor's files look for our Maze. If none does, it is for the student's, and in none. */
function homesOfMaze(provided: readonly SourceFile[]): string[] {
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
  return homes.length > 0 ? homes : [""];
}

/** The class has each of the world's own methods. Those that the course does not offer become private. */
function runningMaze(world: World): string {
  const aliases = world.api.flatMap(({ name, aliasOf, returns, doc }) =>
    aliasOf
      ? `    /** ${doc} */\n    public ${returns} ${name}() { ${returns === "void" ? "" : "return "}${aliasOf}(); }\n\n`
      : [],
  );
  return template("Maze.java")
    .replace(/public(?= \w+ (\w+)\()/g, (word, name: string) => (world.withheld?.includes(name) ? "private" : word))
    .replace(/"Warning: [^"]*/, (warning) => inCourseWords(warning, world))
    .replace("    private void move(", (next) => aliases.join("") + next);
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
