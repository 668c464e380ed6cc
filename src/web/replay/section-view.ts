import { CODES, type ShownStatus, shownStatus, traitsOf } from "../../grader/findings/finding.js";
import type { Finding, LineComment } from "../../grader/report.js";
import type { Section } from "../../reports/page-data.js";
import { button, element } from "../element.js";
import { siteOf } from "./mistakes.js";
import { Player } from "./player.js";
import type { CodeView } from "./source-view.js";

export const STATUSES: Record<ShownStatus, readonly [symbol: string, word: string]> = {
  passed: ["✓", "Passed"],
  failed: ["✕", "Failed"],
  lowered: ["↓", "Passed, and lowered by your instructor"],
  marked: ["✎", "Marked by a person"],
  skipped: ["–", "Skipped"],
  review: ["?", "For review"],
  error: ["!", "Grader error"],
};

export function statusOf(section: Section): ShownStatus | undefined {
  return section.status && shownStatus({ ...section, status: section.status });
}

export function statusBadge(status: ShownStatus): HTMLElement {
  const [symbol, word] = STATUSES[status];
  return element("span", { class: `badge ${status}`, role: "img", "aria-label": word, title: word }, symbol);
}

/** The first mistake that can be shown, or what a person wrote, or else something to watch. */
export function mostTelling(sections: readonly Section[], hasRun: (section: Section) => boolean): Section | undefined {
  const explains = ({ findings: [first] }: Section): boolean => !!first && !traitsOf(first).isNotice;
  return (
    sections.find(({ diff }) => diff) ??
    sections.find(explains) ??
    sections.find(({ summary, status }) => summary && !status) ??
    sections.find(({ comments }) => comments) ??
    sections.find(
      ({ findings, reasons = [] }) => reasons.length > 0 || findings.some(({ code }) => code !== CODES.manual),
    ) ??
    sections.find(hasRun) ??
    sections[0]
  );
}

/**
 * Fills `main` with one test: what was found, and with it the replay or else the code that was blamed. Code that has a
 * place of its own in the page stays there, and follows the replay.
 */
export function showSection(main: HTMLElement, section: Section, code: CodeView): Player | undefined {
  const { title, marks, reasons = [], summary, parts, findings, run, diff, comments = [] } = section;
  const place = code.element.isConnected && !main.contains(code.element) ? undefined : code.element;
  const status = statusOf(section);
  const cards = findings.map((finding) => findingCard(finding, !run?.maze));
  // The board opens at the first finding, and belongs right beside it.
  const [above, beside, below] = run?.maze ? [[], cards[0], cards.slice(1)] : [cards, undefined, []];
  const player = run && new Player(run, status === "lowered" ? [] : findings, code, place, beside);
  for (const [index, finding] of findings.entries()) {
    if (index > 0 && run?.maze && (finding.move || finding.shortestWay))
      cards[index]?.append(button({}, () => player?.showFinding(finding), "Show on the board"));
  }
  // A finding beside a fix is about the code as it was handed in, which the page does not have.
  const blamed = diff ? undefined : siteOf(findings[0]);
  const verdict = status && [STATUSES[status][1], marks].filter(Boolean).join(", ");
  const partRows = (parts ?? []).map((part) =>
    element("li", {}, statusBadge(shownStatus(part)), `${part.id} ${part.score}/${part.maxScore}`),
  );
  const blocks = [
    element(
      "div",
      { class: "outcome" },
      element("h2", {}, title, " ", verdict && element("span", { class: `verdict ${status}` }, verdict)),
      partRows.length > 0 && element("ul", { class: "parts" }, ...partRows),
    ),
    summary && element("p", {}, summary),
    reasons.length > 0 && element("ul", { class: "reasons" }, ...reasons.map((reason) => element("li", {}, reason))),
    ...above,
    diff && diffView(diff),
    ...comments.map(commentCard),
    player?.element,
    ...below,
    !player && (blamed || comments.length > 0) && place,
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
  if (!player) code.show(blamed ?? comments[0], blamed !== undefined);
  return player;
}

export function diffView(diff: readonly string[]): HTMLElement {
  const tags = { "+": "ins", "-": "del" } as const;
  const lines = diff.map((line) => element(tags[line[0] as keyof typeof tags] ?? "span", {}, `${line}\n`));
  return element("pre", { class: "panel diff", tabindex: "0", "aria-label": "What was changed" }, ...lines);
}

function commentCard({ file, line, source, text }: LineComment): HTMLElement {
  const place = element("p", { class: "place" }, `${file}:${line} `, element("code", {}, source.trim()));
  return element("div", { class: "finding notice" }, place, element("p", {}, text));
}

export function findingCard(finding: Finding, withDrawing: boolean): HTMLElement {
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
