import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { StudentScreen } from "../../course/review/student-screen.js";
import type { WorkScreen } from "../../course/review/work-screen.js";
import type { ShownStatus } from "../../grader/findings/finding.js";
import type { Section } from "../../reports/html.js";
import type { Player } from "../replay/player.js";
import { STATUSES, showSection, statusOf } from "../replay/section-view.js";
import type { SourceView } from "../replay/source-view.js";

interface Props {
  readonly screen: StudentScreen;
  readonly work: WorkScreen;
  readonly section?: Section;
  readonly view: SourceView;
  readonly player: { current: Player | undefined };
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

export function ReplayPane({ screen, work, section, view, player, choose }: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  // A tick changes the screen, and must not send the replay back to its start.
  const content = JSON.stringify(section);
  useLayoutEffect(() => {
    if (!host.current || !section) return view.show(undefined, false);
    player.current = showSection(host.current, { ...section, run: new Map(work.runs).get(section.id) }, view);
    return (): void => player.current?.close();
  }, [content, work, view]);
  return (
    <div class="replay-pane">
      <nav aria-label="Tests">
        {screen.sections.map((one) => {
          const status = statusOf(one);
          return (
            <button
              type="button"
              key={one.id}
              aria-pressed={one === section}
              title={one.marks}
              onClick={() => choose(one.id)}
            >
              {status && <Badge status={status} />}
              {one.diff ? "The fix" : one.label}
            </button>
          );
        })}
      </nav>
      <div class="run" ref={host} />
    </div>
  );
}
