import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { shippedRubrics } from "../src/io/package-paths.js";
import { grade, outline } from "./support/grading.js";
import { describeWith } from "./support/programs.js";
import { SOAK } from "./support/soak.js";

// After a deliberate change, `npx vitest run test/fixtures.test.ts -u` rewrites the expected results. Read the diff.
for (const rubric of shippedRubrics()) {
  const folders = readdirSync(join("fixtures", rubric)).map((name) => join("fixtures", rubric, name));
  const isJava = (folder: string) =>
    readdirSync(folder, { recursive: true }).some((name) => `${name}`.endsWith(".java"));
  const goldenTests = (chosen: string[]) => () =>
    test.each(chosen)("%s gets its expected result", rubric === "apples" ? SOAK : {}, async (folder) => {
      const text = `${JSON.stringify(outline(await grade(folder, rubric)), undefined, 2)}\n`;
      await expect(text).toMatchFileSnapshot(resolve(folder, "expected.json"));
    });
  describe(`the ${rubric} examples in TS, JS and Python`, goldenTests(folders.filter((folder) => !isJava(folder))));
  describeWith("jdk", `the ${rubric} examples in Java`, goldenTests(folders.filter(isJava)));
}
