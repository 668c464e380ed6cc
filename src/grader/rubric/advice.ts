// What authors try in a rubric before they know its words, and what to tell them.
import type { Advice } from "../../text/nearest.js";

const USE_PRINTS = 'To mark the output, write checks: [{ check: prints, text: "..." }].';
const USE_AVOIDS = "To rule something out, give a test checks: [{ check: avoids, what: [loop] }].";
const USE_FINAL = 'To hide a test, give it "stage: final".';
const USE_WALL_MS = "Write limits: { wallMs: 10000 } at the top of the rubric. That is in milliseconds.";

const FORBIDDING = ["forbid", "forbids", "forbidden", "banned", "disallow"];
const HIDING = ["hidden", "final", "secret", "visible", "private"];
const MARKS = ["marks", "mark", "score", "max", "maxScore", "total"];
const TIME = ["timeout", "timeLimit", "time", "timeMs", "seconds"];

export const RUBRIC_ADVICE: Advice = [
  [FORBIDDING, USE_AVOIDS],
  [HIDING, USE_FINAL],
  [TIME, USE_WALL_MS],
  [MARKS, 'Give each test its "points". The total is their sum.'],
  [["name"], 'The assignment\'s name goes under "title".'],
  [["description", "text", "instructions"], 'The assignment\'s text goes under "task".'],
  [["mazes"], 'Give each maze a test of its own under "tests", as in { id: small, points: 10, maze: small.txt }.'],
  [["solution", "solutions"], 'List solutions under "examples", each with its path and score.'],
  [["penalty", "latePenalty"], "For late work, write deadline: { latePenaltyPercent: 20 }."],
];

export const TEST_ADVICE: Advice = [
  [["output", "expected"], USE_PRINTS],
  [FORBIDDING, USE_AVOIDS],
  [HIDING, USE_FINAL],
  [[...TIME, "limits"], USE_WALL_MS],
  [[...MARKS, "weight"], 'A test\'s marks go under "points".'],
  [["name", "description"], 'A test has an "id", and can have a "title" for students to read.'],
  [["file"], 'A maze file goes under "maze", and other files under "inputFiles".'],
  [["stdin"], 'Standard input goes under "input".'],
];

export const LIMITS_ADVICE: Advice = [
  [TIME, 'The limit on time is "wallMs", in milliseconds.'],
  [["steps"], 'Steps through the maze are "moves", and steps of computation are "fuel".'],
];

export const DEADLINE_ADVICE: Advice = [
  [["date", "time"], 'The date and time go under "due".'],
  [["penalty", "penaltyPerDay", "perDay"], 'Write "latePenaltyPercent", or "latePenaltyPercentPerDay".'],
];

export const CHECK_NAME_ADVICE: Advice = [
  [[...FORBIDDING, "no-loops", "no-recursion"], USE_AVOIDS],
  [["output"], USE_PRINTS],
  [["manual", "style"], 'For marks that a person gives, write "manual: Comments and names" in place of "checks".'],
];

export const CHECK_KEY_ADVICE: Advice = [
  [[...MARKS, "points"], "A check's share of the test's points is its \"weight\"."],
];
