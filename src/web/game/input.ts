import type { Key } from "../../games/apples/keys.js";
import type { Screen } from "../../games/apples/screen.js";
import type { Direction } from "../../maze-api/position.js";

const NAMED = /^(?:Arrow(Up|Down|Left|Right)|(Enter|Escape|Backspace|Delete|Home|End|PageUp|PageDown))$/;

/** The session's key for an event, or nothing where the event is the browser's: a shortcut, typing, or a focused button. */
export function keyOf(event: KeyboardEvent, screen: Screen): Key | undefined {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return undefined;
  if ((screen.kind === "name" || screen.kind === "ended") && key !== "Escape") return undefined;
  if (target instanceof HTMLButtonElement && (key === "Enter" || key === " ")) return undefined;
  const named = NAMED.exec(key);
  if (named) return (named[1] ?? named[2])?.toLowerCase();
  return [...key].length === 1 ? key : undefined;
}

interface Listener {
  swipe(direction: Direction): void;
  tap(event: PointerEvent): void;
}

const SWIPE_PX = 24;
const REPEAT_AFTER_MS = 320;
const REPEAT_EVERY_MS = 140;

/** One swipe is one move however long it is, since a push too many may lose the level. */
export function listenForGestures(surface: HTMLElement, listener: Listener): void {
  let start: PointerEvent | undefined;
  surface.addEventListener("pointerdown", (event) => {
    start = event.isPrimary && event.button === 0 ? event : undefined;
  });
  surface.addEventListener("pointermove", (event) => {
    if (event.pointerId !== start?.pointerId || event.buttons === 0) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(across, down) < SWIPE_PX) return;
    start = undefined;
    if (Math.abs(across) > Math.abs(down)) listener.swipe(across > 0 ? "right" : "left");
    else listener.swipe(down > 0 ? "down" : "up");
  });
  surface.addEventListener("pointerup", (event) => {
    if (start) listener.tap(event);
    start = undefined;
  });
}

/** Makes a button act at the touch, and again while it is held, as a key does, for as long as `act` gives true. */
export function repeatWhileHeld(button: HTMLButtonElement, act: () => boolean): void {
  let timer = 0;
  const repeat = (afterMs: number): void => {
    if (act()) timer = window.setTimeout(() => repeat(REPEAT_EVERY_MS), afterMs);
  };
  button.addEventListener("pointerdown", () => {
    clearTimeout(timer);
    repeat(REPEAT_AFTER_MS);
  });
  for (const type of ["pointerup", "pointercancel", "blur"]) window.addEventListener(type, () => clearTimeout(timer));
  button.addEventListener("pointerleave", () => clearTimeout(timer));
  // A click from the keyboard has no pointer.
  button.addEventListener("click", (event) => event.detail === 0 && act());
}
