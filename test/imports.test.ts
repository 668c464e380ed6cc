import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";

/** The table in docs/architecture.md. */
const MAY_IMPORT: Record<string, string[]> = {
  "maze-api": [],
  io: ["maze-api"],
  sandbox: ["maze-api", "io"],
  grader: ["maze-api", "io", "sandbox"],
  reports: ["maze-api", "io", "grader"],
  course: ["maze-api", "io", "sandbox", "grader", "reports"],
  games: ["maze-api", "io"],
  web: ["maze-api", "games"],
  cli: ["maze-api", "io", "sandbox", "grader", "reports", "course", "games"],
};

const folderOf = (path: string) => relative("src", path).split(sep)[0] ?? "";
const imports = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".ts") && name.includes(sep))
  .map((name) => join("src", name))
  .flatMap((file) =>
    [
      ...readFileSync(file, "utf8").matchAll(
        /^(?:import|export)( type)? [^;"]*from "([^"]+)";|\bimport\("([^"]+)"\)/gm,
      ),
    ].map((match) => ({
      file,
      isType: match[1] !== undefined,
      target: match[2] ?? match[3] ?? "",
    })),
  );

test("imports run in one direction", () => {
  const wrong = imports.filter(({ file, isType, target }) => {
    const [from, to] = [folderOf(file), folderOf(join(dirname(file), target))];
    // A page may know the shape of the data that it is given.
    return target.startsWith(".") && from !== to && !MAY_IMPORT[from]?.includes(to) && !(from === "web" && isType);
  });
  expect(imports.length).toBeGreaterThan(100);
  expect(wrong).toEqual([]);
});

test("the engine and the pages use neither Node nor any package", () => {
  const isPure = (file: string) => ["maze-api", "web"].includes(folderOf(file));
  expect(imports.filter(({ file, target }) => isPure(file) && !target.startsWith("."))).toEqual([]);
});

test("only the command line knows of commander", () => {
  expect(imports.filter(({ file, target }) => target === "commander" && folderOf(file) !== "cli")).toEqual([]);
});
