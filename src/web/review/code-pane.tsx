import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Step } from "../../course/review/action.js";
import { signed } from "../../grader/marks.js";
import { quoted } from "../replay/code-lines.js";
import type { SourceView } from "../replay/source-view.js";
import { Form } from "./form.js";
import type { PanelProps } from "./marking.js";

interface Place {
  readonly file: string;
  readonly line: number;
  readonly source: string;
}

const MOVES: Readonly<Record<string, number>> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -15,
  PageDown: 15,
  Home: -1e6,
  End: 1e6,
};

/** The code that follows the replay, with a chosen line to comment on or to pin an item to. */
export function CodePane({ marking, screen, view }: PanelProps & { view: SourceView }): JSX.Element {
  const [host, box] = [useRef<HTMLDivElement>(null), useRef<HTMLTextAreaElement>(null)];
  const [shown, setShown] = useState<Place>();
  const [isInBox, setIsInBox] = useState(false);
  // Keys can come faster than the page is drawn.
  const chosen = useRef<Place | undefined>(undefined);
  const save = (step: Step): Promise<boolean> => marking.act(() => [step], { typedFor: screen.id, isOwnWork: true });

  useLayoutEffect(() => {
    const { lines } = view;
    const choose = (wanted: number): void => {
      const line = Math.max(1, Math.min(wanted, lines.children.length));
      const { path = "", text = "" } = view.file ?? {};
      chosen.current = { file: path, line, source: quoted(text.split("\n")[line - 1] ?? "") };
      setShown(chosen.current);
      lines.querySelector("[data-chosen]")?.removeAttribute("data-chosen");
      lines.children[line - 1]?.setAttribute("data-chosen", "");
      lines.children[line - 1]?.scrollIntoView({ block: "nearest" });
    };
    const numberOf = (item: Element | null): number => [...lines.children].indexOf(item as Element) + 1;
    const current = (): number =>
      numberOf(lines.querySelector("[data-chosen]") ?? lines.querySelector("[aria-current]")) || 1;
    lines.setAttribute("aria-label", "The code");
    lines.onfocus = (): void => (lines.matches(":focus-visible") ? choose(current()) : undefined);
    lines.onclick = ({ target }): void => {
      const line = target instanceof Element ? numberOf(target.closest("li")) : 0;
      if (line === 0) return;
      choose(line);
      // People start typing at once, and outside the box each letter is a shortcut that can give marks.
      if (getSelection()?.isCollapsed) box.current?.focus({ preventScroll: true });
    };
    lines.onkeydown = (event): void => {
      const { key, ctrlKey, metaKey, altKey } = event;
      const [move, item] = [MOVES[key], /^[1-9]$/.test(key) ? marking.screen?.items[Number(key) - 1] : undefined];
      if (ctrlKey || metaKey || altKey || !(move || item || key === "Enter")) return;
      event.preventDefault();
      event.stopPropagation();
      choose(current() + (move ?? 0));
      if (key === "Enter") box.current?.focus();
      if (item && chosen.current) void save({ do: "pin", item: item.id, ...chosen.current });
    };
    host.current?.replaceChildren(view.element);
    chosen.current = undefined;
    setShown(undefined);
  }, [view]);
  useLayoutEffect(() => view.showComments(screen.report.comments ?? []), [view, screen]);

  const comment = async (note: string): Promise<boolean> => {
    // The digits must go on pinning, as the chosen line suggests.
    if (chosen.current) view.lines.focus({ preventScroll: true });
    if (chosen.current) return save({ do: "comment", ...chosen.current, note });
    return marking.act(() => {
      throw new Error("Click the line that this comment is about.");
    });
  };
  const onEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    box.current?.form?.requestSubmit();
  };
  return (
    <div class="code-pane">
      <div class="host" ref={host} />
      {view.element.hidden && <p class="quiet">No source file was handed in that can be shown.</p>}
      {!screen.isReadOnly && !view.element.hidden && (
        <Form label="Comment on a line" save={({ text }) => comment(text("comment"))}>
          <textarea
            ref={box}
            name="comment"
            rows={2}
            required
            maxLength={5000}
            aria-label="Comment on the chosen line"
            placeholder={
              shown
                ? `${isInBox ? "Comment" : "Press Enter, or click here, to comment"} on ${shown.file}:${shown.line}`
                : "Click a line, or press C, to comment on it"
            }
            onFocus={() => setIsInBox(true)}
            onBlur={() => setIsInBox(false)}
            onKeyDown={onEnter}
          />
          <button type="submit" disabled={!shown}>
            Comment{shown && ` on line ${shown.line}`}
          </button>
          {shown && screen.items.length > 0 && (
            <p class="row whole">
              <span class="quiet">Pin here:</span>
              {screen.items.map(({ id, marks, text }) => (
                <button
                  type="button"
                  class="link"
                  key={id}
                  aria-label={`Pin ${text}`}
                  onClick={() => save({ do: "pin", item: id, ...shown })}
                >
                  {signed(marks)} {text}
                </button>
              ))}
            </p>
          )}
        </Form>
      )}
    </div>
  );
}
