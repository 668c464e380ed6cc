const CONTROLS = "a, button, input, select, summary, [tabindex]";

/**
 * Hands keys to the page. A control that was reached by keyboard keeps those that it has a use for. One that was
 * clicked has the focus only by the way, and keeps none of the page's.
 */
export function listenForKeys(actionFor: (key: string) => (() => void) | undefined): void {
  let clicked: Element | null | undefined;
  document.addEventListener("pointerdown", ({ target }) => {
    clicked = target instanceof Element ? (target.closest("label")?.control ?? target.closest(CONTROLS)) : undefined;
  });
  document.addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    if (key === "Tab") clicked = undefined;
    const action = actionFor(key);
    if (!action || altKey || ctrlKey || metaKey || !(target instanceof HTMLElement)) return;
    // Some browsers press a focused button when Space comes up again, whatever was done as it went down.
    if (target === clicked) target.blur();
    else if (hasUseFor(target, key)) return;
    event.preventDefault();
    action();
  });
}

function hasUseFor(control: Element, key: string): boolean {
  if (key === " ") return control.matches("button, select, summary, [type=checkbox]");
  return key.length > 1 && control.matches("select, .code, pre");
}
