import { posix } from "node:path";
import { LOCAL_RUBRIC } from "../../disk/rubrics.js";
import type { HandoutContents } from "../../grader/language.js";
import { languageNamed } from "../../grader/language.js";
import { type Rubric, withoutFinalTests } from "../../grader/rubric/rubric.js";
import { providedFor } from "../../grader/submission/provided.js";
import { languageOfFile } from "../../languages/languages.js";
import type { SourceFile } from "../../sandbox/program.js";
import { InputError } from "../../text/errors.js";
import { jsonText } from "../../text/printable.js";
import { oneOf } from "../../text/words.js";
import { flatten, rubricText } from "../flatten.js";
import type { Tree } from "../tree.js";
import { addGraderBuild, languagesNeeded } from "./grader-build.js";
import { PLAYGROUND, playgroundPage } from "./playground-page.js";
import { assignmentText, studentReadme } from "./readme.js";
import { GRADER_COMMAND, GRADER_FOLDER, githubWorkflow, gitlabWorkflow } from "./workflows.js";

/** What students are given: starter code, the preliminary tests, and all it takes to run them. */
export async function starterRepository(rubric: Rubric, name: string): Promise<Tree> {
  const language = languageNamed(name, rubric.catalogue);
  const refuse = (cause: string): never => {
    throw new InputError(cause, { file: rubric.file });
  };
  if (!rubric.languages.includes(language.name)) refuse(`this rubric takes ${oneOf(rubric.languages)}, not ${name}`);
  const starters = rubric.starters
    .filter(({ path }) => languageOfFile(path) === language)
    .map((file): SourceFile => ({ ...file, path: posix.join(language.folderOf?.(file) ?? "", file.path) }));
  const required = rubric.files.map(
    (stem) =>
      starters.find(({ path }) => posix.basename(path).startsWith(`${stem}.`)) ??
      refuse(`a handout needs starter code: add a ${stem}${language.extensions[0]} to "starters"`),
  );
  const { keys, tree } = flatten(rubric, "students");
  if (!keys.tests?.length) refuse("this rubric has no preliminary tests to hand out");
  tree.set(LOCAL_RUBRIC, rubricText(keys, "The preliminary tests."));
  const rubricFiles = [...tree].map(([path, text]) => ({ path, text: text.toString() }));

  const contents: HandoutContents = {
    command: `${GRADER_COMMAND} test`,
    starters: [...new Set([...required, ...starters])],
    provided: providedFor(language, rubric),
    mazePath: keys.tests?.find(({ maze }) => maze)?.maze,
    hasFinalTests: rubric.tests.some(({ stage }) => stage === "final"),
  };
  const visible = withoutFinalTests(rubric);
  const parts = await language.handout(visible, contents);
  for (const [path, text] of Object.entries(parts.files)) tree.set(path, text);
  for (const { path, text } of [...contents.provided, ...starters]) tree.set(path, text);
  tree.set("README.md", studentReadme(rubric, language, contents, parts));
  if (language.playgroundFiles) {
    const task = assignmentText(rubric, language, contents);
    tree.set(PLAYGROUND, playgroundPage(visible, language, contents, { task, rubricFiles }));
  }
  const tool = language.tool?.(rubric.programSettings);
  tree.set("package.json", jsonText({ private: true, scripts: { test: `${GRADER_COMMAND} test` } }));
  tree.set(".github/workflows/test.yml", githubWorkflow(tool));
  tree.set(".gitlab-ci.yml", gitlabWorkflow(tool));
  // A student's own settings may ignore every folder named dist, or change the line ends of a binary file.
  tree.set(".gitignore", `*.class\n__pycache__/\n/bin/\n/report.*\n!/${GRADER_FOLDER}/dist/\n`);
  tree.set(
    ".gitattributes",
    `/${GRADER_FOLDER}/** -text linguist-generated\n/${PLAYGROUND} -text -diff linguist-generated\n`,
  );
  addGraderBuild(tree, GRADER_FOLDER, "students", languagesNeeded([language.name], tree));
  return tree;
}
