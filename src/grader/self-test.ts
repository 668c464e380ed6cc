import { explainError } from "../io/system-error.js";
import { LANGUAGES } from "../sandbox/languages.js";
import { DEFAULT_LIMITS } from "../sandbox/limits.js";
import type { LanguageName } from "../sandbox/program.js";
import type { Isolation } from "../sandbox/runtime.js";
import type { Sandbox } from "../sandbox/sandbox.js";
import { Recording } from "./recording.js";

export type Health = ({ readonly works: true } & Isolation) | { readonly works: false; readonly problem: string };

const ONE_MOVE: Record<LanguageName, string> = {
  java: "public class Probe { public static void main(String[] args) { new Maze(args[0]).moveRight(); } }",
  ts: "export function solve(maze: Maze): void { maze.moveRight(); }",
  js: "export function solve(maze) { maze.moveRight(); }",
};

/** Really compiles and runs a one-move program, since finding the tools does not show that they work. */
export async function healthOf(language: LanguageName, sandbox: Sandbox): Promise<Health> {
  const file = { path: `Probe${LANGUAGES[language].extensions[0]}`, text: ONE_MOVE[language] };
  const recording = new Recording(sandbox, {
    language,
    required: [file],
    others: [],
    world: "chihiro",
    javaRelease: 17,
  });
  try {
    const maze = { world: "chihiro", name: "probe.txt", text: "2\nCH\n--\n" };
    const { ending } = await recording.run({ maze, input: "", seed: 1, limits: DEFAULT_LIMITS });
    if (ending.kind !== "returned")
      return { works: false, problem: `A correct program ended as ${JSON.stringify(ending)}.` };
    return { works: true, ...(await sandbox.isolation(language)) };
  } catch (error) {
    return { works: false, problem: explainError(error) };
  } finally {
    recording.close();
  }
}
