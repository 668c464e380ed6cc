import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import type { SourceFile } from "../../sandbox/program.js";

/** The classes of the replay's own colours, which have a dark form. */
const COLOURS = tagHighlighter([
  { tag: tags.keyword, class: "keyword" },
  { tag: tags.string, class: "string" },
  { tag: tags.comment, class: "comment" },
  { tag: [tags.typeName, tags.className, tags.number], class: "class" },
  { tag: tags.propertyName, class: "property" },
]);

function languageOf(path: string): Extension {
  if (path.endsWith(".java")) return java();
  return path.endsWith(".py") ? python() : javascript({ typescript: /\.[cm]?ts$/.test(path) });
}

export interface EditorOptions {
  /** Where the cursor starts. */
  readonly line?: number;
  readonly column?: number;
  onEdit(text: string): void;
  /** For Ctrl-Enter. */
  onDone(): void;
}

/** Tab is left to the browser, so that the keyboard can get out again. */
export function openEditor(parent: HTMLElement, { path, text }: SourceFile, options: EditorOptions): EditorView {
  const done = (): boolean => {
    options.onDone();
    return true;
  };
  const state = EditorState.create({
    doc: text,
    extensions: [
      [
        lineNumbers(),
        history(),
        bracketMatching(),
        highlightActiveLine(),
        highlightSpecialChars(),
        EditorView.lineWrapping,
      ],
      keymap.of([{ key: "Mod-Enter", run: done }, ...defaultKeymap, ...historyKeymap]),
      languageOf(path),
      syntaxHighlighting(COLOURS),
      EditorView.contentAttributes.of({ "aria-label": `A copy of ${path}` }),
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
