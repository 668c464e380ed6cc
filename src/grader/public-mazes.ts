import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../io/package-paths.js";
import { decodeText } from "../io/text.js";
import { listed } from "../maze-api/words.js";
import type { Rubric } from "./rubric/rubric.js";

/** A reminder if a final test uses a maze that ships with mazegrade, or a copy of one: any student can read those. */
export function publicMazesWarning({ tests }: Rubric): string | undefined {
  const root = packagePath("mazes");
  const files = existsSync(root)
    ? readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) => /\.(txt|maz)$/.test(name))
    : [];
  const shipped = new Set(files.map((name) => squeezed(decodeText(readFileSync(join(root, name))))));
  const exposed = tests.filter(({ stage, maze }) => stage === "final" && maze && shipped.has(squeezed(maze.text)));
  if (exposed.length === 0) return undefined;
  const ids = listed(
    exposed.map(({ id }) => id),
    "and",
  );
  return `The final mazes of ${ids} ship with mazegrade, so students can find them. For private ones, use: mazegrade new`;
}

function squeezed(text: string): string {
  return text.replace(/\s/g, "").toUpperCase();
}
