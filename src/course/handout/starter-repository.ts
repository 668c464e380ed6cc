import { LOCAL_RUBRIC } from "../../grader/rubric/locate.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { InputError } from "../../io/input-error.js";
import { ambientTypings } from "../../maze-api/typings.js";
import { listed } from "../../maze-api/words.js";
import { worldNamed } from "../../maze-api/worlds.js";
import { jsonText } from "../../reports/json.js";
import { LANGUAGES, languageOf } from "../../sandbox/languages.js";
import type { LanguageName } from "../../sandbox/program.js";
import { flatten, rubricText } from "../authoring/flatten.js";
import type { Tree } from "../authoring/tree.js";
import { javaDeclarations, offeredMethods } from "./api-reference.js";
import { addGraderBuild, template } from "./grader-build.js";
import { studentReadme } from "./readme.js";
import { GRADER_COMMAND, GRADER_FOLDER, githubWorkflow, gitlabWorkflow, jdkFor } from "./workflows.js";

const EDITOR_SETTINGS = {
  compilerOptions: { target: "ES2022", module: "preserve", strict: true, allowJs: true, noEmit: true, types: [] },
};

/** What students are given: starter code, the preliminary tests, and all it takes to run them. */
export function starterRepository(rubric: Rubric, language: LanguageName = rubric.languages[0] ?? "java"): Tree {
  const refuse = (cause: string): never => {
    throw new InputError(cause, { file: rubric.file });
  };
  if (!rubric.languages.includes(language))
    refuse(`this rubric takes ${listed(rubric.languages, "or")}, not ${language}`);
  const starters = rubric.starters.filter(({ path }) => languageOf(path) === language);
  const files = rubric.files.map(
    (stem) =>
      starters.find(({ path }) => path.startsWith(`${stem}.`))?.path ??
      refuse(`a handout needs starter code: add a ${stem}${LANGUAGES[language].extensions[0]} to "starters"`),
  );
  const { keys, tree } = flatten(rubric, "students");
  if (!keys.tests?.length) refuse("this rubric has no preliminary tests to hand out");

  const jdk = language === "java" ? jdkFor(rubric.javaRelease) : undefined;
  const hasMazeClass = language === "java" && rubric.world === "chihiro";
  if (hasMazeClass) tree.set("Maze.java", template("Maze.java"));
  else if (language === "java" && rubric.world)
    tree.set("Maze.java", javaDeclarations(offeredMethods(rubric), `${GRADER_COMMAND} test`));
  if (language !== "java") tree.set("tsconfig.json", jsonText(EDITOR_SETTINGS));
  if (language !== "java" && rubric.world) tree.set("maze.d.ts", ambientTypings(worldNamed(rubric.world)));
  for (const { path, text } of starters) tree.set(path, text);
  tree.set(LOCAL_RUBRIC, rubricText(keys, "The preliminary tests."));
  tree.set(
    "README.md",
    studentReadme(rubric, { files, jdk, hasMazeClass, firstMaze: keys.tests?.find(({ maze }) => maze)?.maze }),
  );
  tree.set("package.json", jsonText({ private: true, scripts: { test: `${GRADER_COMMAND} test` } }));
  tree.set(".github/workflows/test.yml", githubWorkflow(jdk));
  tree.set(".gitlab-ci.yml", gitlabWorkflow(jdk));
  // A student's own settings may ignore every folder named dist, or change the line ends of a binary file.
  tree.set(".gitignore", `*.class\n/bin/\n/report.*\n!/${GRADER_FOLDER}/dist/\n`);
  tree.set(".gitattributes", `/${GRADER_FOLDER}/** -text linguist-generated\n`);
  addGraderBuild(tree, GRADER_FOLDER, "students");
  return tree;
}
