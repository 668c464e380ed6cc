import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { StudentScreen } from "../../course/review/student-screen.js";
import type { WorkScreen } from "../../course/review/work-screen.js";
import type { Section } from "../../reports/page-data.js";
import type { Player } from "../replay/player.js";
import { showSection } from "../replay/section-view.js";
import type { SourceView } from "../replay/source-view.js";
import { TestButtons } from "../test-buttons.js";

interface Props {
  readonly screen: StudentScreen;
  readonly work: WorkScreen;
  readonly section?: Section;
  readonly view: SourceView;
  readonly player: { current: Player | undefined };
  choose(id: string): void;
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
      <TestButtons sections={screen.sections} chosen={section} choose={choose} />
      <div class="run" ref={host} />
    </div>
  );
}
