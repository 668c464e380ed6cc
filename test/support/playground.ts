import { join } from "node:path";
import type { BrowserContextOptions } from "playwright-core";
import { onTestFinished } from "vitest";
import { openPage } from "./browser.js";
import { handoutOf } from "./handouts.js";
import type { Files } from "./scratch.js";

/** A handout's playground, opened from the disk with the network off. */
export async function openPlayground(rubric: string, language: string, options: BrowserContextOptions = {}) {
  const file = join(await handoutOf(rubric, language), "playground.html");
  const { page, problems } = await openPage(file, { viewport: { width: 1366, height: 700 }, ...options });
  page.setDefaultTimeout(200_000);
  onTestFinished(() => page.context().close());
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const headline = async () => (await page.locator(".total", { hasText: /[^…]$/ }).textContent()) ?? "";
  return {
    page,
    problems,
    button,
    headline,
    code: async () => (await page.locator(".cm-line").allTextContents()).join("\n"),
    async open(files: Files) {
      const given = Object.entries(files).map(([name, content]) => ({
        name,
        mimeType: "text/plain",
        buffer: Buffer.from(content),
      }));
      await page.getByLabel("Open a file").setInputFiles(given);
    },
    async press(name = "Run tests") {
      await button(name).click();
      return headline();
    },
  };
}
