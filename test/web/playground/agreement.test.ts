import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { findingsToShow, marksText, totalLines } from "../../../src/reports/text.js";
import { groupedBy } from "../../../src/text/maps.js";
import { FIXTURES, preliminaryReport } from "../../support/handouts.js";
import { openPlayground } from "../../support/playground.js";
import { describeWith } from "../../support/programs.js";
import { SOAK } from "../../support/soak.js";

const WORDS = { passed: "Passed", failed: "Failed", skipped: "Skipped", review: "For review" };
const inWordsOfPage = (message: string) =>
  message.replace("Your instructor will", "If you hand it in like this, your instructor will");
const WITHOUT_WORLD = {
  rubric: "door-maze",
  folder: "fixtures/door-maze/correct-ts",
  language: "ts",
  files: ["MGMain", "GameController", "GenericTile"].map((name) => `fixtures/door-maze/correct-ts/${name}.ts`),
};
/** One page takes each fixture of its handout in turn, so that no run may leave anything to the next. */
const BY_HANDOUT = groupedBy(
  [...FIXTURES.filter(({ language }) => language !== "java"), WITHOUT_WORLD],
  ({ rubric, language }) => `${rubric} in ${language}`,
);

describeWith("chromium", "the playground, with the network off", () => {
  test.each([...BY_HANDOUT])("agrees with test on each fixture of %s", SOAK, async (_, fixtures) => {
    const [{ rubric, language }] = fixtures;
    const { page, problems, open, press, button } = await openPlayground(rubric, language);
    for (const { folder, files } of fixtures) {
      const report = await preliminaryReport(folder, rubric);
      await button("Start again").click();
      await open(Object.fromEntries(files.map((file) => [basename(file), readFileSync(file)])));
      expect(await press(), folder).toBe(totalLines(report).at(-1));
      for (const [index, result] of report.tests.entries()) {
        await page.getByRole("navigation").getByRole("button").nth(index).dispatchEvent("click");
        const verdict = `${result.title} ${WORDS[result.status]}, ${marksText(result)}`;
        await expect
          .poll(() => page.locator(".outcome h2").textContent(), { message: folder, timeout: 60_000 })
          .toBe(verdict);
        expect(await page.locator(".finding").allTextContents(), folder).toEqual(
          findingsToShow(result).map(({ message, file, line }) =>
            expect.toSatisfy(
              (card) => card.startsWith(inWordsOfPage(message)) && (!line || card.includes(`${file}:${line}`)),
            ),
          ),
        );
      }
    }
    expect(problems).toEqual([]);
  });
});
