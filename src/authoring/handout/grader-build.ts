import { readdirSync, readFileSync } from "node:fs";
import type { Audience } from "../../grader/assignment.js";
import { buildInfo, packagePath } from "../../io/package-paths.js";
import { jsonText } from "../../text/printable.js";
import type { Tree } from "../tree.js";

/** What grading needs of dist/, besides the command's own bundle. */
const NEEDED =
  /^((mazegrade|web-tree-sitter)\.cjs|js-\w+\.c?js|build\.json|[\w-]+\.wasm|harness\/.+|web\/replay\..+|THIRD-PARTY-NOTICES\.txt)$/;

/** Adds a copy of this grader that runs on Node alone. It has no rubrics, mazes or examples. */
export function addGraderBuild(tree: Tree, folder: string, audience: Audience): void {
  const files = readdirSync(packagePath("dist"), { recursive: true, encoding: "utf8" }).map((name) =>
    name.replaceAll("\\", "/"),
  );
  for (const file of files.filter((name) => NEEDED.test(name)).sort()) {
    tree.set(`${folder}/dist/${file}`, readFileSync(packagePath("dist", file)));
  }
  const command = audience === "students" ? "cli-for-students.cjs" : "cli.cjs";
  tree.set(`${folder}/dist/cli.cjs`, readFileSync(packagePath("dist", command)));
  tree.set(`${folder}/package.json`, jsonText({ private: true, version: buildInfo().version }));
  tree.set(`${folder}/LICENSE`, readFileSync(packagePath("LICENSE")));
}
