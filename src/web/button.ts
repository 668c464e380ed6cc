import { type Child, element } from "./element.js";

export function button(
  attributes: Readonly<Record<string, string>>,
  act: () => void,
  ...children: Child[]
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", act);
  return made;
}
