import * as z from "zod";
import { followDirections } from "../../maze-api/chihiro/route.js";
import { parseDoorMaze } from "../../maze-api/doors/maze-file.js";
import { shortestWay } from "../../maze-api/doors/search.js";
import { counted } from "../../maze-api/words.js";
import { callout, drawWalk } from "../findings/drawing.js";
import { type Check, failed, PASSED, type Verdict, type WalkFacts, walkCheck } from "./check.js";
import { refuseUnfairMaze, TURN_OPTIONS, type TurnOptions, whyLost } from "./reaches-goal.js";

interface Options extends TurnOptions {
  readonly allowance: number;
}

/** The share is the turns allowed over the turns taken, so twice as many as allowed earn half. */
export const fewTurns: Check<Options> = walkCheck<Options>(
  {
    name: "few-turns",
    title: "Takes few turns",
    worlds: ["doors"],
    options: {
      ...TURN_OPTIONS,
      allowance: z.number().min(1).default(1).describe("Full marks go to this many times the shortest way."),
    },
    prepare: refuseUnfairMaze,
  },
  (facts: WalkFacts, options: Options): Verdict => {
    const losses = whyLost(facts, options);
    if (losses.length > 0) return failed(...losses);
    const { walk } = facts;
    const turns = walk.arrival ?? 0;
    const maze = parseDoorMaze(walk.trace.maze.text);
    const way = followDirections(shortestWay(maze) ?? [], maze.start);
    const allowed = Math.floor(way.length * options.allowance);
    if (turns <= allowed) return PASSED;
    const finding = {
      code: "too-many-turns",
      message: `Your agent took ${counted(turns, "turn")}. The shortest way takes ${way.length}${allowed > way.length ? `, and ${allowed} earn full marks` : ""}.`,
      drawing: drawWalk(
        walk,
        turns,
        way.slice(0, -1).map(({ to }) => callout(to, "*", "the shortest way")),
      ),
      hint: walk.trace.maze.fullView
        ? "plan before you move: isLocked(row, column, door) costs no turn, and a breadth-first search finds the shortest way."
        : "try the doors that lead towards Goal first, and never try a locked one.",
    };
    return { share: allowed / turns, findings: [finding] };
  },
);
