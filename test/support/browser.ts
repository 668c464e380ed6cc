import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { afterAll } from "vitest";
import { PROGRAMS } from "./programs.js";

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** Opens a file in the machine's own Chromium. `problems` collects console errors and any try at the network. */
export async function openPage(file: string, options: BrowserContextOptions = {}) {
  browser ??= chromium.launch({ executablePath: PROGRAMS.chromium ?? undefined });
  const page = await (await (await browser).newContext({ offline: true, ...options })).newPage();
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || problems.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  return { page, problems };
}
