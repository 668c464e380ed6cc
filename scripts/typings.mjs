import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";

/** Writes the library's declarations, and those of "mazegrade/maze", which follow from each world's API. */
export async function writeTypings() {
  const manifest = createRequire(import.meta.url).resolve("typescript/package.json");
  const tsc = join(dirname(manifest), JSON.parse(readFileSync(manifest, "utf8")).bin.tsc);
  execFileSync(process.execPath, [tsc, "--project", "tsconfig.library.json"], { stdio: "inherit" });

  const contents = `
    import { moduleTypings } from "./src/languages/javascript/typings.ts";
    import { WORLDS } from "./src/maze-api/worlds.ts";
    export default moduleTypings(WORLDS);`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    format: "esm",
    write: false,
  });
  const typings = await import(
    `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
  );
  writeFileSync("dist/maze.d.ts", typings.default);
}
