import { type MazeTest, mazeTestsOf, type Rubric } from "../../grader/rubric/rubric.js";
import type { Trial } from "../../grader/trial-mazes.js";
import { shortestWayIn } from "../../maze-api/maze-tools.js";
import { obstaclesIn } from "../../maze-api/scene.js";
import { cellCountOf, startingScene } from "../../maze-api/worlds.js";
import { haveRoomForCells } from "../../sandbox/limits.js";
import { fewTurns, reachesGoal, turnLimitOf } from "./checks.js";
import { sightIn } from "./sight.js";

/** What it may take, for each cell, to explore all of a maze. Through one-way doors the way back is longer. */
const TRIES_PER_CELL = { withSensors: 2, throughDoors: 3, byBumping: 5 };

/** Eases a test on a made-up maze until every right program passes it without luck. Gives nothing where it cannot. */
export function fairTrial(test: MazeTest, rubric: Rubric): Trial | undefined {
  const { maze, parts, limits = rubric.limits } = test;
  const isLarger = mazeTestsOf(rubric).every((own) => cellCountOf(own.maze) < cellCountOf(maze));
  if (isLarger && !haveRoomForCells(limits, cellCountOf(maze))) return undefined;
  if (parts.some(({ check }) => check.needsRoute)) return test;
  const sight = sightIn(maze);
  if (sight === "all") return (shortestWayIn(maze)?.length ?? 0) <= limits.moves ? test : undefined;

  const scene = startingScene(maze);
  const obstacles = obstaclesIn(scene);
  const isFatal = obstacles.some(({ kind }) => kind !== "wall" || maze.grid?.blocked === "halt");
  const tries = TRIES_PER_CELL[sight === "none" ? "byBumping" : scene.locks ? "throughDoors" : "withSensors"];
  const needed = tries * (cellCountOf(maze) - obstacles.length);
  if ((sight === "none" && isFatal) || needed > limits.moves) return undefined;
  if (needed <= turnLimitOf(test) && !parts.some(({ check }) => check === fewTurns)) return test;
  // Whoever cannot see the maze takes few turns only by luck, so a failure counts only with turns enough to explore it all.
  const options = { turnLimit: Math.max(needed, Math.min(limits.moves, turnLimitOf(test))) };
  const lenient = parts.map((part) =>
    part.check === fewTurns || part.check === reachesGoal ? { ...part, check: reachesGoal, options } : part,
  );
  return { ...test, parts: lenient, strictParts: parts };
}
