import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { openAddress } from "../support/browser.js";
import { mazegrade } from "../support/cli.js";
import { filesIn } from "../support/course.js";
import { handoutOf } from "../support/handouts.js";
import { describeWith } from "../support/programs.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const PATIENCE = { timeout: 200_000 };

describeWith(["chromium", "jdk"], "test --watch --open, in a handout", () => {
  test.each([
    ["java", "P6.java"],
    ["js", "P6.js"],
    ["python", "P6.py"],
  ])("keeps the page up to date in %s, and says when it no longer does", SOAK, async (language, name) => {
    const cwd = scratch(filesIn(await handoutOf("chihiro", language)));
    const child = execa(process.execPath, [".mazegrade/dist/mazegrade.cjs", "test", "--watch", "--open"], {
      cwd,
      reject: false,
    });
    onTestFinished(() => void child.kill());
    let said = "";
    child.stderr.on("data", (chunk) => {
      said += chunk;
    });
    await expect.poll(() => said, PATIENCE).toContain("Watching");
    const { page, problems } = await openAddress(/http:\S+/.exec(said)?.[0] ?? "");
    await page.getByText("Score: 10/60").waitFor(PATIENCE);
    await page.getByRole("link", { name: "test3" }).click();
    writeFiles(cwd, { [name]: readFileSync(`fixtures/chihiro/correct-${language}/${name}`) });
    await page.getByText("Score: 60/60").waitFor(PATIENCE);
    writeFiles(cwd, { [name]: "}{" });
    await page.getByText("does not compile").first().waitFor(PATIENCE);
    child.kill("SIGINT");
    await page.getByText("no longer follows your saves").waitFor(PATIENCE);
    expect([(await child).exitCode, problems]).toEqual([130, []]);
  });
});

test("test --open by itself writes the page, outside the work unless --out names one", async () => {
  const cwd = scratch(filesIn("fixtures/chihiro/correct-js"));
  const pageOf = async (...flags: string[]) => {
    const { stderr, exitCode } = await mazegrade(["test", "--rubric", "chihiro", "--open", ...flags], { cwd });
    const file = fileURLToPath(/file:\S+/.exec(stderr)?.[0] ?? "");
    expect([exitCode, readFileSync(file, "utf8").includes("Score: 60/60")]).toEqual([0, true]);
    return file;
  };
  const temporary = await pageOf();
  rmSync(dirname(temporary), { recursive: true });
  expect([temporary.startsWith(cwd), await pageOf("--out", "own.html")]).toEqual([false, join(cwd, "own.html")]);
});
