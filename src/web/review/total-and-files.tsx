import type { JSX } from "preact";
import type { Step } from "../../course/review/action.js";
import { Form, MarksField, TextField } from "./form.js";
import { Items } from "./items.js";
import type { PanelProps } from "./marking.js";

/** The decisions that are about no one test. */
export function TotalAndFiles({ marking, screen, tryFix }: PanelProps & { tryFix(): void }): JSX.Element {
  const { required = [], originals = [], unshown = [] } = marking.work ?? {};
  const save = (step: Step, isOwnWork = false): Promise<boolean> =>
    marking.act(() => [step], { typedFor: screen.id, isOwnWork });
  return (
    <>
      <section aria-label="The files">
        <h2>The files</h2>
        {screen.concerns.flatMap(({ kind, title, lines }) =>
          lines.map(({ detail }) => (
            <p class={kind === "note" ? "quiet" : "warning"} key={detail} title={title}>
              {["misnamed", "candidates", "note"].includes(kind) ? detail : [title, detail].filter(Boolean).join(": ")}
            </p>
          )),
        )}
        {unshown.length > 0 && <p class="quiet">Also handed in, and not shown: {unshown.slice(0, 10).join(", ")}</p>}
        {required.map(
          ({ name, path, pickable }) =>
            pickable.some((other) => other !== path) && (
              <Form
                key={name + path}
                label={`The file for ${name}`}
                save={({ text }) =>
                  save({ do: "file", required: name, path: pickable[Number(text("path"))] ?? "" }, true)
                }
              >
                <select name="path" class="grow" aria-label={`The file that counts as ${name}`}>
                  {pickable.map((one, index) => (
                    <option key={one} value={index} selected={one === path || undefined}>
                      {one}
                    </option>
                  ))}
                </select>
                <button type="submit">Count as {name}</button>
              </Form>
            ),
        )}
        <p class="row">
          {screen.canWaive && (
            <button type="button" onClick={() => save({ do: "waiver" })}>
              Waive the wrong name
            </button>
          )}
          <button type="button" class="try-fix" onClick={tryFix} disabled={originals.length === 0}>
            Try a fix <kbd>E</kbd>
          </button>
        </p>
      </section>
      <section aria-label="The total">
        <h2>The total</h2>
        <Items marking={marking} screen={screen} />
        <Form
          label="Change the total"
          save={({ number, text }) => save({ do: "change", marks: number("change"), note: text("note") })}
        >
          <MarksField name="change" label="Change to the total" hint="-20" isSigned />
          <TextField name="note" label="Reason for the change" isRequired />
          <button type="submit">Change</button>
        </Form>
        <Form label="Extension" save={({ text }) => save({ do: "extension", until: text("until") })}>
          <TextField name="until" label="Extension" hint="Extension: 2 days, or a date" isRequired />
          <button type="submit">Extend</button>
        </Form>
        <Form label="Remark" save={({ text }) => save({ do: "note", note: text("remark") })}>
          <TextField name="remark" label="Remark" hint="A remark to the student" isRequired />
          <button type="submit">Write</button>
        </Form>
      </section>
    </>
  );
}
