import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { indentOnInput, indentUnit } from "@codemirror/language";
import { countColumn, EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { type Site, withCallers } from "../../maze-api/trace.js";
import type { PlaygroundData } from "../../playground/protocol.js";
import type { SourceFile } from "../../sandbox/program.js";
import { editorBasics } from "../editor-basics.js";
import { element } from "../element.js";
import type { CodeView } from "../replay/source-view.js";
import { mazeCompletions } from "./completions.js";
import { lights, placeNow, sinceRun, startsRun } from "./lit-lines.js";

/** The rest of a long line hangs below its start. At the margin, it would look as if it had left its block. */
const WRAPPING: Extension = [
  EditorView.lineWrapping,
  EditorView.decorations.of(({ state: { doc, tabSize }, viewport }) => {
    const marks = [];
    for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
      const { from, text } = doc.line(number);
      const style = `text-indent: ${Math.min(24, countColumn(text, tabSize, text.search(/\S|$/))) + 2}ch hanging`;
      marks.push(Decoration.line({ attributes: { style } }).range(from));
    }
    return Decoration.set(marks);
  }),
];

interface EditorEvents {
  onEdit(file: SourceFile): void;
  /** Another file has come to the front. */
  onTurn(path: string): void;
  onRun(): void;
}

/** One editor for all of the student's files, each with its own history. It follows the replay. */
export class Editor implements CodeView {
  readonly element: HTMLElement = element("div", { class: "text" });
  readonly #view = new EditorView({ parent: this.element });
  readonly #data: PlaygroundData;
  readonly #events: EditorEvents;
  /** The state of the file in front is out of date, since the view has it. */
  #states = new Map<string, EditorState>();
  #path = "";

  constructor(data: PlaygroundData, events: EditorEvents) {
    this.#data = data;
    this.#events = events;
  }

  /** The course's files come after them, and can only be read. */
  setFiles(files: readonly SourceFile[]): void {
    const before = this.#allStates();
    const stateOf = (file: SourceFile): EditorState => {
      const old = before.get(file.path);
      return old?.doc.toString() === file.text ? old : this.#newState(file);
    };
    this.#states = new Map([...files, ...this.#data.provided].map((file) => [file.path, stateOf(file)]));
    const changed = files.find(({ path }) => this.#states.get(path) !== before.get(path));
    this.#bringToFront(changed?.path ?? (this.#states.has(this.#path) ? this.#path : (files[0]?.path ?? "")));
  }

  turnTo(path: string): void {
    if (path !== this.#path && this.#allStates().has(path)) this.#bringToFront(path);
  }

  /** The lines of the next replay are those that the files have now. */
  noteRun(): void {
    this.#tellEach(() => startsRun.of(null));
  }

  show(at: Site | undefined, isMistake: boolean): void {
    const sites = withCallers(at);
    const classOf = (site: Site): string => `${site === at ? "lit" : "calling"}${isMistake ? " wrong-line" : ""}`;
    this.#tellEach((path) =>
      lights.of(
        sites.filter(({ file }) => file === path).map((site) => ({ line: site.line, className: classOf(site) })),
      ),
    );
    // A replay that plays on must not pull the code away from under the student's hands.
    if (!at || (this.#view.hasFocus && !isMistake)) return;
    this.turnTo(at.file);
    const place = at.file === this.#path ? placeNow(this.#view.state.field(sinceRun), at.line) : undefined;
    if (place !== undefined) this.#view.dispatch({ effects: EditorView.scrollIntoView(place, { yMargin: 60 }) });
  }

  #allStates(): Map<string, EditorState> {
    return this.#states.has(this.#path) ? this.#states.set(this.#path, this.#view.state) : this.#states;
  }

  #bringToFront(path: string): void {
    const state = this.#states.get(path);
    if (state && state !== this.#view.state) this.#view.setState(state);
    this.#path = path;
    this.#events.onTurn(path);
  }

  #tellEach(effectFor: (path: string) => StateEffect<unknown>): void {
    for (const [path, state] of this.#states) {
      if (path === this.#path) this.#view.dispatch({ effects: effectFor(path) });
      else this.#states.set(path, state.update({ effects: effectFor(path) }).state);
    }
  }

  #newState(file: SourceFile): EditorState {
    const { path, text } = file;
    const isProvided = this.#data.provided.includes(file);
    return EditorState.create({
      doc: text,
      extensions: [
        editorBasics(path, `${isProvided ? "The course's" : "Your"} code, ${path}`, this.#events.onRun),
        EditorView.contentAttributes.of({ "aria-describedby": "editor-keys" }),
        EditorState.readOnly.of(isProvided),
        // Python refuses a mixture, so new lines are indented as the file's first indented statement is.
        indentUnit.of(/^(\t| {2,8})(?=\w)/m.exec(text)?.[1] ?? (path.endsWith(".py") ? "    " : "  ")),
        indentOnInput(),
        autocompletion({ override: [mazeCompletions(this.#data.methods)], icons: false }),
        keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab]),
        sinceRun,
        WRAPPING,
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && this.#events.onEdit({ path, text: state.doc.toString() }),
        ),
      ],
    });
  }
}
