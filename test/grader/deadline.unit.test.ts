import { join } from "node:path";
import { expect, test } from "vitest";
import { finalReport } from "../../src/grader/final-report.js";
import { loadRubric } from "../support/grading.js";
import { scratch } from "../support/scratch.js";

const FLAT = 'due: "2015-03-09 18:00", lateUntil: "2015-03-09 23:59", timeZone: America/Denver, latePenaltyPercent: 20';
// The clocks went forward on 8 March.
const DAILY = 'due: "2015-03-07 18:00", timeZone: America/Denver, latePenaltyPercentPerDay: 10';
const REPORT = {
  late: false,
  rawScore: 50,
  score: 50,
  maxScore: 60,
  deductions: [],
  notes: [],
  tests: [{ id: "a", status: "failed", score: 50, maxScore: 60 }],
};
const applyLateness = (report, deadline, timing) =>
  finalReport(report, { isMisnamed: false }, { deadline }, { timing });

async function deadlineOf(keys: string) {
  const folder = scratch({ "r.yaml": `extends: chihiro\ndeadline: { ${keys} }\n` });
  return (await loadRubric(join(folder, "r.yaml"))).deadline;
}
const at = (time: string) => ({ submittedMs: Date.parse(`2015-03-${time}-06:00`) });
const extension = (time: string) => ({ extension: { dueMs: at(time).submittedMs } });

test.each([
  ["on the stroke of the deadline", FLAT, at("09T18:00:00.900"), false, 50],
  ["a second late", FLAT, at("09T18:00:01"), true, 40],
  ["in the last minute of the window", FLAT, at("09T23:59:30"), true, 40],
  ["after the window", FLAT, at("10T00:00:00"), true, 0],
  ["within an extension", FLAT, { ...at("11T17:00:00"), ...extension("11T18:00:00") }, false, 50],
  ["in the window after an extension", FLAT, { ...at("11T19:00:00"), ...extension("11T18:00:00") }, true, 40],
  ["one short day late", DAILY, at("08T18:00:00"), true, 45],
  ["into the second day, though under 24 hours late", DAILY, at("08T18:30:00"), true, 40],
  ["weeks late", DAILY, at("30T18:30:00"), true, 0],
  ["with a bare flag under a flat penalty", FLAT, { flaggedLate: true }, true, 40],
  ["with a bare flag under a daily penalty", DAILY, { flaggedLate: true }, true, 45],
  ["with a flag that its time contradicts", FLAT, { ...at("09T17:00:00"), flaggedLate: true }, false, 50],
  ["with a flag where late work is rejected", "late: reject", { flaggedLate: true }, true, 0],
  ["with a flag and an extension", "late: reject", { flaggedLate: true, extension: {} }, false, 50],
  ["of which nothing is known", FLAT, {}, false, 50],
])("work %s gets its marks", async (_, keys, timing, late, score) => {
  expect(applyLateness(REPORT, await deadlineOf(keys), timing)).toMatchObject({ late, score, rawScore: 50 });
});

test("the deduction says why, and a fault of ours stays without a mark", async () => {
  const deadline = await deadlineOf(FLAT);
  expect(applyLateness(REPORT, deadline, at("09T19:30:00")).deductions).toEqual([
    { marks: 10, reason: "late (20%): handed in 2015-03-09 19:30, due 2015-03-09 18:00 America/Denver" },
  ]);
  expect(
    applyLateness(
      { ...REPORT, tests: [{ id: "a", status: "error", score: null, maxScore: 60 }] },
      deadline,
      at("19T19:30:00"),
    ).score,
  ).toBeNull();
});

test.each([
  ['due: "2015-03-09 18:00"', 'r.yaml:2: "due" needs a "timeZone"'],
  ["timeZone: America/Denvr", 'Did you mean "America/Denver"?'],
  ["due: 2015-03-09, lateUntil: 2015-03-08, timeZone: UTC", "comes before it"],
  ["late: reject, latePenaltyPercent: 5", "not both"],
  ["due: 3/9/2015, timeZone: UTC", "day or the month first"],
  ["latePenalty: 5", 'Did you mean "latePenaltyPercent" or "latePenaltyPercentPerDay"?'],
  ["timeZone: London", 'Did you mean "Europe/London"?'],
])("the deadline { %s } is refused", async (keys, cause) => {
  await expect(deadlineOf(keys)).rejects.toThrow(cause);
});
