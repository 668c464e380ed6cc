import { LOCAL_RUBRIC } from "../../disk/rubrics.js";
import { languageNamed } from "../../grader/assignment.js";
import { languageOf } from "../../grader/language.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { LANGUAGES } from "../../languages/languages.js";
import { InputError } from "../../text/input-error.js";
import { jsonText } from "../../text/printable.js";
import { listed } from "../../text/words.js";
import { flatten, rubricText } from "../flatten.js";
import type { Tree } from "../tree.js";
import { addGraderBuild } from "./grader-build.js";
import { studentReadme } from "./readme.js";
import { GRADER_COMMAND, GRADER_FOLDER, githubWorkflow, gitlabWorkflow } from "./workflows.js";

/** What students are given: starter code, the preliminary tests, and all it takes to run them. */
export async function starterRepository(rubric: Rubric, name: string | undefined): Promise<Tree> {
  const language = languageNamed(name ?? rubric.languages[0], rubric.catalogue);
  const refuse = (cause: string): never => {
    throw new InputError(cause, { file: rubric.file });
  };
  if (!rubric.languages.includes(language.name))
    refuse(`this rubric takes ${listed(rubric.languages, "or")}, not ${name}`);
  const starters = rubric.starters.filter(({ path }) => languageOf(path, LANGUAGES) === language);
  const files = rubric.files.map(
    (stem) =>
      starters.find(({ path }) => path.startsWith(`${stem}.`))?.path ??
      refuse(`a handout needs starter code: add a ${stem}${language.extensions[0]} to "starters"`),
  );
  const { keys, tree } = flatten(rubric, "students");
  if (!keys.tests?.length) refuse("this rubric has no preliminary tests to hand out");

  const parts = await language.handout(rubric.programSettings, `${GRADER_COMMAND} test`);
  for (const [path, text] of Object.entries(parts.files)) tree.set(path, text);
  for (const { path, text } of starters) tree.set(path, text);
  tree.set(LOCAL_RUBRIC, rubricText(keys, "The preliminary tests."));
  tree.set("README.md", studentReadme(rubric, files, parts, keys.tests?.find(({ maze }) => maze)?.maze));
  tree.set("package.json", jsonText({ private: true, scripts: { test: `${GRADER_COMMAND} test` } }));
  tree.set(".github/workflows/test.yml", githubWorkflow(parts));
  tree.set(".gitlab-ci.yml", gitlabWorkflow(parts));
  // A student's own settings may ignore every folder named dist, or change the line ends of a binary file.
  tree.set(".gitignore", `*.class\n/bin/\n/report.*\n!/${GRADER_FOLDER}/dist/\n`);
  tree.set(".gitattributes", `/${GRADER_FOLDER}/** -text linguist-generated\n`);
  addGraderBuild(tree, GRADER_FOLDER, "students");
  return tree;
}
