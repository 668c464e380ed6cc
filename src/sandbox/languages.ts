import type { LanguageName } from "./program.js";
import type { Runtime, RuntimeOptions } from "./runtime.js";

/** Languages of one family share a runtime, and one program may mix their files. */
export interface Family {
  readonly name: string;
  /** Data files that a program of this family can import. */
  readonly dataExtensions: readonly string[];
  start(options: RuntimeOptions): Promise<Runtime>;
}

export interface Language {
  readonly title: string;
  /** The usual one first. */
  readonly extensions: readonly [string, ...string[]];
  readonly family: Family;
}

const JAVA: Family = {
  name: "java",
  dataExtensions: [],
  start: async (options: RuntimeOptions): Promise<Runtime> =>
    new (await import("./java/runtime.js")).JavaRuntime(options),
};

const JAVASCRIPT: Family = {
  name: "javascript",
  dataExtensions: [".json"],
  start: async (): Promise<Runtime> => new (await import("./js/runtime.js")).JsRuntime(),
};

export const LANGUAGES: Record<LanguageName, Language> = {
  java: { title: "Java", extensions: [".java"], family: JAVA },
  ts: { title: "TypeScript", extensions: [".ts", ".mts", ".cts"], family: JAVASCRIPT },
  js: { title: "JavaScript", extensions: [".js", ".mjs", ".cjs"], family: JAVASCRIPT },
};

export function languageOf(path: string): LanguageName | undefined {
  const names = Object.keys(LANGUAGES) as LanguageName[];
  return names.find((name) => LANGUAGES[name].extensions.some((extension) => path.endsWith(extension)));
}

export function belongsTo(family: Family, path: string): boolean {
  const language = languageOf(path);
  return language ? LANGUAGES[language].family === family : family.dataExtensions.some((end) => path.endsWith(end));
}
