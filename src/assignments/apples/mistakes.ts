import type { MazeTest } from "../../grader/rubric/rubric.js";
import { oneForm, type Play, type UsualMistake } from "../../grader/usual-mistakes.js";
import { type Board, boardKey, isCleared, mouseOf, moved, storedCount } from "../../maze-api/apples/board.js";
import { nextCell } from "../../maze-api/apples/level.js";
import { graphOf, MoveGraph } from "../../maze-api/move-graph.js";
import type { Direction } from "../../maze-api/position.js";
import { searching } from "../walking/mistakes.js";

const STRETCH = "the apples";

/** These come on top of the mistakes that any search may have, which `walking/` lists. */
export const APPLES_MISTAKES: readonly UsualMistake[] = [
  oneForm("apples-forgotten", STRETCH, "remembers only the mouse's cell", (test) =>
    searching(test.maze, { keyOf: (node) => mouseOf(boardAt(test, node)) }),
  ),
  oneForm("one-is-enough", STRETCH, "stops once one apple is stored", (test) =>
    searching(test.maze, { isGoal: (node) => storedCount(boardAt(test, node)) > storedCount(boardAt(test, 0)) }),
  ),
  oneForm("stored-is-fixed", STRETCH, "never pushes an apple out of store", (test) =>
    searching(test.maze, {
      allows(from: number, _way: Direction, to: number): boolean {
        const board = boardAt(test, to);
        return !(board.level.stores.has(mouseOf(board)) && boardAt(test, from).apples.includes(mouseOf(board)));
      },
    }),
  ),
  oneForm("pushes-two", STRETCH, "pushes two apples at once", (test): Play => {
    return {
      moves:
        new MoveGraph(boardAt(test, 0), { after: pushingTwo, keyOf: boardKey, isDone: isCleared }).shortestWay() ?? [],
    };
  }),
];

function boardAt({ maze }: MazeTest, node: number): Board {
  return graphOf(maze).states[node] as Board;
}

function pushingTwo(board: Board, direction: Direction): Board | undefined {
  const { level, apples } = board;
  const [first = 0, second = 0, beyond = 0] = [1, 2, 3].map((steps) =>
    nextCell(mouseOf(board), direction, level, steps),
  );
  const isPair =
    apples.includes(first) && apples.includes(second) && level.tunnels.has(beyond) && !apples.includes(beyond);
  return isPair
    ? { ...board, mice: [first], apples: apples.with(apples.indexOf(first), beyond) }
    : moved(board, direction);
}
