import { type JSX, render } from "preact";
import { NOTICES_FILE, unpack } from "../../playground/packed.js";
import type { PlaygroundData } from "../../playground/protocol.js";
import { embeddedData } from "../element.js";
import { listenForKeys } from "../replay/keys.js";
import type { Player } from "../replay/player.js";
import { CodePane } from "./code-pane.js";
import { download } from "./download.js";
import { MazePane } from "./maze-pane.js";
import { type Pane, Playground } from "./playground.js";
import { ResultsPane } from "./results-pane.js";

const playground = new Playground(embeddedData<PlaygroundData>());
const player: { current: Player | undefined } = { current: undefined };
const root = document.body.appendChild(document.createElement("div"));
const { data } = playground;
const PANES: readonly (readonly [Pane, string])[] = [
  ["task", "Task"],
  ["results", "Results"],
  ...(data.firstMaze ? [["maze", "Your maze"] as const] : []),
];

function Page(): JSX.Element {
  const { pane, progress, last } = playground.state;
  const stop = (): void => {
    playground.stop();
    document.querySelector<HTMLElement>("header .primary")?.focus();
  };
  return (
    <>
      <header>
        <h1>{data.title}</h1>
        <div class="bar">
          <button type="button" class="primary" onClick={() => playground.run({ kind: "test" })}>
            Run tests
          </button>
          {data.canSweep && (
            <button
              type="button"
              title="Try hundreds of made-up mazes, and show the smallest that fails"
              onClick={() => playground.run({ kind: "sweep" })}
            >
              Sweep many mazes
            </button>
          )}
          <button type="button" disabled={!progress} onClick={stop}>
            Stop
          </button>
        </div>
        <p class="total" role="status">
          {progress ?? last?.outcome.headline}
        </p>
        {!progress && playground.isChangedSinceRun && <p class="note">Your code has changed since.</p>}
      </header>
      <CodePane playground={playground} />
      <main>
        <div class="files">
          {PANES.map(([name, label]) => (
            <button
              type="button"
              key={name}
              aria-pressed={name === pane}
              onClick={() => playground.set({ pane: name })}
            >
              {label}
            </button>
          ))}
        </div>
        {pane === "task" && <TaskPane />}
        {pane === "results" && <ResultsPane playground={playground} player={player} />}
        {pane === "maze" && data.firstMaze && <MazePane playground={playground} model={data.firstMaze} />}
      </main>
    </>
  );
}

function TaskPane(): JSX.Element {
  const notices = Object.keys(data.packed).filter((name) => name.endsWith("NOTICES.txt"));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard has to be able to scroll it.
    <article class="task" tabIndex={0} aria-label="The task">
      {/* It was made from Markdown, with any HTML in that left as text. */}
      <div dangerouslySetInnerHTML={{ __html: data.taskHtml }} />
      <button
        type="button"
        onClick={() => download(NOTICES_FILE, new Blob(notices.map((name) => unpack(data.packed, name))))}
      >
        Licences of this page
      </button>
    </article>
  );
}

function show(): void {
  const focused = document.activeElement;
  render(<Page />, root);
  // A button that changes the pane goes with it, and the keyboard would be sent back to the top of the page.
  if (focused && !focused.isConnected) document.querySelector<HTMLElement>("main [aria-pressed=true]")?.focus();
}

// Showing a result moves the editor, which reports that in the middle of a drawing.
playground.onChange = (): void => queueMicrotask(show);
show();
listenForKeys((key) => (document.activeElement?.closest(".code-pane") ? undefined : player.current?.actionFor(key)));
addEventListener("resize", () => player.current?.fit());
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
  if (event.key === "Enter") void playground.run({ kind: "test" });
  else if (event.key === "s") playground.set({ notice: "There is no need to save. Download gives you the file." });
  else return;
  event.preventDefault();
});
// A browser would leave this page to show a file that is dropped on it.
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener(
  "drop",
  (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    playground.open([...event.dataTransfer.files]);
  },
  { capture: true },
);
addEventListener("beforeunload", (event) => {
  if (!playground.state.isKept && playground.state.work.files !== data.starters) event.preventDefault();
});
