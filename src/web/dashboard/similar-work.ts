import type { DashboardData } from "../../course/export/dashboard.js";
import type { Block, Side, SimilarPair } from "../../course/similarity/similar-pairs.js";
import { allOf } from "../../text/words.js";
import { button, element } from "../element.js";
import { disclosure, panel } from "./panel.js";
import type { StudentLinks } from "./student-links.js";

const CAUTION =
  "These are leads for a person, not proof, and they change no mark. When the task prescribes the steps, honest work " +
  "looks alike, and every class has a closest pair. The figure is the share of their uncommon code that two students " +
  "have in common, whatever the names, comments and layout. Starter code and code common to the class are left out, " +
  "but identical files are always listed.";

export function similarityPanel({ pairs }: DashboardData, links: StudentLinks): HTMLElement {
  const rows = (pairs ?? []).map((pair) => {
    const { percent, sides, identical } = pair;
    const others = identical?.others.length ? [`${identical.others.length} more`] : [];
    const who = allOf([...sides.map(({ id }) => links.label(id)), ...others]);
    const figure = element("span", { class: "count" }, identical ? "identical" : `${percent}%`);
    return disclosure([figure, ` ${who}${identical ? `: ${allOf(identical.files)}` : ""}`], () =>
      pairView(pair, links),
    );
  });
  const text = !pairs ? "The comparison was switched off." : rows.length === 0 ? "No pair stands out." : CAUTION;
  return panel("similarity", "Similar work", element("p", { class: "quiet prose" }, text), ...rows);
}

function pairView({ sides, identical }: SimilarPair, links: StudentLinks): HTMLElement[] {
  const listings = sides.map(() => new Map<string, HTMLElement>());
  const line = (side: number, path: string, number: number): HTMLElement | undefined => {
    const found = listings[side]?.get(path)?.children[number - 1];
    return found instanceof HTMLElement ? found : undefined;
  };
  /** Brings a block and its partner level with each other. */
  const align = (side: number, path: string, { firstLine, lastLine, partner }: Block): void => {
    for (const old of view.querySelectorAll("[aria-current]")) old.removeAttribute("aria-current");
    for (const [at, file, first] of [
      [side, path, firstLine],
      [1 - side, partner.path, partner.line],
    ] as const) {
      for (let offset = 0; offset <= lastLine - firstLine; offset++) {
        const own = line(at, file, first + offset);
        if (own?.matches("mark")) own.setAttribute("aria-current", "true");
      }
      const start = line(at, file, first);
      start?.parentElement?.scrollTo(0, start.offsetTop - start.offsetHeight);
    }
  };
  const columns = sides.map(({ id, files }, side) => {
    const shown = files.flatMap((file) => {
      const { path, blocks } = file;
      const listing = listingOf(file, (block) => align(side, path, block));
      listings[side]?.set(path, listing);
      const jumps = blocks.map((block) => {
        const { firstLine, lastLine, partner } = block;
        const follow = (): void => {
          align(side, path, block);
          listings[1 - side]?.get(partner.path)?.scrollIntoView({ block: "nearest" });
        };
        return button(
          { class: "chip", title: `Matches ${partner.path} from line ${partner.line}` },
          follow,
          `${firstLine}–${lastLine}`,
        );
      });
      return [element("p", { class: "quiet blocks" }, `${path}, shared lines:`, ...jumps), listing];
    });
    return element("div", {}, element("h3", {}, links.link(id, links.label(id))), ...shown);
  });
  const view = element("div", { class: "sides" }, ...columns);
  const [first] = sides[0]?.files ?? [];
  // A line has no place until the pair is in the page.
  queueMicrotask(() => first?.blocks[0] && align(0, first.path, first.blocks[0]));
  const others = (identical?.others ?? []).map((id) => ({ id }));
  return others.length > 0 ? [element("p", {}, "The same again: ", links.list(others)), view] : [view];
}

function listingOf({ text, blocks }: Side["files"][number], choose: (block: Block) => void): HTMLElement {
  const lines = text.split("\n").map((line, index) => {
    const block = blocks.find(({ firstLine, lastLine }) => index + 1 >= firstLine && index + 1 <= lastLine);
    const shown = element(block ? "mark" : "span", {}, `${line}\n`);
    if (block) shown.addEventListener("click", () => choose(block));
    return shown;
  });
  return element("pre", { class: "listing", tabindex: "0" }, ...lines);
}
