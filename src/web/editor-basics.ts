import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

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

/** What each of our editors has. `onDone` is for Ctrl-Enter. Its looks are in editor.css. */
export function editorBasics(path: string, label: string, onDone: () => void): Extension {
  const done = (): boolean => {
    onDone();
    return true;
  };
  return [
    [lineNumbers(), history(), bracketMatching(), highlightActiveLine(), highlightSpecialChars()],
    keymap.of([{ key: "Mod-Enter", run: done }, ...defaultKeymap, ...historyKeymap]),
    languageOf(path),
    syntaxHighlighting(COLOURS),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}
