import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { submissionAt } from "../../src/disk/submissions.js";
import { gradeSubmission } from "../../src/grader/grade-submission.js";
import { shippedRubrics } from "../../src/io/package-paths.js";
import { cached } from "../../src/text/maps.js";
import { mazegrade } from "./cli.js";
import { loadRubric, sandbox } from "./grading.js";
import { scratch } from "./scratch.js";

const written = new Map();

/** The folder of a handout that the command wrote. It is shared, so copy it before changing it. */
export function handoutOf(rubric: string, language: string): Promise<string> {
  return cached(written, `${rubric} ${language}`, async () => {
    const out = join(scratch(), "handout");
    const { exitCode, stderr } = await mazegrade(["handout", rubric, "--language", language, "--out", out]);
    expect(exitCode, stderr).toBe(0);
    return out;
  });
}

/** What `test` says of some work. */
export async function preliminaryReport(folder: string, rubric: string) {
  return (await gradeSubmission(submissionAt(folder), await loadRubric(rubric), { sandbox, final: false })).report;
}

/** Every fixture of a shipped rubric that has a world, with the paths of its files. */
export const FIXTURES = shippedRubrics()
  .filter((rubric) => rubric !== "door-maze")
  .flatMap((rubric) =>
    readdirSync(join("fixtures", rubric)).map((name) => {
      const folder = join("fixtures", rubric, name);
      const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
        .filter((path) => /\.(java|py|[cm]?[jt]s)(\.txt)?$/.test(path))
        .map((path) => join(folder, path));
      const language = ["java", "py"].find((ending) => files[0].includes(`.${ending}`))?.replace("py", "python");
      return {
        rubric,
        folder,
        files,
        language: language ?? (files.every((file) => file.endsWith(".ts")) ? "ts" : "js"),
      };
    }),
  );
