import { isLowered, traitsOf } from "../../grader/findings/finding.js";
import type { Finding, Status } from "../../grader/report.js";
import type { ColouredFile } from "../../reports/colour-code.js";
import type { Section } from "../../reports/html.js";
import { button, element } from "../element.js";
import { siteOf } from "./mistakes.js";
import { Player } from "./player.js";
import { SourceView } from "./source-view.js";

type Shown = Status | "lowered";

const STATUSES: Record<Shown, readonly [symbol: string, word: string]> = {
  passed: ["✓", "Passed"],
  failed: ["✕", "Failed"],
  lowered: ["↓", "Passed, and lowered by your instructor"],
  skipped: ["–", "Skipped"],
  review: ["?", "For review"],
  error: ["!", "Grader error"],
};

export function statusOf(section: Section): Shown | undefined {
  return isLowered(section) ? "lowered" : section.status;
}

export function statusBadge(status: Shown): HTMLElement {
  const [symbol, word] = STATUSES[status];
  return element("span", { class: `badge ${status}`, role: "img", "aria-label": word, title: word }, symbol);
}

/** Fills `main` with one test: what was found, and with it the replay or else the code that was blamed. */
export function showSection(main: HTMLElement, section: Section, sources: readonly ColouredFile[]): Player | undefined {
  const { title, marks, summary, parts, findings, run } = section;
  const status = statusOf(section);
  const cards = findings.map((finding) => findingCard(finding, !run?.maze));
  // The board opens at the first finding, and belongs right beside it.
  const [above, beside, below] = run?.maze ? [[], cards[0], cards.slice(1)] : [cards, undefined, []];
  const player = run && new Player(run, status === "lowered" ? [] : findings, sources, beside);
  for (const [index, finding] of findings.entries()) {
    if (index > 0 && run?.maze && (finding.move || finding.shortestWay))
      cards[index]?.append(button({}, () => player?.showFinding(finding), "Show on the board"));
  }
  const blamed = siteOf(findings[0]);
  const source = !player && blamed ? new SourceView(sources) : undefined;
  const verdict = status && [STATUSES[status][1], marks].filter(Boolean).join(", ");
  const partRows = (parts ?? []).map(({ id, status: partStatus, score, maxScore }) =>
    element("li", {}, statusBadge(partStatus), `${id} ${score}/${maxScore}`),
  );
  const blocks = [
    element(
      "div",
      { class: "outcome" },
      element("h2", {}, title, " ", verdict && element("span", { class: `verdict ${status}` }, verdict)),
      partRows.length > 0 && element("ul", { class: "parts" }, ...partRows),
    ),
    summary && element("p", {}, summary),
    ...above,
    player?.element,
    ...below,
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
  player?.fit();
  player?.show();
  source?.show(blamed, true);
  return player;
}

function findingCard(finding: Finding, withDrawing: boolean): HTMLElement {
  const { message, drawing, file, line, source, callers = [], hint } = finding;
  const [headline = "", ...rest] = message.split("\n");
  const place = `${file}${line === undefined ? "" : `:${line}`}`;
  const calledFrom = callers.map((caller) => `\ncalled from ${caller.file}:${caller.line}`).join("");
  return element(
    "div",
    { class: traitsOf(finding).isNotice ? "finding notice" : "finding" },
    element("p", {}, element("strong", {}, headline), rest.length > 0 && `\n${rest.join("\n")}`),
    withDrawing && drawing && element("pre", { tabindex: "0" }, drawing.join("\n")),
    file && element("p", { class: "place" }, place, " ", source && element("code", {}, source.trim()), calledFrom),
    hint && element("p", {}, element("strong", {}, "Hint: "), hint),
  );
}
