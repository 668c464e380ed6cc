import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Section } from "../../reports/page-data.js";
import type { Player } from "../replay/player.js";
import { mostTelling, showSection } from "../replay/section-view.js";
import { TestButtons } from "../test-buttons.js";
import type { Playground } from "./playground.js";

interface Props {
  readonly playground: Playground;
  readonly player: { current: Player | undefined };
}

export function ResultsPane({ playground, player }: Props): JSX.Element {
  const { data, editor, state } = playground;
  const { notes = [], sections = [] } = state.last?.outcome ?? {};
  const [chosen, setChosen] = useState<Section>();
  const section = sections.find((one) => one === chosen) ?? mostTelling(sections, ({ run }) => run !== undefined);
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const place = host.current;
    if (!place || !section) return undefined;
    player.current = showSection(place, section, editor);
    return (): void => {
      player.current?.close();
      player.current = undefined;
      place.replaceChildren();
      editor.show(undefined, false);
    };
  }, [section]);
  const maze = data.firstMaze && section?.run?.maze;
  return (
    <div class="results" aria-busy={state.progress !== undefined}>
      {!state.last && !state.progress && <p>Press Run tests, and your marks and a replay of each maze appear here.</p>}
      {notes.map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
      {sections.length > 1 && (
        <TestButtons
          sections={sections}
          chosen={section}
          showsMarks
          choose={(id) => setChosen(sections.find((one) => one.id === id))}
        />
      )}
      <div class="run" ref={host} />
      {maze && maze.text !== state.work.maze && (
        <button type="button" onClick={() => playground.draw(maze.text)}>
          Make this your maze
        </button>
      )}
    </div>
  );
}
