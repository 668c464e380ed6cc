import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";
import { LOCAL_RUBRIC } from "../../disk/rubrics.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { template } from "../../io/package-paths.js";
import { flatten, rubricText } from "../flatten.js";
import { isScript } from "../tree.js";
import { addGraderBuild, languagesNeeded } from "./grader-build.js";

export const AUTOGRADER_ZIP = "autograder.zip";

/** The autograder to upload to Gradescope. It holds the final mazes, so it is for staff alone. */
export async function gradescopeZip(rubric: Rubric): Promise<Buffer> {
  const { keys, tree } = flatten(rubric, "staff");
  const needed = languagesNeeded(rubric.languages, tree);
  const packages = needed.map(({ tool }) => (tool ? ` ${tool(rubric.programSettings).debianPackage}` : "")).join("");
  tree.set(LOCAL_RUBRIC, rubricText(keys, "The whole rubric, final tests included."));
  tree.set("setup.sh", template("setup.sh").replace(" @JDK@", packages));
  tree.set("run_autograder", template("run_autograder"));
  addGraderBuild(tree, "grader", "staff", needed);
  const zip = new ZipFile();
  for (const [path, content] of tree)
    zip.addBuffer(Buffer.from(content), path, { mode: isScript(content) ? 0o100755 : 0o100644 });
  zip.end();
  return buffer(zip.outputStream);
}
