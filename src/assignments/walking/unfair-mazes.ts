import { mazeError } from "../../grader/maze-file.js";
import type { Test } from "../../grader/rubric/rubric.js";
import { solutionOf } from "../../maze-api/maze-tools.js";
import type { Position } from "../../maze-api/position.js";
import { PIECES } from "../../maze-api/scene.js";
import { solvedMoves } from "../../maze-api/world.js";
import { openMaze } from "../../maze-api/worlds.js";
import { counted } from "../../text/words.js";
import { adviceOn } from "./world-advice.js";

interface CheckNeeds {
  readonly turnLimit?: number;
  readonly needsShortest?: boolean;
}

/** Throws an `InputError` for a maze in which a right program could not reach the goal, or could only by luck. */
export function refuseUnfairMaze(test: Test, { turnLimit, needsShortest }: CheckNeeds = {}): void {
  const { maze } = test;
  if (!maze) return;
  const { world, start } = openMaze(maze);
  const goal = world.scene(start).scenery.find(({ kind }) => "isAim" in PIECES[kind]);
  const refuse = (cause: string, cell: Position | undefined = goal): Error => mazeError({ ...test, maze }, cause, cell);
  const solution = solutionOf(maze);
  if (solution.status === "unsolvable") {
    throw refuse(
      `there is no way from ${adviceOn(maze).ends}. If that is what the test is about, give it "unsolvable: true".`,
    );
  }
  if (solution.status === "gave-up" && needsShortest) throw refuse("this maze is too hard to find its shortest way");
  const turns = solvedMoves(solution)?.length ?? 1;
  if (turns === 0) throw refuse("there is nothing left to do at the start, so a program that does nothing would pass");
  if (turnLimit !== undefined && turns > turnLimit) {
    throw refuse(`the shortest way takes ${counted(turns, world.words.move)}, and the limit is ${turnLimit}`);
  }
  // Only a program that finds its own way can be trapped, and only such a one has a turn limit.
  const trap = turnLimit !== undefined && adviceOn(maze).findTrap?.();
  if (trap) throw refuse(trap.cause, trap.cell);
}
