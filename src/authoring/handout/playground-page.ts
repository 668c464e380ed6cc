import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import MarkdownIt from "markdown-it";
import { LOCAL_RUBRIC } from "../../disk/rubrics.js";
import type { HandoutContents, Language } from "../../grader/language.js";
import { languageNamed } from "../../grader/language.js";
import { mazeTestsOf, type Rubric } from "../../grader/rubric/rubric.js";
import { hidesOurMaze } from "../../grader/submission/provided.js";
import { whyNoTrials } from "../../grader/trial-mazes.js";
import { packagePath } from "../../io/package-paths.js";
import { htmlPage } from "../../io/page.js";
import { offeredMethods } from "../../maze-api/world.js";
import { worldOf } from "../../maze-api/worlds.js";
import { NOTICES_FILE, WORKER_FILE } from "../../playground/packed.js";
import type { PlaygroundData } from "../../playground/protocol.js";
import type { SourceFile } from "../../sandbox/program.js";

export const PLAYGROUND = "playground.html";

const ALWAYS_PACKED = [WORKER_FILE, NOTICES_FILE, "web-tree-sitter.cjs", "web-tree-sitter.wasm"];

/** `rubric` has no final tests, and `rubricFiles` are the handout's own copy of it, by which the page grades. */
export function playgroundPage(
  rubric: Rubric,
  language: Language,
  { starters, provided }: HandoutContents,
  { task, rubricFiles }: { readonly task: string; readonly rubricFiles: readonly SourceFile[] },
): string {
  const world = hidesOurMaze(rubric) ? undefined : worldOf(rubric.programSettings);
  const taken = rubric.languages.map((name) => languageNamed(name, rubric.catalogue));
  const firstMaze = rubric.mazeParts.some(({ check }) => check.looksAt === "walk")
    ? mazeTestsOf(rubric)[0]?.maze
    : undefined;
  const data: PlaygroundData = {
    title: rubric.title,
    language: language.name,
    endings: taken.flatMap(({ family, extensions }) => (family === language.family ? extensions : [])),
    taskHtml: htmlOf(task),
    starters,
    required: rubric.files,
    provided,
    methods: (world ? offeredMethods(world) : []).map(({ name, parameters, doc }) => ({
      name: language.spelling?.(name) ?? name,
      parameters: parameters.map((parameter) => parameter.name).join(", "),
      doc,
    })),
    rubric: { path: LOCAL_RUBRIC, files: rubricFiles },
    firstMaze,
    canSweep: !!firstMaze && !whyNoTrials(rubric, "students"),
    packed: Object.fromEntries(
      [...ALWAYS_PACKED, ...(language.playgroundFiles ?? [])].map((name) => [name, packed(name)]),
    ),
  };
  return htmlPage("playground", rubric.title, data, { hasWorker: true });
}

/** A file that was also built for the browser lies in the playground's folder. */
function packed(name: string): string {
  const own = packagePath("dist", "playground", name);
  return gzipSync(readFileSync(existsSync(own) ? own : packagePath("dist", name))).toString("base64");
}

/** HTML in the task stays text. An image becomes a link, since the page fetches nothing, and a link opens beside the page. */
function htmlOf(markdown: string): string {
  return new MarkdownIt()
    .disable("image")
    .render(markdown)
    .replaceAll("<a href=", '<a target="_blank" rel="noreferrer" href=');
}
