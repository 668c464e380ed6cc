/// <reference types="node" preserve="true" />
// The library. docs/library.md describes all that is exported here, and nothing else is promised to stay.

export type { Graded } from "./grader/grade-submission.js";
export { Grader, type GraderOptions } from "./grader/grader.js";
export type { Counterexample, Finding, Report, Status, SweepResult, TestResult } from "./grader/report.js";
export type { Rubric } from "./grader/rubric/rubric.js";
export type { StudentView } from "./grader/student-view.js";
export { readTraceFile, type SavedRun } from "./grader/trace-file.js";
export { InputError } from "./io/input-error.js";
export type { Call } from "./maze-api/api.js";
export { FormatError } from "./maze-api/format-error.js";
export type { Direction, Position } from "./maze-api/position.js";
export { type Frame, replay } from "./maze-api/replay.js";
export type { Piece, Scene } from "./maze-api/scene.js";
export { drawBoard } from "./maze-api/text-board.js";
export type { MazeTrace, Trace } from "./maze-api/trace.js";
export { type Move, type Walk, walkOf } from "./maze-api/walk.js";
export type { Step, World } from "./maze-api/world.js";
export { WORLDS, worldNamed } from "./maze-api/worlds.js";
export { htmlReport } from "./reports/html.js";
export { textReport } from "./reports/text.js";
