// Bundles the product into dist/. Bundling halves start-up, and leaves a build that needs nothing but Node.
import { createHash } from "node:crypto";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { licenceNotices } from "./licence-notices.mjs";
import { studentFiles } from "./student-files.mjs";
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

rmSync("dist", { recursive: true, force: true });
const results = await Promise.all([
  build({ ...forNode, entryPoints: { mazegrade: "src/cli/main.ts" }, outdir: "dist", splitting: true }),
  build({ ...forNode, entryPoints: ["src/index.ts"], outfile: "dist/index.js" }),
  build({ ...common, entryPoints: ["src/maze.ts"], outfile: "dist/maze.js", format: "esm" }),
  build({ ...forNode, entryPoints: ["src/sandbox/js/worker.ts"], outfile: "dist/js-worker.js" }),
  build({
    ...common,
    entryPoints: ["src/sandbox/js/guest/main.ts"],
    outfile: "dist/js-guest.js",
    format: "iife",
    globalName: "guest",
    target: "es2023",
  }),
  build({ ...common, entryPoints: pageEntries(), outdir: "dist/web", format: "iife", target: "es2022", minify: true }),
]);
await writeTypings();
chmodSync("dist/mazegrade.js", 0o755);
cpSync(require.resolve("@jitl/quickjs-wasmfile-release-sync/wasm"), "dist/quickjs.wasm");
cpSync(require.resolve("web-tree-sitter/web-tree-sitter.wasm"), "dist/web-tree-sitter.wasm");
const grammars = ["java", "typescript"].map(
  (name) => `node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`,
);
for (const grammar of grammars) cpSync(grammar, join("dist", basename(grammar)));
cpSync("src/course/handout/templates", "dist/templates", { recursive: true });
cpSync("src/sandbox/java/harness", "dist/harness", { recursive: true });
writeFileSync(
  "dist/THIRD-PARTY-NOTICES.txt",
  licenceNotices([...grammars, ...results.flatMap(({ metafile }) => Object.keys(metafile.inputs))]),
);
writeFileSync(
  "dist/build.json",
  JSON.stringify({
    version: JSON.parse(readFileSync("package.json", "utf8")).version,
    sandboxDigest: digest(["src/sandbox", "src/maze-api", "dist/js-worker.js", "dist/quickjs.wasm"]),
    studentFiles: studentFiles(results[0].metafile),
    harnessDigest: digest(["src/sandbox/java"]),
  }),
);

/** Each folder of src/web that has a main.ts is a page, and has a style.css beside it. */
function pageEntries() {
  const pages = existsSync("src/web")
    ? readdirSync("src/web").filter((name) => existsSync(`src/web/${name}/main.ts`))
    : [];
  return pages.flatMap((name) =>
    ["main.ts", "style.css"].map((file) => ({ in: `src/web/${name}/${file}`, out: name })),
  );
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
