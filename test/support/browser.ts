import { pathToFileURL } from "node:url";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";
import { afterAll } from "vitest";
import { PROGRAMS } from "./programs.js";

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

/** Opens an address of a server that the test has started. `problems` also collects any request to another. */
export async function openAddress(address: string, options: BrowserContextOptions = {}) {
  browser ??= chromium.launch({ executablePath: PROGRAMS.chromium ?? undefined });
  const page = await (
    await (await browser).newContext({ viewport: { width: 1440, height: 860 }, ...options })
  ).newPage();
  const problems: string[] = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => /Content Security/.test(message.text()) && problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || problems.push(request.url()));
  await page.goto(address);
  return { page, problems };
}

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
