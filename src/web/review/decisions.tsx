import type { JSX } from "preact";
import type { ShownDecision } from "../../course/review/student-screen.js";
import { capitalised } from "../../text/words.js";
import type { PanelProps } from "./marking.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Decisions({
  marking,
  screen,
  title,
  decisions,
}: PanelProps & { title: string; decisions: readonly ShownDecision[] }): JSX.Element | null {
  if (decisions.length === 0) return null;
  const take = (what: "keep" | "remove", key: string) => (): Promise<boolean> =>
    marking.act(() => [{ do: what, key }], { typedFor: screen.id, isOwnWork: true });
  return (
    <section aria-label={title} class={decisions.some(({ held, isStale }) => held || isStale) ? "open" : ""}>
      <h2>{title}</h2>
      <ul class="decisions">
        {decisions.map(({ key, text, by, at, held, isStale, canKeep }) => (
          <li key={key}>
            <p>{text}</p>
            {held && <p class="warning">Not counted: {held}.</p>}
            {isStale && !held && <p class="warning">The work has changed since. This still counts.</p>}
            <p class="row quiet">
              <span class="grow">{at ? `${by}, ${WHEN.format(new Date(at))}` : by}</span>
              {(canKeep ? (["keep", "remove"] as const) : (["remove"] as const)).map((what) => (
                <button
                  type="button"
                  class="link"
                  key={what}
                  aria-label={`${capitalised(what)}: ${text}`}
                  onClick={take(what, key)}
                >
                  {capitalised(what)}
                </button>
              ))}
            </p>
          </li>
        ))}
      </ul>
    </section>
  );
}
