import posix from "path-browserify";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { download } from "./download.js";
import type { Playground } from "./playground.js";

export function CodePane({ playground }: { playground: Playground }): JSX.Element {
  const { data, editor, state } = playground;
  const { files, earlier = [] } = state.work;
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.append(editor.element), [editor]);
  const own = files.find(({ path }) => path === state.path);
  const others = files.filter((file) => file !== own);
  return (
    <section class="code-pane" aria-label="Your program">
      <div class="bar">
        <label class="opener">
          Open a file
          <input
            type="file"
            multiple
            onChange={({ currentTarget: input }) => {
              playground.open([...(input.files ?? [])]);
              // Otherwise the same file could not be opened again after it was changed.
              input.value = "";
            }}
          />
        </label>
        {own && (
          <button type="button" onClick={() => download(posix.basename(own.path), own.text)}>
            Download {posix.basename(own.path)}
          </button>
        )}
        {own && !playground.isRequired(own.path) ? (
          <button type="button" onClick={() => playground.replaceFiles(others, `Removed ${own.path}.`)}>
            Remove it
          </button>
        ) : (
          <button type="button" onClick={() => playground.replaceFiles(data.starters, "This is the starter code.")}>
            Start again
          </button>
        )}
        {earlier.length > 0 && (
          <button type="button" onClick={() => playground.bringBack()}>
            Bring back earlier code
          </button>
        )}
      </div>
      <p class="message" role="status">
        {state.notice}
      </p>
      <div class="panel" ref={host}>
        <div class="files">
          {[...files, ...data.provided].map(({ path }, index) => (
            <button type="button" key={path} aria-pressed={path === state.path} onClick={() => editor.turnTo(path)}>
              {path}
              {index >= files.length && " (the course's, to read)"}
            </button>
          ))}
        </div>
      </div>
      <p class="keys">
        {state.isKept ? (
          "Kept in this browser. Download it to hand it in. "
        ) : (
          <strong class="warning">This browser cannot keep your work, so download it before you leave. </strong>
        )}
        <span id="editor-keys">Ctrl+Enter runs the tests. Esc and then Tab leaves the editor.</span>
      </p>
    </section>
  );
}
