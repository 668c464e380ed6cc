import { traitsOf } from "../../grader/findings/finding.js";
import type { Finding, Status } from "../../grader/report.js";
import type { Section } from "../../reports/html.js";
import type { SourceFile } from "../../sandbox/program.js";
import { element } from "../element.js";
import { Player, siteOf } from "./player.js";
import { SourceView } from "./source-view.js";

const STATUSES: Record<Status, readonly [symbol: string, word: string]> = {
  passed: ["✓", "Passed"],
  failed: ["✕", "Failed"],
  skipped: ["–", "Skipped"],
  review: ["?", "For review"],
  error: ["!", "Grader error"],
};

export function statusBadge(status: Status): HTMLElement {
  const [symbol, word] = STATUSES[status];
  return element("span", { class: `badge ${status}`, role: "img", "aria-label": word, title: word }, symbol);
}

/** Fills `main` with one test: what was found, and under it the replay or else the code that was blamed. */
export function showSection(main: HTMLElement, section: Section, sources: readonly SourceFile[]): Player | undefined {
  const { title, status, marks, summary, parts, findings, run } = section;
  const player = run && new Player(run, findings[0], sources);
  const blamed = siteOf(findings[0]);
  const source = !player && blamed ? new SourceView(sources) : undefined;
  const verdict = status && [STATUSES[status][1], marks].filter(Boolean).join(", ");
  const partRows = (parts ?? []).map(({ id, status: partStatus, score, maxScore }) =>
    element("li", {}, statusBadge(partStatus), `${id} ${score}/${maxScore}`),
  );
  const cards = findings.map((finding) => findingCard(finding, !run?.maze));
  const blocks = [
    element("h2", {}, title, " ", verdict && element("span", { class: `verdict ${status}` }, verdict)),
    summary && element("p", {}, summary),
    partRows.length > 0 && element("ul", { class: "parts" }, ...partRows),
    // The board shows the first finding, and belongs right under it.
    ...cards.slice(0, run?.maze ? 1 : undefined),
    player?.element,
    ...(run?.maze ? cards.slice(1) : []),
    source?.element,
    run?.maze &&
      element(
        "details",
        {},
        element("summary", {}, `The maze as a file, ${run.maze.name}`),
        element("pre", { tabindex: "0" }, run.maze.text),
      ),
    player &&
      element("p", { class: "keys" }, "Keys: Space plays, ← and → step, Home and End jump, M finds the mistake."),
  ];
  main.replaceChildren(...blocks.flatMap((block) => block || []));
  player?.show();
  source?.show(blamed, true);
  return player;
}

function findingCard(finding: Finding, withDrawing: boolean): HTMLElement {
  const { message, drawing, file, line, source, callers = [], hint } = finding;
  const [headline = "", ...rest] = message.split("\n");
  const place = `${file}${line === undefined ? "" : `:${line}`}`;
  const calledFrom = callers.map((caller) => `, called from ${caller.file}:${caller.line}`).join("");
  return element(
    "div",
    { class: traitsOf(finding).isNotice ? "finding notice" : "finding" },
    element("p", {}, element("strong", {}, headline), rest.length > 0 && `\n${rest.join("\n")}`),
    withDrawing && drawing && element("pre", { tabindex: "0" }, drawing.join("\n")),
    file && element("p", { class: "place" }, place + calledFrom, " ", source && element("code", {}, source.trim())),
    hint && element("p", {}, element("strong", {}, "Hint: "), hint),
  );
}
