import type { PageData, Section } from "../../reports/page-data.js";
import { element, embeddedData } from "../element.js";
import { listenForKeys } from "./keys.js";
import type { Player } from "./player.js";
import { mostTelling, showSection, statusBadge, statusOf } from "./section-view.js";
import { SourceView } from "./source-view.js";

const data = embeddedData<PageData>();
const main = element("main");
const links = data.sections.map((section) => {
  const { id, label, marks } = section;
  const status = statusOf(section);
  return element(
    "a",
    { href: `#${encodeURIComponent(id)}` },
    status && statusBadge(status),
    element("span", { class: "label" }, label),
    marks && element("span", { class: "marks" }, marks),
  );
});
let player: Player | undefined;

document.body.append(
  element(
    "header",
    {},
    element("h1", {}, data.title, " ", element("span", { class: "name" }, data.name)),
    data.total && element("p", { class: "total" }, data.total),
    data.notes.length > 0 && element("ul", { class: "notes" }, ...data.notes.map((note) => element("li", {}, note))),
  ),
  element("div", { class: "report" }, links.length > 1 && element("nav", { "aria-label": "Tests" }, ...links), main),
);
window.addEventListener("hashchange", open);
window.addEventListener("resize", () => player?.fit());
listenForKeys((key) => player?.actionFor(key));
open();
if (data.liveVersion) void followSaves(data.liveVersion);

/** The new page opens at its own first mistake, since the test that was chosen may pass by now. */
async function followSaves(version: number): Promise<void> {
  const answer = await fetch(`after/${version}`).catch(() => undefined);
  if (answer?.ok) return location.replace(location.pathname);
  const words = "This page no longer follows your saves. Start the command again to get a new one.";
  document.querySelector("header")?.append(element("p", { class: "notes", role: "alert" }, words));
}

function open(): void {
  const section = linkedSection() ?? mostTelling(data.sections, ({ run }) => run !== undefined);
  if (!section) return;
  links.forEach((link, index) => {
    link.setAttribute("aria-current", String(data.sections[index] === section));
  });
  player?.close();
  player = showSection(main, section, new SourceView(data.sources, data.comments));
}

function linkedSection(): Section | undefined {
  const hash = location.hash.slice(1);
  return data.sections.find(({ id }) => [id, encodeURIComponent(id), encodeURI(id)].includes(hash));
}
