import { button, element, icon } from "../element.js";

export const ICONS = {
  first: "M5 5h3v14H5ZM19 5v14L9 12Z",
  back: "M15 4l2.5 2.5L12 12l5.5 5.5L15 20l-8-8Z",
  play: "M7 4v16l13-8Z",
  pause: "M6 5h4v14H6ZM14 5h4v14h-4Z",
  forward: "M9 4L6.5 6.5L12 12l-5.5 5.5L9 20l8-8Z",
  last: "M16 5h3v14h-3ZM5 5v14l10-7Z",
} as const;

const SPEEDS = [0.5, 1, 2, 4, 16, 64];

export function keyButton(name: string, key: string, path: string | undefined, act: () => void): HTMLButtonElement {
  return button({ "aria-label": name, title: `${name} (${key})` }, act, path ? icon(path) : name);
}

export function checkbox(name: string, isOn: boolean, change: (isOn: boolean) => void): HTMLElement {
  const box = element("input", { type: "checkbox" });
  box.checked = isOn;
  box.addEventListener("change", () => change(box.checked));
  return element("label", {}, box, name);
}

export function speedMenu(change: (speed: number) => void): HTMLElement {
  const options = SPEEDS.map((speed) => element("option", { value: String(speed) }, `${speed}×`));
  const menu = element("select", { "aria-label": "Speed" }, ...options);
  menu.value = "1";
  menu.addEventListener("change", () => change(Number(menu.value)));
  return menu;
}

/** A key that the focused control has its own use for is left to it. */
export function isForThePage({ key, target, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (altKey || ctrlKey || metaKey) return false;
  if (!(target instanceof Element)) return true;
  if (target.matches("select")) return false;
  if (key === " ") return !target.matches("button, summary, [type=checkbox]");
  return !target.matches(".code, pre") || key.length === 1;
}
