import { posix } from "node:path";
import type { Deadline } from "../../grader/deadline.js";
import { describeForm } from "../../grader/findings/printed-way.js";
import { type HandoutContents, type HandoutParts, inSpellingOf, type Language } from "../../grader/language.js";
import { pointsOf, roundMarks, totalPointsOf } from "../../grader/marks.js";
import { mazeTestsOf, type Rubric, type Test, withoutFinalTests } from "../../grader/rubric/rubric.js";
import { hidesOurMaze } from "../../grader/submission/provided.js";
import { whyNoTrials } from "../../grader/trial-mazes.js";
import type { ApiMethod } from "../../maze-api/api.js";
import { inCourseWords } from "../../maze-api/course-names.js";
import { sketcherFor } from "../../maze-api/sketch.js";
import { offeredMethods } from "../../maze-api/world.js";
import { worldOf } from "../../maze-api/worlds.js";
import type { SourceFile } from "../../sandbox/program.js";
import { allOf, counted } from "../../text/words.js";
import { timeText } from "../../text/written-time.js";
import { PLAYGROUND } from "./playground-page.js";
import { GRADER_COMMAND, GRADER_FOLDER } from "./workflows.js";

type Sections = readonly (string | false | undefined)[];

export function studentReadme(
  rubric: Rubric,
  language: Language,
  contents: HandoutContents,
  parts: HandoutParts,
): string {
  const required = contents.starters.slice(0, rubric.files.length);
  const inBrowser = `Open \`${PLAYGROUND}\` in a browser, for example with a double click. There is nothing to install, and it needs no network.
Write your program there, and press **Run tests**. You see your marks, and a replay of each run beside your code.

The page keeps your work in the browser, and does not change ${namesOf(required)} in this folder. Press **Download** to get your program as a
file. If you would rather write in another editor, **Open a file** brings your program into the page.`;
  const sections = [
    `# ${rubric.title}`,
    "## Start here",
    parts.easiestWay ? `Write your program in ${namesOf(required)}.\n${parts.easiestWay}` : inBrowser,
    assignmentText(rubric, language, contents),
    withNode(rubric, language, contents),
    parts.readme,
    `Leave \`${GRADER_FOLDER}\` and \`mazegrade.yaml\` as they are: changing them changes what you see here, but not your mark.`,
  ];
  return `${joined(sections)}\n`;
}

/** All that is the same however a student works. Of the final tests it tells only their number and their marks together. */
export function assignmentText(rubric: Rubric, language: Language, contents: HandoutContents): string {
  const world = worldOf(rubric.programSettings);
  const sections = [
    rubric.task && `## The task\n\n${inCourseWords(rubric.task.trim(), world)}`,
    inputAndOutput(rubric),
    ...rubric.catalogue.assignments.flatMap((assignment) => assignment.readme?.(rubric) ?? []),
    mazeSection(rubric),
    marksSection(rubric),
    rubric.deadline && deadlineSection(rubric.deadline),
    handInSection(rubric, contents),
  ];
  return inSpellingOf(language, joined(sections), world, []);
}

function mazeSection(rubric: Rubric): string | undefined {
  const world = worldOf(rubric.programSettings);
  // The symbols of a grid are the rubric's own, and have a section to themselves.
  const maze = rubric.world === "grid" ? undefined : mazeTestsOf(withoutFinalTests(rubric))[0]?.maze;
  const sections = [
    maze && sketcherFor(maze).legend,
    maze &&
      table(
        ["In a maze's file", "Is"],
        sketcherFor(maze).brushes.flatMap(({ symbol, name }) =>
          symbol ? [[symbol === " " ? "a space" : code(symbol), name]] : [],
        ),
      ),
    rubric.world === "grid" &&
      "The drawing of a failure may use other symbols than the files do. Its legend says what each is.",
    // Where the course has an API of its own, its task describes that.
    world && !hidesOurMaze(rubric) && apiTable(offeredMethods(world)),
  ];
  return joined(sections) && joined(["## The maze", "Rows and columns count from 0, at the top left.", ...sections]);
}

function marksSection(rubric: Rubric): string {
  const visible = withoutFinalTests(rubric).tests;
  const hidden = rubric.tests.filter((test) => !visible.includes(test));
  const totalOf = (tests: readonly Test[]): string => `${totalPointsOf(tests)}`;
  const rows = visible.map((test) => [
    text(test.id),
    text(test.manual ? `${test.title} (marked by a person)` : test.title),
    `${test.points}`,
  ]);
  if (hidden.length > 0)
    rows.push(["", `${counted(hidden.length, "final test")}, which you are not given`, totalOf(hidden)]);
  const world = worldOf(rubric.programSettings);
  const rules = new Set(
    visible.flatMap((test) => (test.maze && !test.unsolvable ? inCourseWords(ruleOf(test), world) : [])),
  );
  return joined([
    "## Marks",
    table(["Test", "For", "Marks"], [...rows, ["", "In all", totalOf(rubric.tests)]]),
    rules.size === 1 && [...rules][0],
  ]);
}

function ruleOf(test: Test): string {
  const isShared = test.partialCredit !== "none";
  const items = test.parts.map(
    (part) => `- ${part.check.title}${isShared ? `: ${roundMarks(pointsOf(part, test))}` : ""}`,
  );
  const opening = isShared
    ? "The marks for each maze that you are given are shared out. Your program:"
    : "A maze earns its marks only if your program does all of this:";
  return `${opening}\n\n${items.join("\n")}`;
}

function deadlineSection({ dueMs, lateUntilMs, timeZone, rejectsLate, penaltyPercent, isPerDay }: Deadline): string {
  const when = (ms: number): string => `${timeText(ms, timeZone).replace(/ 23:59:59$/, " 23:59")} (${timeZone})`;
  const sentences = [
    dueMs === undefined ? "Your course sets the date." : `Your work is due on ${when(dueMs)}.`,
    rejectsLate && "Late work earns no marks.",
    penaltyPercent > 0 &&
      `Late work loses ${penaltyPercent}% of its marks${isPerDay ? " for each day that has begun" : ""}.`,
    lateUntilMs !== undefined && `After ${when(lateUntilMs)} it earns none.`,
  ];
  return `## Deadline\n\n${sentences.filter(Boolean).join(" ")}`;
}

function handInSection({ files, misnamedPenaltyPercent }: Rubric, { starters, provided }: HandoutContents): string {
  const required = starters.slice(0, files.length).map((file) => ({ ...file, path: posix.basename(file.path) }));
  const sentences = [
    `Hand in ${namesOf(required)}, under exactly ${files.length > 1 ? "those names" : "that name"}, with any other source files that you wrote.`,
    !!misnamedPenaltyPercent && `A wrong name costs ${misnamedPenaltyPercent}% of your marks.`,
    "Nothing is handed in by running the tests.",
  ];
  return joined([
    "## What to hand in",
    sentences.filter(Boolean).join("\n"),
    provided.length > 0 &&
      `The course provides ${namesOf(provided)}. The tests use their own copy, so a change that you make there does not count.`,
  ]);
}

function withNode(
  rubric: Rubric,
  language: Language,
  { starters: [entry], mazePath, command }: HandoutContents,
): string {
  const tool = language.tool?.(rubric.programSettings);
  const commands = [
    ["test --watch --open", "a page that replays each run beside your code, and follows each save"],
    ["test --watch", "the marks again whenever you save"],
    ...(mazePath ? [[`run ${entry?.path} ${mazePath}`, "one maze, move by move. Add --animate to watch it"]] : []),
    ...(mazePath && !whyNoTrials(withoutFinalTests(rubric), "students")
      ? [[`sweep ${entry?.path}`, "try many made-up mazes, and show the smallest that fails"]]
      : []),
  ];
  return joined([
    "## If you have Node",
    `With Node 20 or later${tool ? `, and ${tool.title}` : ""}, the grader itself runs in a terminal. Type this in this folder:`,
    `\`\`\`sh\n${command}\n\`\`\``,
    `If this folder is on GitHub or GitLab, the same tests run whenever you push. Where a message says \`mazegrade\`, type \`${GRADER_COMMAND}\`.`,
    table(
      [`After \`${GRADER_COMMAND}\``, "Gives you"],
      commands.map(([words = "", use = ""]) => [code(words), use]),
    ),
  ]);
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
  const rows = api.map(({ name, parameters, doc }) => [
    code(`${name}(${parameters.map(({ name }) => name).join(", ")})`),
    doc,
  ]);
  return table(["Method", "Does"], rows);
}

function table(heads: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length > 0 ? [heads, heads.map(() => "---"), ...rows].map(line).join("\n") : "";
}

function code(words: string): string {
  return words.includes("`") ? `\`\` ${words} \`\`` : `\`${words}\``;
}

/** A title is plain text, unlike the task. */
function text(words: string): string {
  return words.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&~]/g, "\\$&");
}

function namesOf(files: readonly SourceFile[]): string {
  return allOf(files.map(({ path }) => code(path)));
}

function joined(sections: Sections): string {
  return sections.filter(Boolean).join("\n\n");
}
