import type { DashboardData } from "../../course/export/dashboard.js";
import type { Side } from "../../course/similarity/similar-pairs.js";
import { element } from "../element.js";
import { disclosure, panel } from "./panel.js";
import type { StudentLinks } from "./student-links.js";

const CAUTION =
  "These are leads for a person, not proof, and they change no mark. When the task prescribes the steps, honest work " +
  "looks alike, and every class has a closest pair. The figure is the share of their uncommon code that two students " +
  "have in common, whatever the names, comments and layout. Starter code and code common to the class are left out.";

export function similarityPanel({ pairs }: DashboardData, links: StudentLinks): HTMLElement {
  const rows = (pairs ?? []).map(({ percent, sides }) =>
    disclosure(
      [element("span", { class: "count" }, `${percent}%`), ` ${sides.map(({ id }) => links.label(id)).join(" and ")}`],
      () => [element("div", { class: "sides" }, ...sides.map((side) => sideView(side, links)))],
    ),
  );
  const text = !pairs ? "The comparison was switched off." : rows.length === 0 ? "No pair stands out." : CAUTION;
  return panel("similarity", "Similar work", element("p", { class: "quiet prose" }, text), ...rows);
}

function sideView({ id, files }: Side, links: StudentLinks): HTMLElement {
  const listings = files.flatMap(({ path, text, sharedLines }) => {
    const shared = new Set(sharedLines);
    const lines = text
      .split("\n")
      .map((line, index) => element(shared.has(index + 1) ? "mark" : "span", {}, `${line}\n`));
    return [
      element("p", { class: "quiet" }, `${path}, with the shared lines marked`),
      element("pre", { class: "listing", tabindex: "0" }, ...lines),
    ];
  });
  return element("div", {}, element("h3", {}, links.link(id, links.label(id))), ...listings);
}
