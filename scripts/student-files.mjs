import { readdirSync } from "node:fs";
import { basename } from "node:path";

const STAFF_CODE = "src/cli/staff-commands.ts";
const ASSETS = /^(js-worker\.js|js-guest\.js|.*\.wasm|harness[\\/].+|web[\\/]replay\..+|THIRD-PARTY-NOTICES\.txt)$/;

/** The part of dist/ that a handout carries: all that can be reached without the instructors' commands. */
export function studentFiles({ outputs }) {
  const reached = new Set(["dist/mazegrade.js"]);
  for (const file of reached) {
    for (const { path, external } of outputs[file].imports) {
      if (!external && outputs[path].entryPoint !== STAFF_CODE) reached.add(path);
    }
  }
  const assets = readdirSync("dist", { recursive: true }).filter((name) => ASSETS.test(name));
  return [...[...reached].map((file) => basename(file)), ...assets.map((name) => name.replaceAll("\\", "/"))].sort();
}
