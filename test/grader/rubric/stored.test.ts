import { expect, test } from "vitest";
import { mazegrade } from "../../support/cli.js";
import { loadRubric } from "../../support/grading.js";

const KEPT = "test/stored/rubric-v1";

async function marks(rubric: string, fixture: string) {
  const args = ["test", `fixtures/chihiro/${fixture}`, "--rubric", rubric, "--final", "--format", "json"];
  const { tests } = JSON.parse((await mazegrade(args)).stdout);
  return tests.map(({ id, score }) => `${id} ${score}`);
}

test("the kept rubric of version 1 still means what it did", async () => {
  expect(await loadRubric(KEPT)).toMatchObject({
    title: "A kept rubric",
    languages: ["js", "java"],
    javaRelease: 11,
    misnamedPenaltyPercent: 10,
    counterexamples: false,
    seed: 7,
    limits: { calls: 5000, moves: 500, fuel: 1_000_000, memoryMb: 64, outputCharacters: 1000, wallMs: 9000 },
    tests: [
      { partialCredit: "checks" },
      { needs: ["compiles"], parts: [{ id: "route", weight: 3, requirement: "R1" }, { weight: 1 }] },
      { stage: "final", partialCredit: "none" },
    ],
  });
  expect(await marks(KEPT, "correct-js")).toEqual(["compiles 2.5", "small 8", "hidden 20"]);
});

test("so does the kept JSON rubric that extends it", async () => {
  expect(await marks(`${KEPT}/extended.json`, "correct-js")).toEqual(["only 5"]);
});

test.each([
  ["mazegrade.yaml", 7, "walked.json", "Blocked at row 0, column 1\nTurned to face down"],
  ["printed.yaml", 1, "printed.json", "(3, 2)\nMoved to row 0, column 1"],
])("the kept grid rubric %s gives full marks, and its kept trace plays", async (rubric, score, trace, transcript) => {
  const folder = "test/stored/grid-v1";
  const { stdout } = await mazegrade(["test", folder, "--rubric", `${folder}/${rubric}`, "--format", "json"]);
  expect(JSON.parse(stdout)).toMatchObject({ score, maxScore: score });
  expect((await mazegrade(["replay", `${folder}/${trace}`])).stdout).toContain(transcript);
});
