import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workAt } from "../../src/disk/submissions.js";
import { judgeTest } from "../../src/grader/grade-submission.js";
import { GradingContext } from "../../src/grader/grading-context.js";
import { withoutFinalTests } from "../../src/grader/rubric/rubric.js";
import { causeOf, sweepWork } from "../../src/grader/sweep.js";
import { TrialMazes } from "../../src/grader/trial-mazes.js";
import { shippedRubrics } from "../../src/io/package-paths.js";
import { toolsOf } from "../../src/maze-api/maze-tools.js";
import { openMaze, specOf } from "../../src/maze-api/worlds.js";
import { mazegrade } from "../support/cli.js";
import { loadRubric, sandbox } from "../support/grading.js";
import { describeWith } from "../support/programs.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

/** Where a mistake in Chihiro's maze needs room. Every other one already shows at size 2, the smallest there is. */
const SIZES: Record<string, number> = {
  "crashes-on-large-mazes": 9,
  "waits-for-input": 10,
  "python-checks-outside-the-loop": 3,
};

for (const name of shippedRubrics()) {
  const rubric = await loadRubric(name);
  const fixtures = readdirSync(join("fixtures", name)).map((folder) => {
    const path = join("fixtures", name, folder);
    return { folder, path, isCorrect: JSON.parse(readFileSync(join(path, "expected.json"), "utf8")).score === 100 };
  });
  if (!rubric.world) continue;

  describeWith("jdk", `sweep, at its defaults, in ${name}`, () => {
    test.each(fixtures.filter(({ isCorrect }) => isCorrect))("finds no maze for $folder", SOAK, async ({ path }) => {
      // Some of these are the rubric's examples, which would otherwise vouch for themselves.
      const { result } = await sweepWork(await workAt(path, rubric), rubric, { sandbox, asksNoExample: true });
      expect(result.counterexample).toBeNull();
      expect(result.mazes).toBeGreaterThan(name === "chihiro" ? 1480 : 50);
    });

    test.each(fixtures.filter(({ isCorrect }) => !isCorrect))(
      "finds one for $folder, on which run gives the same cause, and which no single step makes smaller",
      SOAK,
      async ({ folder, path }) => {
        const work = await workAt(path, rubric);
        const { counterexample } = (await sweepWork(work, rubric, { sandbox })).result;
        const { maze: text, findings, size } = counterexample;
        if (name === "chihiro") expect(size).toBe(SIZES[folder] ?? 2);

        const ran = await mazegrade(["run", path, join(scratch({ "trial.txt": text }), "trial.txt"), "--rubric", name]);
        const squeezed = (words: string) => words.replace(/trial\.\w+|\s+/g, "");
        expect([ran.exitCode, squeezed(ran.stderr)]).toEqual([
          // An answer that a person has to read fails no run.
          findings[0].code === "unclear-answer" ? 0 : 1,
          expect.stringContaining(squeezed(findings[0].message)),
        ]);

        const maze = { ...specOf(rubric), name: "trial.txt", text };
        const { world, start } = openMaze(maze);
        const context = new GradingContext(rubric, work, { sandbox });
        const alike = await TrialMazes.during(new TrialMazes(withoutFinalTests(rubric), sandbox), async (mazes) => {
          expect(await mazes.admit(maze)).toBeDefined();
          const smaller = toolsOf(maze)
            .smaller(start)
            .flatMap((make) => make() ?? []);
          const found = [];
          for (const other of new Set(smaller.map((state) => world.print(state)))) {
            const trial = await mazes.admit({ ...maze, text: other });
            const result = trial && (await judgeTest(trial, context));
            if (result && result.status !== "passed" && causeOf(result) === causeOf(counterexample)) found.push(other);
          }
          return found;
        }).finally(() => context.close());
        expect(alike).toEqual([]);
      },
    );
  });
}

// All but one of these rubrics list no examples, so only the shape of their mazes keeps a right solution from being blamed.
describeWith("jdk", "in the assignments of other courses", () => {
  const courses = readdirSync("test/courses").filter((course) => course !== "files-and-questions");
  test.each(courses)("sweep finds no maze for the right solution of %s", SOAK, async (course) => {
    const rubric = await loadRubric(join("test/courses", course));
    const work = await workAt(join("test/courses", course, "right"), rubric);
    const { result } = await sweepWork(work, rubric, { sandbox });
    expect([result.counterexample, result.mazes > 5]).toEqual([null, true]);
  });
});
