import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { importSource } from "./import-source.mjs";

/** Writes the library's declarations, and those of "mazegrade/maze", which follow from each world's API. */
export async function writeTypings() {
  const manifest = createRequire(import.meta.url).resolve("typescript/package.json");
  const tsc = join(dirname(manifest), JSON.parse(readFileSync(manifest, "utf8")).bin.tsc);
  execFileSync(process.execPath, [tsc, "--project", "tsconfig.library.json"], { stdio: "inherit" });

  const { moduleTypings } = await importSource("src/languages/javascript/typings.ts");
  const { WORLDS } = await importSource("src/maze-api/worlds.ts");
  writeFileSync("dist/maze.d.ts", moduleTypings(WORLDS));
}
