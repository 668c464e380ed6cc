import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { cached } from "../text/maps.js";
import { printableLine } from "../text/printable.js";
import { packagePath } from "./package-paths.js";

interface Assets {
  readonly script: string;
  readonly style: string;
  readonly hash: string;
}

const DATA_TAG = '<script type="application/json" id="data">';
const assets = new Map<string, Assets>();

/**
 * One offline HTML file: the bundle of `src/web/<page>`, and its data as JSON in the element with the id "data".
 * Its content policy lets only that one script run and nothing be fetched, whatever the data holds. A page that
 * is served may talk to its own server, and one with a worker may run the scripts and WebAssembly that it unpacks.
 */
export function htmlPage(
  page: string,
  title: string,
  data: unknown,
  { isServed = false, hasWorker = false } = {},
): string {
  const { script, style, hash } = cached(assets, page, () => assetsOf(page));
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${hash}'${hasWorker ? " blob: 'wasm-unsafe-eval'; worker-src blob:" : ""}`,
    "style-src 'unsafe-inline'; img-src data:",
    ...(isServed ? ["connect-src 'self'; frame-src 'self'; form-action 'none'; base-uri 'none'"] : []),
  ].join("; ");
  const heading = printableLine(title).replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${heading}</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
${DATA_TAG}${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}

/** What `htmlPage` put into a page. */
export function dataInPage(html: string): unknown {
  const start = html.indexOf(DATA_TAG) + DATA_TAG.length;
  return JSON.parse(html.slice(start, html.indexOf("<", start)));
}

function assetsOf(page: string): Assets {
  const read = (ending: string): string => readFileSync(packagePath("dist", "web", page + ending), "utf8");
  const script = read(".js");
  const hash = createHash("sha256").update(script).digest("base64");
  return { script, style: read(".css"), hash };
}
