export type Child = Node | string | false | undefined;

/** Strings become text nodes, so nothing that a student wrote is ever read as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flatMap((child) => child || []));
  return made;
}

/** A small drawing in the colour of the text, from SVG path data in a square of 24. */
export function icon(path: string, className = "icon"): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const drawing = document.createElementNS(namespace, "svg");
  drawing.setAttribute("viewBox", "0 0 24 24");
  drawing.setAttribute("class", className);
  drawing.setAttribute("aria-hidden", "true");
  drawing.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", path);
  return drawing;
}

export function button(
  attributes: Readonly<Record<string, string>>,
  act: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", act);
  return made;
}

/** What `htmlPage` put into this page. */
export function embeddedData<Data>(): Data {
  return JSON.parse(document.getElementById("data")?.textContent ?? "") as Data;
}
