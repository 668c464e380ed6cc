import type { JSX } from "preact";
import type { ShownStatus } from "../grader/findings/finding.js";
import type { Section } from "../reports/page-data.js";
import { STATUSES, statusOf } from "./replay/section-view.js";

interface Props {
  readonly sections: readonly Section[];
  readonly chosen?: Section;
  readonly showsMarks?: boolean;
  choose(id: string): void;
}

export function Badge({ status }: { status: ShownStatus }): JSX.Element {
  const [symbol, word] = STATUSES[status];
  return (
    <span class={`badge ${status}`} role="img" aria-label={word}>
      {symbol}
    </span>
  );
}

export function TestButtons({ sections, chosen, showsMarks, choose }: Props): JSX.Element {
  return (
    <nav aria-label="Tests">
      {sections.map((one) => {
        const status = statusOf(one);
        return (
          <button
            type="button"
            key={one.id}
            aria-pressed={one === chosen}
            title={one.marks}
            onClick={() => choose(one.id)}
          >
            {status && <Badge status={status} />}
            {one.diff ? "The fix" : one.label}
            {showsMarks && <span class="marks">{status === "review" ? "REVIEW" : one.marks}</span>}
          </button>
        );
      })}
    </nav>
  );
}
