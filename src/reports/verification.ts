import type { Coverage } from "../grader/usual-mistakes.js";
import type { Verification } from "../grader/verify.js";
import { groupedBy } from "../text/maps.js";
import { printable } from "../text/printable.js";
import { counted } from "../text/words.js";
import { indented, type Paint, wrapped } from "./finding-text.js";

export function verificationText(verification: Verification, paint: Paint): string {
  const { status, mazes, examples, mistakes = [], ruledOut, untried, problems } = verification;
  const uncaught = mistakes.filter(({ caughtBy }) => caughtBy.length === 0);
  const shut = mazes.filter(({ unsolvable }) => unsolvable).length;
  const sections = [
    mazes.length > 0
      ? [
          `${counted(mazes.length, "maze")}: valid and solvable${shut > 0 ? `, but for ${shut} with no way, as the rubric says` : ""}.`,
        ]
      : [],
    examples.flatMap(({ path, expected, score, cause }) =>
      score === expected
        ? [`PASS  ${path} gets ${expected}`]
        : [
            `${score === null ? "ERROR" : "FAIL"}  ${path} gets ${score ?? "no mark"}, and should get ${expected}`,
            ...indented(cause?.split("\n").flatMap(wrapped) ?? [], "      "),
          ],
    ),
    mistakes.length > 0 ? matrix(verification, mistakes) : [],
    ...suggestions(uncaught, "FAIL", "Add a maze that does. This is the smallest:"),
    ...suggestions(
      ruledOut,
      "NOTE",
      "That is fine if your task rules out a maze like the one below, as all of yours seem to. If not, add it:",
    ),
    untried.flatMap((gap) => wrapped(`NOT TRIED  ${gap}`)),
    ...problems.map((problem) => `FAIL  ${problem}`.split("\n").flatMap(wrapped)),
  ];
  const verdict = {
    passed:
      untried.length > 0
        ? paint.yellow("What was tried has passed, but not everything could be tried.")
        : paint.green("The assignment is sound, as far as its examples and these mistakes show."),
    failed: paint.red("The assignment needs work."),
    error: "The grader could not check everything.",
  };
  const body = sections.filter((lines) => lines.length > 0).map((lines) => `${printable(lines.join("\n"))}\n\n`);
  return `${body.join("")}${verdict[status]}\n`;
}

/** A row a mistake and a column a maze, the preliminary ones first. */
function matrix({ mazes }: Verification, mistakes: readonly Coverage[]): string[] {
  const stages = ["preliminary", "final"].map((stage) => mazes.filter((maze) => maze.stage === stage));
  const ordered = stages.flat();
  const cellWidth = String(ordered.length).length;
  const rows = withOneFixedSize(mistakes);
  const titleWidth = Math.max(...rows.map(({ title }) => title.length)) + 2;
  const line = (title: string, cell: (id: string, number: number) => string): string =>
    `${title.padEnd(titleWidth + 2)}${stages.map((stage) => stage.map((maze) => cell(maze.id, ordered.indexOf(maze) + 1).padStart(cellWidth)).join(" ")).join(" | ")}`;
  const caughtIn = (stage: typeof ordered): number =>
    rows.filter(({ caughtBy }) => stage.some(({ id }) => caughtBy.includes(id))).length;
  return [
    ...wrapped(
      `Mistakes that students often make, tried on each maze. An x means that the maze catches it. The mazes are ${ordered.map(({ id }, index) => `${index + 1}=${id}`).join(", ")}. Final ones stand after the bar.`,
    ),
    "",
    line("", (_, number) => String(number)),
    ...rows.flatMap((row, index) => [
      ...(row.stretch === rows[index - 1]?.stretch ? [] : [row.stretch]),
      `${line(`  ${row.title}`, (id) => (row.caughtBy.includes(id) ? "x" : "."))}${row.caughtBy.length === 0 ? "  NOT CAUGHT" : ""}`,
    ]),
    "",
    `Of the ${counted(rows.length, "mistake")} in this table, the preliminary tests catch ${caughtIn(stages[0] ?? [])}, and all tests ${caughtIn(ordered)}.`,
  ];
}

/** Of the sizes that a student might fix, only the one that is hardest to catch gets a row. */
function withOneFixedSize(mistakes: readonly Coverage[]): Coverage[] {
  const isFixedSize = ({ kind }: Coverage): boolean => kind === "fixed-size";
  const hardestIn = (stretch: string): Coverage | undefined =>
    mistakes
      .filter((row) => row.stretch === stretch && isFixedSize(row))
      .sort((a, b) => a.caughtBy.length - b.caughtBy.length)[0];
  return mistakes.filter((row) => !isFixedSize(row) || row === hardestIn(row.stretch));
}

function suggestions(uncaught: readonly Coverage[], label: string, advice: string): string[][] {
  const byMaze = groupedBy(uncaught, ({ smallestMaze }) => smallestMaze ?? "");
  return [...byMaze].map(([maze, rows]) => [
    ...rows.map(({ stretch, title }) => `${label}  No maze catches "${title}" (${stretch}).`),
    `      ${advice}`,
    ...indented(maze.trimEnd().split("\n"), "        "),
  ]);
}
