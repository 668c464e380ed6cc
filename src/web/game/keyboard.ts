import type { Key } from "../../games/apples/keys.js";
import type { Screen } from "../../games/apples/screen.js";

const NAMED = /^(?:Arrow(Up|Down|Left|Right)|(Enter|Escape|Backspace|Delete|Home|End|PageUp|PageDown))$/;

/** The session's key for an event, or nothing where the event is the browser's: a shortcut, typing, or a focused button. */
export function keyOf(event: KeyboardEvent, screen: Screen): Key | undefined {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || screen.kind === "ended") return undefined;
  if (screen.kind === "name" && key !== "Escape") return undefined;
  if (target instanceof HTMLButtonElement && (key === "Enter" || key === " ")) return undefined;
  const named = NAMED.exec(key);
  if (named) return (named[1] ?? named[2])?.toLowerCase();
  return [...key].length === 1 ? key : undefined;
}
