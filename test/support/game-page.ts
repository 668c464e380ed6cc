import { join } from "node:path";
import { expect } from "vitest";
import { TWO_PUSHES } from "./apples.js";
import { openPage } from "./browser.js";
import { mazegrade } from "./cli.js";
import { scratch } from "./scratch.js";

/** Runs `play --web` beside a small.maz, and opens the page. */
export async function openGame(args: string[], options = {}, level = `; </script><b>Small\n${TWO_PUSHES}`) {
  const cwd = scratch({ "small.maz": level });
  const { stdout } = await mazegrade(["play", "--web", "--data-dir", "data", ...args], { cwd });
  expect(stdout).toBe(`${join(cwd, "data", "mouse-and-apples.html")}\n`);
  const { page, problems } = await openPage(stdout.trim(), options);
  const shows = (text: string, selector = "main") =>
    expect.poll(() => page.locator(selector).textContent(), { timeout: 30_000 }).toContain(text);
  const keys = async (...names: string[]) => {
    for (const name of names)
      await page.keyboard.press(name.replace(/^(?=left|right|up|down)./, (first) => `Arrow${first.toUpperCase()}`));
  };
  return { page, problems, shows, keys };
}
