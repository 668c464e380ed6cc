import { DOOR_TOWARDS, passagesIn } from "../../maze-api/doors/maze.js";
import { parseDoorMaze } from "../../maze-api/doors/maze-file.js";
import { tileName } from "../../maze-api/doors/summary.js";
import { type Direction, describePosition, type Position } from "../../maze-api/position.js";
import { findTrap } from "../../maze-api/search.js";
import type { MazeFile } from "../../maze-api/trace.js";
import { worldOf } from "../../maze-api/worlds.js";
import { sightIn } from "./sight.js";

/** What the checks of a walk to the goal expect and say in one world. */
export interface WorldAdvice {
  readonly usualTurnLimit: number;
  /** A program could always have known that a move would be blocked, so even one that it went on from is a mistake. */
  readonly blockedIsMistake: boolean;
  readonly ends: string;
  readonly border: string;
  readonly blocked: string;
  readonly oftenBlocked: string;
  readonly inCircles: string;
  readonly shorter: string;
  nameOf(cell: Position): string;
  obstacle(direction: Direction): string;
  /** A place that a program cannot know to keep out of, and why it is lost there. */
  findTrap?(): { readonly cell: Position; readonly cause: string } | undefined;
}

export const TURNS_THROUGH_DOORS = 50;

export function adviceOn(maze: MazeFile): WorldAdvice {
  return maze.world === "doors" ? forDoors(maze) : forCells(maze);
}

function forCells(maze: MazeFile): WorldAdvice {
  const { words } = worldOf(maze);
  const seesAll = sightIn(maze) === "all";
  const isFree = "a blocked try counts as a move, and a question to the maze does not.";
  return {
    usualTurnLimit: Number.POSITIVE_INFINITY,
    blockedIsMistake: seesAll,
    ends: "the start to the goal",
    border: "no move leads out of the maze",
    blocked: "find another way round",
    oftenBlocked: isFree,
    inCircles:
      "a program that comes back to a cell, and chooses as it did before, goes round for ever. Look for the choice that should have led elsewhere.",
    shorter: seesAll
      ? "plan before you move: isWall(row, column) costs no move, and a breadth-first search finds the shortest way."
      : `${isFree} Keep out of dead ends that you have seen.`,
    nameOf: describePosition,
    obstacle: (): string => words.obstacle,
  };
}

function forDoors({ fullView, text }: MazeFile): WorldAdvice {
  return {
    usualTurnLimit: TURNS_THROUGH_DOORS,
    blockedIsMistake: true,
    ends: "Start to Goal",
    border: "the border blocks even an unlocked door",
    blocked: "only the door of the tile that you leave counts",
    oftenBlocked: "a blocked try costs a turn, and isLocked() costs none. The border blocks even an unlocked door.",
    inCircles: "remember the tiles that you have visited, so as not to walk in circles.",
    shorter: fullView
      ? "plan before you move: isLocked(row, column, door) costs no turn, and a breadth-first search finds the shortest way."
      : "try the doors that lead towards Goal first, and never try a locked one.",
    nameOf: (tile: Position): string => `tile ${tileName(tile)}`,
    obstacle: (direction: Direction): string => `its locked door ${DOOR_TOWARDS[direction]}`,
    findTrap(): { cell: Position; cause: string } | undefined {
      const cell = fullView ? undefined : findTrap(passagesIn(parseDoorMaze(text)));
      return (
        cell && {
          cell,
          cause: `tile ${tileName(cell)} is a one-way trap, which an agent cannot avoid without "fullView: true"`,
        }
      );
    },
  };
}
