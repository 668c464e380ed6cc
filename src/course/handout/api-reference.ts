import type { Rubric } from "../../grader/rubric/rubric.js";
import type { ApiMethod } from "../../maze-api/api.js";
import { worldNamed } from "../../maze-api/worlds.js";
import { javaSignatures } from "../../sandbox/java/maze-stub.js";

/** The methods that this assignment's students may call. */
export function offeredMethods({ world, fullView }: Rubric): ApiMethod[] {
  return world ? worldNamed(world).api.filter(({ needsFullView }) => fullView || !needsFullView) : [];
}

export function apiTable(api: readonly ApiMethod[]): string {
  const rows = api.map(
    ({ name, parameters, doc }) => `| \`${name}(${parameters.map(({ name }) => name).join(", ")})\` | ${doc} |`,
  );
  return ["| Method | Does |", "| --- | --- |", ...rows].join("\n");
}

/** A Maze.java with which an IDE compiles the program and completes its calls. It cannot run. */
export function javaDeclarations(api: readonly ApiMethod[], command: string): string {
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
