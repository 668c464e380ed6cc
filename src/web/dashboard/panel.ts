import { type Child, element } from "../element.js";

export function panel(id: string, title: string, ...children: Child[]): HTMLElement {
  const heading = element("h2", { id: `${id}-title` }, title);
  return element("section", { id, "aria-labelledby": `${id}-title` }, heading, ...children);
}

/** Its body is made when it is first opened, so that long lists cost nothing until then. */
export function disclosure(summary: Child[], body: () => Child[], isOpen = false): HTMLDetailsElement {
  const details = element("details", {}, element("summary", {}, ...summary));
  const fill = (): void => {
    if (details.children.length === 1) details.append(element("div", {}, ...body()));
  };
  details.addEventListener("toggle", fill);
  details.open = isOpen;
  if (isOpen) fill();
  return details;
}
