import type { Rubric } from "../../grader/rubric/rubric.js";
import { listed } from "../../maze-api/words.js";
import { apiTable, offeredMethods } from "./api-reference.js";
import { GRADER_COMMAND, GRADER_FOLDER } from "./workflows.js";

export interface ReadmeFacts {
  readonly files: readonly string[];
  readonly jdk?: number;
  readonly firstMaze?: string;
  readonly hasMazeClass: boolean;
}

export function studentReadme(rubric: Rubric, { files, jdk, firstMaze, hasMazeClass }: ReadmeFacts): string {
  const { title, task, routeSource, tests } = rubric;
  const api = offeredMethods(rubric);
  const [entry] = files;
  const legs = routeSource?.kind === "legs" ? routeSource.legs : [];
  const commands = [
    ["test --watch", "test again whenever you save"],
    ["test --format html --out report.html", "a page that replays each run beside your code"],
    ...(firstMaze ? [[`run ${entry} ${firstMaze}`, "one maze, move by move. Add --animate to watch it"]] : []),
    ...(legs.length > 0 ? [[`sweep ${entry}`, "try every small maze, and show the smallest that fails"]] : []),
  ];
  const sections = [
    `# ${title}`,
    `Write your program in ${listed(
      files.map((file) => `\`${file}\``),
      "and",
    )}. You need Node 20 or later${jdk ? `, and a JDK of version ${jdk} or later` : ""}.\nTo test it, run this in this folder:`,
    `\`\`\`sh\n${GRADER_COMMAND} test\n\`\`\``,
    `The same tests run whenever you push.${tests.some(({ stage }) => stage === "final") ? " Your final mark also counts tests that you are not given." : ""}`,
    task && `## The task\n\n${task.trim()}`,
    legs.length > 0 &&
      `## The route\n\nEach leg ends at the edge of the maze, and may be empty.\n\n${legs.map(({ name, repeat }, index) => `${index + 1}. ${name} (${repeat.join(", then ")})`).join("\n")}`,
    api.length > 0 && `## The maze\n\nRows and columns count from 0, at the top left.\n\n${apiTable(api)}`,
    `## More commands\n\nWhere a message says \`mazegrade\`, type \`${GRADER_COMMAND}\`.\n\n| After \`${GRADER_COMMAND}\` | Gives you |\n| --- | --- |\n${commands.map(([command, use]) => `| \`${command}\` | ${use} |`).join("\n")}`,
    hasMazeClass &&
      `## In an IDE\n\nWith \`Maze.java\` beside it, your program also runs by itself and shows its moves in a window. Give it the program\nargument \`${firstMaze}\`. Only the tests check your route.`,
    `Leave \`${GRADER_FOLDER}\` and \`mazegrade.yaml\` as they are: changing them changes what you see here, but not your mark.`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
