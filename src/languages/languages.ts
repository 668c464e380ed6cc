import { type Language, languageOf } from "../grader/language.js";
import { java } from "./java/language.js";
import { javascript, typescript } from "./javascript/language.js";
import { python } from "./python/language.js";

/** In the order that a rubric prefers unless it says otherwise. The command reads this first, so it loads little. */
export const LANGUAGES: readonly Language[] = [java, typescript, javascript, python];

/** Languages that we do not take, by the endings of their files. */
export const OTHER_LANGUAGES: Readonly<Record<string, string>> = {
  ...{ ".c": "C", ".cc": "C++", ".cpp": "C++", ".cxx": "C++", ".cs": "C#", ".go": "Go", ".rs": "Rust" },
  ...{ ".ipynb": "Python", ".php": "PHP", ".rb": "Ruby" },
  ...{ ".kt": "Kotlin", ".scala": "Scala", ".swift": "Swift" },
};

export function languageOfFile(path: string): Language | undefined {
  return languageOf(path, LANGUAGES);
}
