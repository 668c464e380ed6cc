import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Step } from "../../course/review/action.js";
import type { ShownItem, StudentScreen } from "../../course/review/student-screen.js";
import { signed } from "../../grader/marks.js";
import { allOf, counted } from "../../text/words.js";
import { Form, MarksField, TextField } from "./form.js";
import type { Marking, PanelProps } from "./marking.js";

/** Ticks or unticks. It goes by the screen as it is when its turn comes. */
export function toggling(
  find: (items: readonly ShownItem[]) => ShownItem | undefined,
): (screen: StudentScreen) => Step[] {
  return ({ items }: StudentScreen): Step[] => {
    const item = find(items);
    return item ? [{ do: "tick", item: item.id, isOn: !item.isTicked }] : [];
  };
}

/** The reusable items of one manual test, or else of the total. */
export function Items({ marking, screen, test }: PanelProps & { test?: string }): JSX.Element {
  const [edited, setEdited] = useState<string>();
  const add = async (text: string, marks: number): Promise<boolean> => {
    const isMade = marking.act(() => [{ do: "item", text, marks, test }]);
    const before = new Set(screen.items.map(({ id }) => id));
    const made = (items: readonly ShownItem[]): ShownItem | undefined =>
      items.find((one) => !before.has(one.id) && one.test === test && one.text === text.replace(/\s+/g, " "));
    // Both are queued at once, so that no key that follows can come between them.
    const isTicked = marking.act(toggling(made), { typedFor: screen.id });
    return (await Promise.all([isMade, isTicked]))[0];
  };
  const row = (item: ShownItem, index: number): JSX.Element => (
    <li key={item.id}>
      <label>
        <input
          type="checkbox"
          checked={item.isTicked}
          onChange={() =>
            marking.act(
              toggling((items) => items.find(({ id }) => id === item.id)),
              { typedFor: screen.id },
            )
          }
        />
        {index < 9 && <kbd>{index + 1}</kbd>}
        <b>{item.versions ? "?" : signed(item.marks)}</b> {item.text}
      </label>
      <button
        type="button"
        class="link"
        aria-label={`Edit the item ${item.text}`}
        onClick={() => setEdited(edited === item.id ? undefined : item.id)}
      >
        Edit
      </button>
      {item.versions && (
        <p class="warning">
          Markers disagree: {allOf(item.versions.map(({ marks, text, by }) => `${signed(marks)} ${text} (${by})`))}.
          Edit it to settle that.
        </p>
      )}
      {edited === item.id && <ItemEditor marking={marking} item={item} close={() => setEdited(undefined)} />}
    </li>
  );
  return (
    <>
      <ul class="items">{screen.items.map((item, index) => item.test === test && row(item, index))}</ul>
      <Form
        label={`New item for ${test ?? "the total"}`}
        save={({ text, number }) => add(text("item"), number("worth"))}
      >
        <MarksField name="worth" label="Worth of the new item" hint="-2" isSigned />
        <TextField name="item" label="New item" hint="New item, to use again" isRequired />
        <button type="submit">Add</button>
      </Form>
    </>
  );
}

function ItemEditor({ marking, item, close }: { marking: Marking; item: ShownItem; close(): void }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.querySelector("input")?.focus(), []);
  const save = async (step: Step): Promise<boolean> => {
    const isSaved = await marking.act(() => [step]);
    if (isSaved) close();
    return isSaved;
  };
  return (
    <div class="editor" ref={box}>
      <Form
        label={`The item ${item.text}`}
        save={({ text, number }) => save({ do: "item", item: item.id, text: text("words"), marks: number("worth") })}
      >
        <MarksField name="worth" label="Worth" value={signed(item.marks)} isSigned />
        <TextField name="words" label="Words" value={item.text} isRequired />
        <button type="submit">Change</button>
      </Form>
      {item.holders > 0 ? (
        <p class="quiet">This changes it for {counted(item.holders, "student")}.</p>
      ) : (
        <button type="button" class="link" onClick={() => save({ do: "remove-item", item: item.id })}>
          Nobody has it. Remove it
        </button>
      )}
    </div>
  );
}
