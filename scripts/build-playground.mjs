// Makes dist/playground: the grader as one script for a browser's worker, and the two libraries that it loads later.
import { builtinModules, createRequire } from "node:module";
import { resolve } from "node:path";
import { build } from "esbuild";

const require = createRequire(import.meta.url);

const inBrowser = {
  name: "in-browser",
  setup({ onResolve }) {
    onResolve({ filter: /^\.+\/platform\.js$/ }, () => ({ path: resolve("src/playground/browser-platform.ts") }));
    // A language loads these when it is asked to, which the playground never does.
    onResolve({ filter: /^\.\/(handout|runtime)\.js$/ }, ({ kind }) =>
      kind === "dynamic-import" ? { external: true } : undefined,
    );
  },
};

export function buildPlayground(common) {
  const forWorker = { ...common, platform: "browser", target: "es2022", minify: true };
  return [
    build({
      ...forWorker,
      entryPoints: ["src/playground/worker.ts"],
      outfile: "dist/playground/worker.js",
      format: "iife",
      plugins: [inBrowser],
      define: { NODE_MODULES: JSON.stringify(builtinModules), "import.meta.url": '"file:///"' },
    }),
    build({
      ...forWorker,
      entryPoints: [require.resolve("web-tree-sitter")],
      outfile: "dist/playground/web-tree-sitter.cjs",
      format: "cjs",
      // It asks for these only where it finds that it runs in Node.
      external: builtinModules,
    }),
    build({
      ...forWorker,
      entryPoints: [require.resolve("typescript-6")],
      outfile: "dist/playground/js-tsc.cjs",
      format: "cjs",
      external: builtinModules,
    }),
  ];
}
