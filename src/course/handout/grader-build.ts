import { readdirSync, readFileSync, statSync } from "node:fs";
import { buildInfo, packagePath } from "../../io/package-paths.js";
import { jsonText } from "../../reports/json.js";
import type { Tree } from "../authoring/tree.js";

/** Adds a copy of this grader that runs on Node alone. It has no rubrics, mazes or examples. */
export function addGraderBuild(tree: Tree, folder: string, audience: "students" | "staff"): void {
  const { studentFiles, ...info } = buildInfo();
  const isForStudents = audience === "students";
  for (const file of isForStudents ? studentFiles : allFiles()) {
    tree.set(`${folder}/dist/${file}`, readFileSync(packagePath("dist", file)));
  }
  tree.set(`${folder}/dist/build.json`, jsonText({ ...info, studentFiles: [], isForStudents }));
  tree.set(`${folder}/package.json`, jsonText({ private: true, type: "module", version: info.version }));
  tree.set(`${folder}/LICENSE`, readFileSync(packagePath("LICENSE")));
}

export function template(name: string): string {
  return readFileSync(packagePath("dist", "templates", name), "utf8");
}

function allFiles(): string[] {
  return readdirSync(packagePath("dist"), { recursive: true, encoding: "utf8" })
    .filter((name) => !name.endsWith(".d.ts") && name !== "index.js" && statSync(packagePath("dist", name)).isFile())
    .map((name) => name.replaceAll("\\", "/"))
    .sort();
}
