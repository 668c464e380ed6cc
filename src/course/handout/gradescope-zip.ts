import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { LOCAL_RUBRIC } from "../../grader/rubric/locate.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { flatten, rubricText } from "../authoring/flatten.js";
import { isScript } from "../authoring/tree.js";
import { addGraderBuild, template } from "./grader-build.js";
import { jdkFor } from "./workflows.js";

export const AUTOGRADER_ZIP = "autograder.zip";

/** The autograder to upload to Gradescope. It holds the final mazes, so it is for staff alone. */
export function gradescopeZip(rubric: Rubric): Promise<Buffer> {
  const { keys, tree } = flatten(rubric, "staff");
  const needsJava = rubric.languages.includes("java") || keys.reference?.endsWith(".java");
  tree.set(LOCAL_RUBRIC, rubricText(keys, "The whole rubric, final tests included."));
  tree.set(
    "setup.sh",
    template("setup.sh").replace(" @JDK@", needsJava ? ` openjdk-${jdkFor(rubric.javaRelease)}-jdk-headless` : ""),
  );
  tree.set("run_autograder", template("run_autograder"));
  addGraderBuild(tree, "grader", "staff");
  const zip = new ZipFile();
  for (const [path, content] of tree)
    zip.addBuffer(Buffer.from(content), path, { mode: isScript(content) ? 0o100755 : 0o100644 });
  zip.end();
  return buffer(zip.outputStream);
}
