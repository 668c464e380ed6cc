// Bundles the product into dist/. Bundling halves start-up, and leaves a build that needs nothing but Node.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { zipSync } from "fflate";
import { buildPlayground } from "./build-playground.mjs";
import { buildPython } from "./build-python.mjs";
import { countLibraryWork } from "./count-library-work.mjs";
import { licenceNotices } from "./licence-notices.mjs";
import { writeTypings } from "./typings.mjs";

const require = createRequire(import.meta.url);
const common = {
  bundle: true,
  metafile: true,
  logLevel: "warning",
  legalComments: "none",
  minifySyntax: true,
  minifyWhitespace: true,
};
const forNode = {
  ...common,
  platform: "node",
  format: "esm",
  target: "node20",
  // Some of the bundled libraries are CommonJS, and require Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
};

// One CommonJS file starts much sooner than many modules, and each part of it still runs only when it is imported.
const forLauncher = {
  ...forNode,
  format: "cjs",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "__url" },
  banner: { js: '"use strict";const __url=require("node:url").pathToFileURL(__filename).href;' },
};
const forGuest = { ...common, format: "iife", globalName: "guest", target: "es2023" };
const withoutStaffCommands = {
  name: "without-staff-commands",
  setup: ({ onLoad }) =>
    onLoad({ filter: /staff-commands\.ts$/ }, () => ({ contents: "export function addStaffCommands() {}" })),
};

const sourceDigest = digest(["src", "scripts", "package.json", "package-lock.json"]);
// The saved code is the last thing that a build writes.
const isBuilt =
  existsSync("dist/cli.cjs.code") && JSON.parse(readFileSync("dist/build.json", "utf8")).digest === sourceDigest;
if (isBuilt && process.argv.includes("--if-changed")) process.exit();

rmSync("dist", { recursive: true, force: true });
const results = await Promise.all([
  build({ ...forLauncher, entryPoints: ["src/cli/main.ts"], outfile: "dist/cli.cjs" }),
  build({
    ...forLauncher,
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli-for-students.cjs",
    plugins: [withoutStaffCommands],
  }),
  build({ ...forNode, entryPoints: ["src/index.ts"], outfile: "dist/index.js" }),
  build({ ...common, entryPoints: ["src/maze.ts"], outfile: "dist/maze.js", format: "esm" }),
  build({ ...forLauncher, entryPoints: [require.resolve("web-tree-sitter")], outfile: "dist/web-tree-sitter.cjs" }),
  build({ ...forLauncher, entryPoints: ["src/languages/javascript/worker.ts"], outfile: "dist/js-worker.cjs" }),
  build({ ...forLauncher, entryPoints: ["src/languages/python/worker.ts"], outfile: "dist/python/worker.cjs" }),
  build({ ...forGuest, entryPoints: ["src/languages/javascript/guest/main.ts"], outfile: "dist/js-guest.js" }),
  build({ ...forGuest, entryPoints: ["src/languages/javascript/libraries/node.ts"], outfile: "dist/js-node.js" }),
  build({ ...forGuest, entryPoints: ["src/languages/javascript/libraries/intl.ts"], outfile: "dist/js-intl.js" }),
  build({ ...forLauncher, entryPoints: [require.resolve("typescript-6")], outfile: "dist/js-tsc.cjs", minify: true }),
  build({ ...common, entryPoints: pageEntries(), outdir: "dist/web", format: "iife", target: "es2022", minify: true }),
  ...buildPlayground(common),
]);
await writeTypings();
await buildPython();
cpSync("scripts/launcher.cjs", "dist/mazegrade.cjs");
chmodSync("dist/mazegrade.cjs", 0o755);
const quickJs = readFileSync(require.resolve("@jitl/quickjs-wasmfile-release-sync/wasm"));
writeFileSync("dist/quickjs.wasm", await countLibraryWork(quickJs));
cpSync(require.resolve("web-tree-sitter/web-tree-sitter.wasm"), "dist/web-tree-sitter.wasm");
const grammars = ["java", "typescript", "python"].map(
  (name) => `node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`,
);
for (const grammar of grammars) cpSync(grammar, join("dist", basename(grammar)));
cpSync("src/authoring/handout/templates", "dist/templates", { recursive: true });
cpSync("src/languages/java/ide", "dist/templates", { recursive: true });
cpSync("src/languages/java/harness", "dist/harness", { recursive: true });
writeFileSync(
  "dist/THIRD-PARTY-NOTICES.txt",
  licenceNotices([...grammars, ...results.flatMap(({ metafile }) => Object.keys(metafile.inputs))]),
);
writeFileSync(
  "dist/build.json",
  JSON.stringify({
    version: JSON.parse(readFileSync("package.json", "utf8")).version,
    sandboxDigest: digest([
      "src/sandbox",
      "src/languages",
      "src/maze-api",
      "src/text",
      "dist/quickjs.wasm",
      "dist/python",
      ...javaScriptBundles(),
    ]),
    digest: sourceDigest,
    harnessDigest: digest(["src/languages/java"]),
  }),
);

rehearseClass();
rehearse("test", "fixtures/chihiro/correct-ts");

/** At the end of a rehearsal, each bundle saves the code that V8 compiled for it. */
function rehearse(...args) {
  const command = ["dist/mazegrade.cjs", ...args, "--rubric", "chihiro"];
  execFileSync(process.execPath, command, { env: { MAZEGRADE_SAVE_CODE: "1" }, stdio: "pipe" });
}

function rehearseClass() {
  const folder = mkdtempSync(join(tmpdir(), "mazegrade-"));
  const right = readFileSync("fixtures/chihiro/correct-js/P6.js", "utf8");
  const works = [right, right.replace("moveDown", "moveUp"), right.replace("maze.getSize() - 1", "4")];
  const uploads = works.map((text, index) => [`student0${index}_${index + 1}_${index + 1}_P6.js`, Buffer.from(text)]);
  writeFileSync(join(folder, "class.zip"), zipSync(Object.fromEntries(uploads)));
  try {
    rehearse("grade", join(folder, "class.zip"), "--out", join(folder, "results"), "--jobs", "1");
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Each folder of src/web that has a main.ts or main.tsx is a page, and has a style.css beside it. */
function pageEntries() {
  return readdirSync("src/web").flatMap((name) => {
    const main = ["main.ts", "main.tsx"].find((file) => existsSync(`src/web/${name}/${file}`));
    return main ? [main, "style.css"].map((file) => ({ in: `src/web/${name}/${file}`, out: name })) : [];
  });
}

function javaScriptBundles() {
  return readdirSync("dist").flatMap((name) => (name.startsWith("js-") ? `dist/${name}` : []));
}

function digest(paths) {
  const hash = createHash("sha256");
  const add = (path) => {
    if (statSync(path).isDirectory()) for (const name of readdirSync(path).sort()) add(join(path, name));
    else hash.update(readFileSync(path));
  };
  paths.forEach(add);
  return hash.digest("hex").slice(0, 32);
}
