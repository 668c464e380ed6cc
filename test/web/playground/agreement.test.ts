import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { findingsToShow, marksText, totalLines } from "../../../src/reports/text.js";
import { FIXTURES, preliminaryReport } from "../../support/handouts.js";
import { openPlayground } from "../../support/playground.js";
import { describeWith } from "../../support/programs.js";
import { SOAK } from "../../support/soak.js";

const WORDS = { passed: "Passed", failed: "Failed", skipped: "Skipped", review: "For review" };
const inWordsOfPage = (message: string) =>
  message.replace("Your instructor will", "If you hand it in like this, your instructor will");
const CASES = [
  ...FIXTURES.filter(({ language }) => language !== "java"),
  {
    rubric: "door-maze",
    folder: "fixtures/door-maze/correct-ts",
    language: "ts",
    files: ["MGMain", "GameController", "GenericTile"].map((name) => `fixtures/door-maze/correct-ts/${name}.ts`),
  },
];

describeWith("chromium", "the playground, with the network off", () => {
  test.each(CASES)("agrees with test on $folder", SOAK, async ({ rubric, folder, files, language }) => {
    const report = await preliminaryReport(folder, rubric);
    const { page, problems, open, press } = await openPlayground(rubric, language);
    await open(Object.fromEntries(files.map((file) => [basename(file), readFileSync(file)])));
    expect(await press()).toBe(totalLines(report).at(-1));
    for (const [index, result] of report.tests.entries()) {
      await page.getByRole("navigation").getByRole("button").nth(index).click();
      const verdict = `${result.title} ${WORDS[result.status]}, ${marksText(result)}`;
      await expect.poll(() => page.locator(".outcome h2").textContent()).toBe(verdict);
      const cards = await page.locator(".finding").allTextContents();
      expect(cards).toEqual(
        findingsToShow(result).map(({ message, file, line }) =>
          expect.toSatisfy(
            (card) => card.startsWith(inWordsOfPage(message)) && (!line || card.includes(`${file}:${line}`)),
          ),
        ),
      );
    }
    expect(problems).toEqual([]);
  });
});
