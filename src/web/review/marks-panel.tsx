import type { JSX } from "preact";
import type { Step } from "../../course/review/action.js";
import type { ShownTest, StudentScreen } from "../../course/review/student-screen.js";
import { openParts } from "../../grader/marks.js";
import type { TestResult } from "../../grader/report.js";
import { counted } from "../../text/words.js";
import { Decisions } from "./decisions.js";
import { Form, MarksField, TextField } from "./form.js";
import { Items } from "./items.js";
import type { PanelProps } from "./marking.js";
import { ScopeChoice } from "./scope.js";
import { TotalAndFiles } from "./total-and-files.js";

function resultOf({ report }: StudentScreen, id: string): TestResult | undefined {
  return report.tests.find((test) => test.id === id);
}

/** Full marks for the first manual test that has none. */
export function fullMarks(screen: StudentScreen): Step[] {
  const test = screen.tests.find(({ id, manual, isHeld }) => manual && !isHeld && !resultOf(screen, id)?.marked);
  return test ? [{ do: "marks", test: test.id, marks: test.points, ifOpen: true }] : [];
}

/** `shown` is the test whose replay is open. */
export function MarksPanel({ shown, tryFix, ...props }: PanelProps & { shown?: string; tryFix(): void }): JSX.Element {
  const { screen } = props;
  const automatic = screen.tests.find(({ id, manual }) => id === shown && !manual);
  const pressing = screen.decisions.filter(({ held, isStale }) => held || isStale);
  return (
    <>
      <ScopeChoice {...props} />
      <Decisions {...props} title="Needs another look" decisions={pressing} />
      {screen.tests.map((test) => test.manual && <ManualTest key={test.id} {...props} test={test} />)}
      <OpenQuestions {...props} />
      {automatic && <AutomaticTest key={automatic.id} {...props} test={automatic} />}
      <TotalAndFiles {...props} tryFix={tryFix} />
      <Decisions {...props} title="Decisions" decisions={screen.decisions.filter((one) => !pressing.includes(one))} />
    </>
  );
}

function ManualTest({ marking, screen, test }: PanelProps & { test: ShownTest }): JSX.Element {
  const { id, title, manual, points, given, isHeld } = test;
  const { marked, score } = resultOf(screen, id) ?? {};
  const hasItems = screen.items.some((item) => item.test === id && item.isTicked);
  const give = (marks: number, ifOpen?: boolean): Promise<boolean> =>
    marking.act(() => [{ do: "marks", test: id, marks, ifOpen }], { typedFor: screen.id });
  return (
    <section aria-label={id} class={marked ? "" : "open"}>
      <h2>
        {title} <span class="figure">{marked ? `${score}/${points}` : isHeld ? "Held" : "Not marked"}</span>
      </h2>
      {manual !== title && <p class="quiet">{manual}</p>}
      <Items marking={marking} screen={screen} test={id} />
      <Form key={given} label={`Marks for ${id}`} save={({ number }) => give(number("marks"))}>
        <MarksField name="marks" label={`Marks for ${id}`} value={given} hint={hasItems ? String(points) : ""} />
        <span class="quiet grow">{hasItems ? "before the items" : `of ${points}`}</span>
        <button type="submit">Give</button>
        {!marked && !isHeld && (
          <button type="button" onClick={() => give(points, true)}>
            Full marks <kbd>F</kbd>
          </button>
        )}
      </Form>
    </section>
  );
}

/** One limit of the grader's usually holds every test, and they get one answer. */
function OpenQuestions({ marking, screen }: PanelProps): JSX.Element | null {
  const open = screen.report.tests
    .filter(({ status, manual }) => status === "review" && !manual)
    .flatMap((test) => openParts(test).map((part) => ({ test: test.id, ...part })));
  if (open.length === 0) return null;
  const give = (share: number) => (): Promise<boolean> =>
    marking.act(
      () =>
        open.map(({ test, part, outOf }) => ({
          do: "marks",
          test,
          part: part || undefined,
          marks: share * outOf,
          ifOpen: true,
        })),
      {
        typedFor: screen.id,
      },
    );
  return (
    <section aria-label="Open questions" class="open">
      <h2>{counted(open.length, "open question")}</h2>
      <p class="quiet">{open.map(({ test, part }) => (part ? `${part} in ${test}` : test)).join(", ")}</p>
      <p class="row">
        <button type="button" onClick={give(1)}>
          Give all their marks
        </button>
        <button type="button" onClick={give(0)}>
          Give none
        </button>
      </p>
    </section>
  );
}

function AutomaticTest({
  marking,
  screen,
  test: { id, points, parts },
}: PanelProps & { test: ShownTest }): JSX.Element {
  const result = resultOf(screen, id);
  const firstOpen = result?.parts?.find(({ status }) => status === "review")?.id;
  const give = (marks: number, part: string, note: string): Promise<boolean> =>
    marking.act(() => [{ do: "marks", test: id, part: part || undefined, marks, note }], { typedFor: screen.id });
  return (
    <section aria-label={`Regrade ${id}`}>
      <h2>
        Regrade {id}
        <span class="figure">
          {result?.score ?? "-"}/{points}
        </span>
      </h2>
      <Form label={`Marks for ${id}`} save={({ number, text }) => give(number("marks"), text("part"), text("note"))}>
        {parts.length > 0 && (
          <select name="part" aria-label="Part" class="whole" key={firstOpen}>
            <option value="">The whole test, of {points}</option>
            {parts.map((part) => (
              <option key={part.id} value={part.id} selected={part.id === firstOpen || undefined}>
                {part.id}, of {part.points}
              </option>
            ))}
          </select>
        )}
        <MarksField name="marks" label={`Marks for ${id}`} />
        <TextField name="note" label={`Reason for the marks of ${id}`} hint="Reason, for the student" />
        <button type="submit">Give</button>
      </Form>
    </section>
  );
}
