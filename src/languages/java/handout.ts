import type { HandoutParts } from "../../grader/language.js";
import { template } from "../../io/package-paths.js";
import type { ApiMethod } from "../../maze-api/api.js";
import { offeredMethods } from "../../maze-api/world.js";
import { worldOf } from "../../maze-api/worlds.js";
import type { ProgramSettings } from "../../sandbox/program.js";
import { javaSignatures } from "./maze-stub.js";
import { javaReleaseOf } from "./release.js";

const LONG_TERM_RELEASES = [17, 21, 25];

export function javaHandout(settings: ProgramSettings, command: string): HandoutParts {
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
  if (world.name !== "chihiro")
    return { tool, files: { "Maze.java": javaDeclarations(offeredMethods(world), command) } };
  const readme = (maze: string | undefined): string =>
    `## In an IDE\n\nWith \`Maze.java\` beside it, your program also runs by itself and shows its moves in a window. Give it the program\nargument \`${maze}\`. Only the tests check your route.`;
  return { tool, files: { "Maze.java": template("Maze.java") }, readme };
}

/** A Maze.java with which an IDE compiles the program and completes its calls. It cannot run. */
function javaDeclarations(api: readonly ApiMethod[], command: string): string {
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
    ...methods,
    "}\n",
  ].join("\n");
}
