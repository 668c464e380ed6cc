import type { MazeTest } from "../../grader/rubric/rubric.js";
import type { Model, Play, UsualMistake } from "../../grader/usual-mistakes.js";
import { graphOf } from "../../maze-api/move-graph.js";
import { CLOCKWISE, DIRECTIONS, type Direction, lettersOf, OPPOSITE } from "../../maze-api/position.js";

function ordersOf(directions: readonly Direction[]): Direction[][] {
  if (directions.length === 0) return [[]];
  return directions.flatMap((first) =>
    ordersOf(directions.filter((way) => way !== first)).map((rest) => [first, ...rest]),
  );
}

/** One order of the directions may get through a maze by luck, and students use all of them. */
export function inEachOrder(
  kind: string,
  title: string,
  play: (test: MazeTest, order: readonly Direction[]) => Play | undefined,
  stretch = "the search",
): UsualMistake {
  const forms = ordersOf(DIRECTIONS).map(
    (order): Model => ({ title: `${title}, trying ${lettersOf(order)}`, play: (test) => play(test, order) }),
  );
  return { kind, stretch, forms };
}

type Look = "ahead" | "hand" | "other" | "back";

/** The usual mistakes of a program that learns of a maze only by walking it. */
export function explorerMistakes(hasCompass: boolean): UsualMistake[] {
  const withEitherHand = (kind: string, title: string, looks: readonly Look[]): UsualMistake => ({
    kind,
    stretch: "the search",
    forms: (["left", "right"] as const).map((hand) => ({
      title: title.replace("HAND", hand),
      play: (test: MazeTest): Play => steer(test, hand, looks),
    })),
  });
  return [
    withEitherHand("no-visited-set", "has no visited set, and keeps HAND", ["hand", "ahead", "other", "back"]),
    withEitherHand("turns-when-blocked", "turns only when blocked, HAND first", ["ahead", "hand", "other", "back"]),
    hasCompass
      ? inEachOrder("dead-end", "never leaves a dead end", untilDeadEnd)
      : withEitherHand("dead-end", "keeps HAND, and never turns round", ["hand", "ahead", "other"]),
  ];
}

/** Takes the first open way among `looks`, again and again, and remembers nothing. */
function steer({ maze }: MazeTest, hand: "left" | "right", looks: readonly Look[]): Play {
  const graph = graphOf(maze);
  const moves: Direction[] = [];
  const seen = new Set<string>();
  let [node, heading] = [0, maze.grid?.heading ?? "down"];
  while (!graph.isDone(node)) {
    const side = hand === "right" ? CLOCKWISE[heading] : OPPOSITE[CLOCKWISE[heading]];
    const ways = { ahead: heading, hand: side, other: OPPOSITE[side], back: OPPOSITE[heading] };
    const way = looks.map((look) => ways[look]).find((one) => graph.next(node, one) !== undefined);
    if (!way || seen.has(`${node} ${way}`)) return { moves, breaksDown: true };
    seen.add(`${node} ${way}`);
    moves.push(way);
    [node, heading] = [graph.next(node, way) ?? node, way];
  }
  return { moves };
}

function untilDeadEnd({ maze }: MazeTest, order: readonly Direction[]): Play {
  const moves: Direction[] = [];
  for (const { direction, isBack } of graphOf(maze).depthFirst(order)) {
    if (isBack) break;
    moves.push(direction);
  }
  return { moves };
}
