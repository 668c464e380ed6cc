import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { SourceFile } from "../../sandbox/program.js";
import { editorBasics } from "../editor-basics.js";

interface EditorOptions {
  /** Where the cursor starts. */
  readonly line?: number;
  readonly column?: number;
  onEdit(text: string): void;
  /** For Ctrl-Enter. */
  onDone(): void;
}

/** Tab is left to the browser, so that the keyboard can get out again. */
export function openEditor(parent: HTMLElement, { path, text }: SourceFile, options: EditorOptions): EditorView {
  const state = EditorState.create({
    doc: text,
    extensions: [
      editorBasics(path, `A copy of ${path}`, options.onDone),
      EditorView.lineWrapping,
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && options.onEdit(state.doc.toString())),
    ],
  });
  const editor = new EditorView({ state, parent });
  const { from, to } = state.doc.line(Math.min(options.line ?? 1, state.doc.lines));
  const anchor = Math.min(to, from + (options.column ?? 1) - 1);
  editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  editor.focus();
  return editor;
}
