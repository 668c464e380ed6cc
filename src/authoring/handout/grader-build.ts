import { readdirSync, readFileSync } from "node:fs";
import type { Audience } from "../../grader/assignment.js";
import type { Language } from "../../grader/language.js";
import { buildInfo, packagePath } from "../../io/package-paths.js";
import { LANGUAGES, languageOfFile } from "../../languages/languages.js";
import { jsonText } from "../../text/printable.js";
import type { Tree } from "../tree.js";

/** What grading needs of dist/, besides the command's own bundle and a language's bulk. */
const NEEDED =
  /^((mazegrade|web-tree-sitter)\.cjs|js-\w+\.c?js|build\.json|[\w-]+\.wasm|harness\/.+|web\/replay\..+|THIRD-PARTY-NOTICES\.txt)$/;

/** The languages that students write in, and those of the instructor's own programs, which may be in any. */
export function languagesNeeded(names: readonly string[], tree: Tree): Language[] {
  const own = [...tree.keys()]
    .filter((path) => !/(^|\/)(starters|provided)\//.test(path))
    .map((path) => languageOfFile(path));
  return LANGUAGES.filter((language) => names.includes(language.name) || own.includes(language));
}

/** Adds a copy of this grader that runs on Node alone. It has no rubrics, mazes or examples. */
export function addGraderBuild(tree: Tree, folder: string, audience: Audience, needed: readonly Language[]): void {
  const isWanted = (name: string): boolean => {
    const owner = LANGUAGES.find(({ bulk }) => bulk?.files.test(name));
    return owner ? needed.includes(owner) : NEEDED.test(name);
  };
  const files = readdirSync(packagePath("dist"), { recursive: true, encoding: "utf8" }).map((name) =>
    name.replaceAll("\\", "/"),
  );
  for (const file of files.filter(isWanted).sort()) {
    tree.set(`${folder}/dist/${file}`, readFileSync(packagePath("dist", file)));
  }
  const command = audience === "students" ? "cli-for-students.cjs" : "cli.cjs";
  tree.set(`${folder}/dist/cli.cjs`, readFileSync(packagePath("dist", command)));
  tree.set(`${folder}/package.json`, jsonText({ private: true, version: buildInfo().version }));
  tree.set(`${folder}/LICENSE`, readFileSync(packagePath("LICENSE")));
}
