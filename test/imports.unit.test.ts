import { readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, sep } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { LANGUAGES } from "../src/languages/languages.js";
import { WORLD_NAMES } from "../src/maze-api/worlds.js";
import { groupedBy } from "../src/text/maps.js";

const CORE = ["text", "maze-api", "sandbox", "grader"];
const GRADING = [...CORE, "io", "assignments", "languages", "catalogue.ts", "disk", "reports"];

/** The table in docs/architecture.md. Each may import only some of those above it. */
const MAY_IMPORT: Record<string, string[]> = {
  text: [],
  "maze-api": ["text"],
  sandbox: ["text", "maze-api"],
  grader: ["text", "maze-api", "sandbox"],
  assignments: CORE,
  io: ["text"],
  languages: [...CORE, "io"],
  "catalogue.ts": ["grader", "assignments", "languages"],
  disk: [...CORE, "io", "languages", "catalogue.ts"],
  reports: [...CORE, "io"],
  playground: [...CORE, "languages", "catalogue.ts", "reports"],
  course: GRADING.filter((folder) => folder !== "assignments"),
  authoring: [...GRADING.filter((folder) => folder !== "assignments"), "playground"],
  games: ["text", "maze-api", "io"],
  web: ["text", "maze-api", "games"],
  cli: [...GRADING.filter((folder) => folder !== "assignments"), "course", "authoring", "games"],
  "library.ts": GRADING,
  "index.ts": [...GRADING, "library.ts"],
  "maze.ts": [],
};

/** A page may know the shape of any data, but runs only these files of other folders. */
const ALSO_IN_PAGES = [
  "grader/findings/finding.ts",
  "grader/marks.ts",
  "grader/submission/submission.ts",
  "reports/pack-events.ts",
  "playground/packed.ts",
];

const folderOf = (file: string) => file.split("/")[0];
const FILES = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => name.replaceAll(sep, "/"));
const textOf = (file: string) => readFileSync(join("src", file), "utf8");
const inFolders = (...folders: string[]) => FILES.filter((file) => folders.includes(folderOf(file)));

const IMPORT = /^(?:import|export)( type)? (?:[^;"]*from )?"([^"]+)";|\bimport\("([^"]+)"\)/gm;
const imports = FILES.flatMap((file) =>
  [...textOf(file).matchAll(IMPORT)].map(([, type, named, dynamic]) => {
    const specifier = named ?? dynamic;
    const path = relative("src", join("src", dirname(file), specifier)).replaceAll(sep, "/");
    const target = path.replace(/\.js$/, FILES.includes(path.replace(/\.js$/, ".tsx")) ? ".tsx" : ".ts");
    return { file, specifier, isType: !!type, target: specifier.startsWith(".") && target };
  }),
);

/** What a file imports when it runs, directly or not. */
function loadedBy(start: string) {
  const loaded = new Set(imports.filter(({ file, isType }) => file === start && !isType));
  for (const { target } of loaded) for (const next of byFile.get(target) ?? []) loaded.add(next);
  return [...loaded];
}
const byFile = groupedBy(
  imports.filter(({ isType }) => !isType),
  ({ file }) => file,
);

test("imports run in one direction", () => {
  const wrong = imports.filter(({ file, isType, target }) => {
    if (!target || folderOf(file) === folderOf(target)) return false;
    if (folderOf(file) === "web" && (isType || ALSO_IN_PAGES.includes(target))) return false;
    return !MAY_IMPORT[folderOf(file)].includes(folderOf(target));
  });
  expect(imports.length).toBeGreaterThan(1000);
  expect(wrong).toEqual([]);
});

test("no folder imports itself in a circle, and no file does when it runs", () => {
  const order = Object.keys(MAY_IMPORT);
  for (const [folder, allowed] of Object.entries(MAY_IMPORT)) {
    expect(order.slice(0, order.indexOf(folder))).toEqual(expect.arrayContaining(allowed));
  }
  expect(FILES.filter((file) => loadedBy(file).some(({ target }) => target === file))).toEqual([]);
});

test("the engine, the grader and the assignments use nothing of Node's", () => {
  const pure = inFolders(...CORE, "assignments");
  expect(imports.filter(({ file, specifier }) => pure.includes(file) && isBuiltin(specifier))).toEqual([]);
  expect(pure.filter((file) => /\b(Buffer|process\.\w+|require\(|__dirname)/.test(textOf(file)))).toEqual([]);
});

test("the grader can be bundled for a browser, with all the packages that it uses", async () => {
  const entryPoints = inFolders(...CORE, "assignments").map((file) => join("src", file));
  const options = { bundle: true, splitting: true, format: "esm", platform: "browser", write: false } as const;
  expect((await build({ ...options, entryPoints, outdir: "unused" })).errors).toEqual([]);
});

test("the engine and the small pages use no package, and the two apps only those that they need", () => {
  const packagesOf = (file: string) => loadedBy(file).filter(({ target }) => !target);
  const isOfApp = (file: string) => /^web\/((review|overview|playground)\/|editor-basics|test-buttons)/.test(file);
  const files = inFolders("maze-api", "web");
  expect(files.filter((file) => !isOfApp(file)).flatMap(packagesOf)).toEqual([]);
  const used = files.filter(isOfApp).flatMap(packagesOf);
  expect(
    used.filter(({ specifier }) => !/^(preact|@codemirror|@lezer|fflate|path-browserify)\b/.test(specifier)),
  ).toEqual([]);
});

test("the grader and the sandbox name no world and no language, not even in a comment", () => {
  const worlds = [...WORLD_NAMES.map((name) => `${name.replace(/s$/, "")}s?`), "haku", "yubaba"];
  const languages = [...LANGUAGES.flatMap(({ name, title }) => [name, title]), "python", "jvm", "jdk", "quickjs"];
  const name = new RegExp(`\\b(${[...worlds, ...languages].join("|")})\\b`, "gi");
  const found = inFolders("grader", "sandbox").flatMap((file) => {
    // Only the ending of a path is taken out, and a name within a longer one is set free.
    const words = textOf(file)
      .replaceAll('.js"', "")
      .replace(/(?<=[a-z])(?=[A-Z])|_/g, " ");
    return (words.match(name) ?? []).map((word) => `${file}: ${word}`);
  });
  expect(found).toEqual([]);
});

test("only the command line knows of commander", () => {
  expect(imports.filter(({ file, specifier }) => specifier === "commander" && folderOf(file) !== "cli")).toEqual([]);
});
