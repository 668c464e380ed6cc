import type { Direction, Position, Size } from "../position.js";

export const ANSWER_FORMS = ["letters", "cells", "drawing"] as const;

/** How a rubric wants a way printed. */
export interface AnswerOptions {
  readonly as: (typeof ANSWER_FORMS)[number];
  /** What a program prints where there is no way. */
  readonly noWay?: string;
  /** In a drawing, the symbol on the way. */
  readonly mark?: string;
  /** For cells: the order within a pair, and the number of the first row and column. */
  readonly pair?: readonly ("row" | "column")[];
  readonly countFrom?: number;
}

export const USUAL_MARK = "*";

/** Words with which a program says that what follows is its answer. */
export const ANSWER_LABEL: RegExp = /path|way|route|solution/i;

/** One stretch of the output that reads as a way from the start. */
export interface PrintedWay {
  /** The line of the output on which it starts, counted from 1. */
  readonly line: number;
  readonly moves: readonly Direction[];
  /** After the moves, it goes on at this cell, which is not beside the last one. */
  readonly jump?: Position;
  /** Another way to read its numbers, in which it would lead from the start to a goal. */
  readonly slip?: "swapped" | "counted-otherwise";
  /** The words that stand before it. */
  readonly label?: string;
  /** It could as well be part of a sentence, or a list of places that a search has been to. */
  readonly isFaint?: boolean;
  /** Why a person has to say what it means, as the end of a sentence about it. */
  readonly whyUnclear?: string;
}

/** What a reader needs to know of the maze. */
export interface Landmarks extends Size {
  readonly start: Position;
  isGoal(cell: Position): boolean;
  isObstacle(cell: Position): boolean;
  /** The symbol of each cell, where the maze's file is a picture. */
  readonly picture?: readonly (readonly string[])[];
}

/** All that an output says about the way through a maze. */
export interface Answer {
  /** Each different one once. */
  readonly ways: readonly PrintedWay[];
  /** The line on which it says that there is no way. */
  readonly noWayLine?: number;
  /** Ways that a less careful reader would find. They never pass, but one that arrives keeps the answer from failing. */
  readonly looseWays: readonly (readonly Direction[])[];
}
