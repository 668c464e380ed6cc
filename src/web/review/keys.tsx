import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { StudentScreen } from "../../course/review/student-screen.js";
import { toggling } from "./items.js";
import type { Marking } from "./marking.js";
import { fullMarks } from "./marks-panel.js";

/** What the keys need of the page. */
export interface Controls {
  readonly marking: Marking;
  turnTest(by: 1 | -1): void;
  showKeys(): void;
}

type Shortcut = readonly [keys: readonly string[], does: string, act: (controls: Controls, key: string) => unknown];

export function goToNextOpen(marking: Marking): Promise<boolean> {
  const pick = ({ place }: StudentScreen): string | undefined => place.nextOpen;
  return marking.go(pick, "Nobody else is waiting to be marked.");
}

/** Gives a key's action, which focuses the first of these that is on the page. */
function focusOn(...selectors: string[]): (controls: Controls) => void {
  const focus = (): void =>
    selectors
      .map((one) => document.querySelector<HTMLElement>(one))
      .find(Boolean)
      ?.focus();
  return ({ marking }: Controls): void => void marking.afterwards(focus);
}

const SHORTCUTS: readonly Shortcut[] = [
  [["n"], "the next student who is waiting", ({ marking }) => goToNextOpen(marking)],
  [["j"], "the next student", ({ marking }) => marking.go(({ place }) => place.next, "This is the last student.")],
  [
    ["k"],
    "the student before",
    ({ marking }) => marking.go(({ place }) => place.previous, "This is the first student."),
  ],
  [
    [..."123456789"],
    "tick an item, or in the code pin it to the line",
    ({ marking }, key) => marking.act(toggling((items) => items[Number(key) - 1])),
  ],
  [["f"], "full marks for a manual test", ({ marking }) => marking.act(fullMarks)],
  [["g"], "give marks", focusOn(".open [name=marks]", "[name=marks]")],
  [["i"], "a new item", focusOn(".open [name=worth]", "[name=worth]")],
  [["c"], "go to the code: ↑ and ↓ choose a line, and Enter comments on it", focusOn(".code")],
  [["r"], "a remark", focusOn("[name=remark]")],
  [
    ["e"],
    "try a fix",
    ({ marking }) => marking.afterwards(() => document.querySelector<HTMLElement>(".try-fix")?.click()),
  ],
  [
    ["t"],
    "the next test's replay, or with Shift the one before",
    ({ turnTest }, key) => turnTest(key === "T" ? -1 : 1),
  ],
  [
    ["a"],
    "decide for all who were looked at, or for this student again",
    ({ marking }) => marking.screen?.cluster && marking.setScope(marking.scope === "together" ? "group" : "together"),
  ],
  [["u"], "undo your last decision", ({ marking }) => marking.undo()],
  [["o"], "the overview", () => document.querySelector<HTMLElement>("a.overview")?.click()],
  [["?"], "these keys", ({ showKeys }) => showKeys()],
];

export function isTyping(): boolean {
  return !!document.querySelector("dialog[open], :is(input[type=text], textarea, select):focus");
}

export function handleKey(event: KeyboardEvent, controls: Controls): void {
  const { key, ctrlKey, metaKey, altKey, repeat } = event;
  if (key === "Escape" && !isTyping()) controls.marking.dismissError();
  if (key === "Escape" && !document.querySelector("dialog[open]"))
    document.querySelector<HTMLElement>(":focus")?.blur();
  const shortcut = SHORTCUTS.find(([keys]) => keys.includes(key.toLowerCase()));
  // A key that is held down would undo or tick again and again.
  if (!shortcut || isTyping() || ctrlKey || metaKey || altKey || repeat) return;
  event.preventDefault();
  // Nothing is decided for a student who is not on the screen yet.
  if (controls.marking.isLeaving && /^[\dfa]$/i.test(key)) return;
  shortcut[2](controls, key);
}

export function KeysDialog({ close }: { close(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const rows = [
    ...SHORTCUTS.map(([keys, does]) => [
      keys.length > 1 ? `${keys[0]} to ${keys.at(-1)}` : keys.join("").toUpperCase(),
      does,
    ]),
    ["Space ← → M", "play the replay, step through it, and find the mistake"],
    ["Tab", "every other control"],
    ["Esc", "leave a field or the code, or put a message away"],
  ];
  return (
    <dialog ref={dialog} aria-label="Keys" onClose={close}>
      <h2>Keys</h2>
      <table>
        {rows.map(([keys, does]) => (
          <tr key={keys}>
            <td>
              <kbd>{keys}</kbd>
            </td>
            <td>{does}</td>
          </tr>
        ))}
      </table>
      <button type="button" onClick={close}>
        Close
      </button>
    </dialog>
  );
}
