/// <reference types="node" preserve="true" />
// The library. docs/library.md describes all that is exported here, and nothing else is promised to stay.

export { readTraceFile } from "./disk/trace-file.js";
export type { Graded } from "./grader/grade-submission.js";
export type { Counterexample, Finding, Report, Status, SweepResult, TestResult } from "./grader/report.js";
export type { SavedRun } from "./grader/saved-run.js";
export type { StudentView } from "./grader/student-view.js";
export { Grader, type GraderOptions, type LoadedRubric as Rubric } from "./library.js";
export type { Call } from "./maze-api/api.js";
export { type GridMazeOptions, makeGridMaze } from "./maze-api/grid/tools.js";
export type { Direction, Position } from "./maze-api/position.js";
export { type Frame, type Move, replay, type Walk, walkOf } from "./maze-api/replay.js";
export type { Piece, Scene } from "./maze-api/scene.js";
export { drawBoard } from "./maze-api/text-board.js";
export type { MazeTrace, Trace } from "./maze-api/trace.js";
export type { Step, World } from "./maze-api/world.js";
export { WORLDS, worldNamed } from "./maze-api/worlds.js";
export { htmlReport } from "./reports/html.js";
export { textReport } from "./reports/text.js";
export { FormatError, InputError } from "./text/errors.js";
