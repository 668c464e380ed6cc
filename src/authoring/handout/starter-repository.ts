import { posix } from "node:path";
import { LOCAL_RUBRIC } from "../../disk/rubrics.js";
import { languageNamed } from "../../grader/assignment.js";
import { describeForm } from "../../grader/findings/printed-way.js";
import { type HandoutParts, inSpellingOf, type Language } from "../../grader/language.js";
import { type Rubric, withoutFinalTests } from "../../grader/rubric/rubric.js";
import { hidesOurMaze, providedFor } from "../../grader/submission/provided.js";
import { whyNoTrials } from "../../grader/trial-mazes.js";
import { languageOfFile } from "../../languages/languages.js";
import type { ApiMethod } from "../../maze-api/api.js";
import { inCourseWords } from "../../maze-api/course-names.js";
import { offeredMethods } from "../../maze-api/world.js";
import { worldOf } from "../../maze-api/worlds.js";
import type { SourceFile } from "../../sandbox/program.js";
import { InputError } from "../../text/errors.js";
import { jsonText } from "../../text/printable.js";
import { allOf, oneOf } from "../../text/words.js";
import { flatten, rubricText } from "../flatten.js";
import type { Tree } from "../tree.js";
import { addGraderBuild, languagesNeeded } from "./grader-build.js";
import { GRADER_COMMAND, GRADER_FOLDER, githubWorkflow, gitlabWorkflow } from "./workflows.js";

/** What students are given: starter code, the preliminary tests, and all it takes to run them. */
export async function starterRepository(rubric: Rubric, name: string | undefined): Promise<Tree> {
  const language = languageNamed(name ?? rubric.languages[0], rubric.catalogue);
  const refuse = (cause: string): never => {
    throw new InputError(cause, { file: rubric.file });
  };
  if (!rubric.languages.includes(language.name)) refuse(`this rubric takes ${oneOf(rubric.languages)}, not ${name}`);
  const starters = rubric.starters.filter(({ path }) => languageOfFile(path) === language);
  const pathOf = (file: SourceFile): string => posix.join(language.folderOf?.(file) ?? "", file.path);
  const files = rubric.files.map((stem) =>
    pathOf(
      starters.find(({ path }) => path.startsWith(`${stem}.`)) ??
        refuse(`a handout needs starter code: add a ${stem}${language.extensions[0]} to "starters"`),
    ),
  );
  const { keys, tree } = flatten(rubric, "students");
  if (!keys.tests?.length) refuse("this rubric has no preliminary tests to hand out");

  const provided = providedFor(language, rubric);
  const parts = await language.handout(rubric.programSettings, `${GRADER_COMMAND} test`, provided);
  for (const [path, text] of Object.entries(parts.files)) tree.set(path, text);
  for (const { path, text } of provided) tree.set(path, text);
  for (const file of starters) tree.set(pathOf(file), file.text);
  tree.set(LOCAL_RUBRIC, rubricText(keys, "The preliminary tests."));
  tree.set(
    "README.md",
    studentReadme(
      rubric,
      language,
      { files, provided: provided.map(({ path }) => path) },
      parts,
      keys.tests?.find(({ maze }) => maze)?.maze,
    ),
  );
  tree.set("package.json", jsonText({ private: true, scripts: { test: `${GRADER_COMMAND} test` } }));
  tree.set(".github/workflows/test.yml", githubWorkflow(parts));
  tree.set(".gitlab-ci.yml", gitlabWorkflow(parts));
  // A student's own settings may ignore every folder named dist, or change the line ends of a binary file.
  tree.set(".gitignore", `*.class\n__pycache__/\n/bin/\n/report.*\n!/${GRADER_FOLDER}/dist/\n`);
  tree.set(".gitattributes", `/${GRADER_FOLDER}/** -text linguist-generated\n`);
  addGraderBuild(tree, GRADER_FOLDER, "students", languagesNeeded([language.name], tree));
  return tree;
}

function studentReadme(
  rubric: Rubric,
  language: Language,
  { files, provided }: Record<"files" | "provided", readonly string[]>,
  parts: HandoutParts,
  firstMaze?: string,
): string {
  const { title, task, tests } = rubric;
  const world = worldOf(rubric.programSettings);
  const [entry] = files;
  const own = rubric.catalogue.assignments.flatMap((assignment) => assignment.readme?.(rubric) ?? []);
  const commands = [
    ["test --watch", "test again whenever you save"],
    ["test --format html --out report.html", "a page that replays each run beside your code"],
    ...(firstMaze ? [[`run ${entry} ${firstMaze}`, "one maze, move by move. Add --animate to watch it"]] : []),
    ...(firstMaze && !whyNoTrials(withoutFinalTests(rubric), "students")
      ? [[`sweep ${entry}`, "try many made-up mazes, and show the smallest that fails"]]
      : []),
  ];
  const sections = [
    `# ${title}`,
    `Write your program in ${allOf(files.map((file) => `\`${file}\``))}. You need Node 20 or later${parts.tool ? `, and ${parts.tool.title}` : ""}.\nTo test it, run this in this folder:`,
    `\`\`\`sh\n${GRADER_COMMAND} test\n\`\`\``,
    `The same tests run whenever you push.${tests.some(({ stage }) => stage === "final") ? " Your final mark also counts tests that you are not given." : ""}`,
    provided.length > 0 &&
      `The course provides ${allOf(provided.map((file) => `\`${file}\``))}. The tests use their own copy, so a change that you make there does not count.`,
    task && `## The task\n\n${inCourseWords(task.trim(), world)}`,
    inputAndOutput(rubric),
    ...own,
    // Where the course has an API of its own, its task describes that.
    world &&
      !hidesOurMaze(rubric) &&
      `## The maze\n\nRows and columns count from 0, at the top left.\n\n${apiTable(offeredMethods(world))}`,
    `## More commands\n\nWhere a message says \`mazegrade\`, type \`${GRADER_COMMAND}\`.\n\n| After \`${GRADER_COMMAND}\` | Gives you |\n| --- | --- |\n${commands.map(([command, use]) => `| \`${command}\` | ${use} |`).join("\n")}`,
    parts.readme?.(firstMaze),
    `Leave \`${GRADER_FOLDER}\` and \`mazegrade.yaml\` as they are: changing them changes what you see here, but not your mark.`,
  ];
  return inSpellingOf(language, `${sections.filter(Boolean).join("\n\n")}\n`, world, []);
}

/** For a program that reads its maze and prints its way. */
function inputAndOutput(rubric: Rubric): string | undefined {
  const { access, answer } = rubric;
  if (access === "api" || hidesOurMaze(rubric)) return undefined;
  const sentences = [
    `Your program reads the maze ${access === "file" ? "from the file that is named in its first argument" : "from standard input"}.`,
    answer && `It prints the way ${describeForm(answer).replace("*", "\\*")}.`,
    answer?.noWay && `Where there is no way, it prints \`${answer.noWay}\`.`,
  ];
  return `## Input and output\n\n${sentences.filter(Boolean).join("\n")}`;
}

function apiTable(api: readonly ApiMethod[]): string {
  const rows = api.map(
    ({ name, parameters, doc }) => `| \`${name}(${parameters.map(({ name }) => name).join(", ")})\` | ${doc} |`,
  );
  return ["| Method | Does |", "| --- | --- |", ...rows].join("\n");
}
