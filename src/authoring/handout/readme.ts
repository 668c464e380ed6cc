import type { HandoutParts } from "../../grader/language.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import type { ApiMethod } from "../../maze-api/api.js";
import { offeredMethods } from "../../maze-api/world.js";
import { worldOf } from "../../maze-api/worlds.js";
import { listed } from "../../text/words.js";
import { GRADER_COMMAND, GRADER_FOLDER } from "./workflows.js";

export function studentReadme(
  rubric: Rubric,
  files: readonly string[],
  parts: HandoutParts,
  firstMaze?: string,
): string {
  const { title, task, tests } = rubric;
  const world = worldOf(rubric);
  const [entry] = files;
  const own = rubric.catalogue.assignments.flatMap((assignment) => assignment.readme?.(rubric) ?? []);
  const commands = [
    ["test --watch", "test again whenever you save"],
    ["test --format html --out report.html", "a page that replays each run beside your code"],
    ...(firstMaze ? [[`run ${entry} ${firstMaze}`, "one maze, move by move. Add --animate to watch it"]] : []),
    ...(own.some(({ canSweep }) => canSweep)
      ? [[`sweep ${entry}`, "try every small maze, and show the smallest that fails"]]
      : []),
  ];
  const sections = [
    `# ${title}`,
    `Write your program in ${listed(
      files.map((file) => `\`${file}\``),
      "and",
    )}. You need Node 20 or later${parts.tool ? `, and ${parts.tool.title}` : ""}.\nTo test it, run this in this folder:`,
    `\`\`\`sh\n${GRADER_COMMAND} test\n\`\`\``,
    `The same tests run whenever you push.${tests.some(({ stage }) => stage === "final") ? " Your final mark also counts tests that you are not given." : ""}`,
    task && `## The task\n\n${task.trim()}`,
    ...own.map(({ section }) => section),
    world && `## The maze\n\nRows and columns count from 0, at the top left.\n\n${apiTable(offeredMethods(world))}`,
    `## More commands\n\nWhere a message says \`mazegrade\`, type \`${GRADER_COMMAND}\`.\n\n| After \`${GRADER_COMMAND}\` | Gives you |\n| --- | --- |\n${commands.map(([command, use]) => `| \`${command}\` | ${use} |`).join("\n")}`,
    parts.readme?.(firstMaze),
    `Leave \`${GRADER_FOLDER}\` and \`mazegrade.yaml\` as they are: changing them changes what you see here, but not your mark.`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}

function apiTable(api: readonly ApiMethod[]): string {
  const rows = api.map(
    ({ name, parameters, doc }) => `| \`${name}(${parameters.map(({ name }) => name).join(", ")})\` | ${doc} |`,
  );
  return ["| Method | Does |", "| --- | --- |", ...rows].join("\n");
}
