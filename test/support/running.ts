import { expect } from "vitest";
import { languageOf } from "../../src/grader/language.js";
import { LANGUAGES } from "../../src/languages/languages.js";
import { printedText } from "../../src/maze-api/trace.js";
import { DEFAULT_LIMITS, type Limits } from "../../src/sandbox/limits.js";
import type { Program } from "../../src/sandbox/program.js";
import { SAMPLE_MAZE, sandbox as usualSandbox } from "./grading.js";

export function programOf(files: Record<string, string>, settings: Partial<Program> = {}): Program {
  const [entry, ...others] = Object.entries(files).map(([path, text]) => ({ path, text }));
  return {
    language: languageOf(entry.path, LANGUAGES)?.name ?? "js",
    required: [entry],
    others,
    world: "chihiro",
    javaRelease: 17,
    ...settings,
  };
}

export function requestFor(text = SAMPLE_MAZE, limits: Partial<Limits> = {}) {
  return {
    maze: { world: "chihiro", name: "maze.txt", text },
    input: "",
    seed: 1,
    limits: { ...DEFAULT_LIMITS, wallMs: 60_000, ...limits },
  };
}

export async function compiled(program: Program, sandbox = usualSandbox) {
  const compilation = await sandbox.compile(program);
  if (compilation.kind === "rejected") expect.fail(JSON.stringify(compilation.problems));
  return compilation.executable;
}

/** Runs the first of these files once, on the sample maze unless the request says otherwise. */
export async function runFiles(files: Record<string, string>, request = {}, sandbox = usualSandbox) {
  const executable = await compiled(programOf(files), sandbox);
  const trace = await executable.run({ ...requestFor(), ...request }).finally(() => executable.close());
  return { ...trace, output: printedText(trace) };
}

/** A P6.java whose main has this body, which starts on line 3. */
export function javaMain(body: string, members = "", imports = "") {
  const header = `import java.util.*; import java.util.function.*; import java.util.stream.*; import java.io.*; ${imports}`;
  return {
    "P6.java": `${header}\npublic class P6 { public static void main(String[] args) throws Throwable {\n${body}\n}\n${members}\n}`,
  };
}

/** A P6.js whose solve has this body, which starts on line 2. */
export function jsSolve(body: string, imports = "") {
  return { "P6.js": `${imports} export default async function solve(maze) {\n${body}\n}` };
}
