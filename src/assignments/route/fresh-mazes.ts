import type { MazeToReplace } from "../../grader/assignment.js";
import { hasRectangles, type Test } from "../../grader/rubric/rubric.js";
import { makeChihiroMaze, parseChihiroMaze, printChihiroMaze } from "../../maze-api/chihiro/maze.js";
import { cellIndex, cellsOf } from "../../maze-api/position.js";
import { pick } from "../../maze-api/random.js";
import { InputError } from "../../text/errors.js";
import { catches, coverageOf, type Mistake } from "./leg-mistakes.js";
import { emptyMaze, type RoutePlanner } from "./planner.js";
import { hakuPlacesFrom } from "./route-mazes.js";

interface MazeKind {
  readonly sides: readonly [least: number, most: number];
  /** How far along the route Haku may lie, from 0 to 1. */
  readonly along: readonly [least: number, most: number];
  /** Starts on an edge, where legs are empty, and often puts Haku on the first or last cell of a leg. */
  readonly isDevious: boolean;
  readonly yubabaShare: number;
}

/** Straightforward, complex, small and devious, and large and devious. */
const KINDS: readonly MazeKind[] = [
  { sides: [7, 11], along: [0.1, 0.7], isDevious: false, yubabaShare: 0.15 },
  { sides: [14, 22], along: [0.7, 1], isDevious: false, yubabaShare: 0.35 },
  { sides: [3, 4], along: [0, 1], isDevious: true, yubabaShare: 0.5 },
  { sides: [50, 64], along: [0.5, 1], isDevious: true, yubabaShare: 0.3 },
];
const CANDIDATES = 120;

/** Of many candidates of its kind, each final test takes the one that catches most of what no other maze has yet. */
export async function freshChihiroMazes(slots: readonly MazeToReplace[], planner: RoutePlanner): Promise<string[]> {
  const { rubric } = planner;
  if (!rubric.routeSource) throw new InputError('fresh mazes need a "route" or a "reference"', { file: rubric.file });
  const visible = new Set(rubric.tests.filter(({ stage }) => stage === "preliminary").map(({ id }) => id));
  let open: Mistake[] = (await coverageOf(planner)).filter(({ caughtBy }) => !caughtBy.some((id) => visible.has(id)));
  const taken = new Set(rubric.tests.map(({ maze }) => maze?.text));
  const texts: string[] = [];
  for (const [index, slot] of slots.entries()) {
    const kind = KINDS[index % KINDS.length] as MazeKind;
    let best: { text: string; left: Mistake[] } | undefined;
    for (let tried = 0; tried < CANDIDATES && best?.left.length !== 0; tried++) {
      const test = await candidate(slot, kind, planner);
      const left = test ? open.filter((mistake) => !catches(test, mistake, rubric)) : open;
      if (!test || (best && left.length >= best.left.length)) continue;
      const text = withYubabas(test, slot, kind);
      // The search for a failing maze makes mazes with no Yubaba, so it could show such a one to a student.
      if (text.includes("Y") && !taken.has(text)) best = { text, left };
    }
    if (!best)
      throw new InputError(`no fresh maze was found for ${slot.test.id} that the route solves`, { file: rubric.file });
    open = best.left;
    taken.add(best.text);
    texts.push(best.text);
  }
  return texts;
}

async function candidate(
  { test, random }: MazeToReplace,
  kind: MazeKind,
  planner: RoutePlanner,
): Promise<Test | undefined> {
  const between = (least: number, most: number): number => least + Math.floor(random() * (most - least + 1));
  const width = between(...kind.sides);
  const size = { width, height: hasRectangles(planner.rubric) ? between(...kind.sides) : width };
  const coordinate = (length: number): number =>
    kind.isDevious ? pick(random, [0, length - 1, between(0, length - 1)]) : between(1, length - 2);
  const start = { row: coordinate(size.height), column: coordinate(size.width) };
  const all = await hakuPlacesFrom(start, size, planner);
  const inRange = all.slice(Math.floor(all.length * kind.along[0]), Math.ceil(all.length * kind.along[1]));
  const atTurns = inRange.filter(
    ({ whole, moves }, index) => index >= inRange.length - 2 || whole[moves]?.leg !== whole[moves - 2]?.leg,
  );
  if (inRange.length === 0) return undefined;
  const { whole, moves } = pick(random, kind.isDevious ? atTurns : inRange);
  const route = whole.slice(0, moves);
  return { ...test, maze: emptyMaze(size, start, route.at(-1)?.to ?? start), route };
}

function withYubabas({ maze: file, route = [] }: Test, { random }: MazeToReplace, { yubabaShare }: MazeKind): string {
  const maze = parseChihiroMaze(file?.text ?? "");
  const walked = new Set([maze.start, ...route.map(({ to }) => to)].map((cell) => cellIndex(cell, maze)));
  const yubabas = cellsOf(maze).filter((cell) => !walked.has(cellIndex(cell, maze)) && random() < yubabaShare);
  return printChihiroMaze(makeChihiroMaze(maze, maze.start, maze.haku, yubabas));
}
