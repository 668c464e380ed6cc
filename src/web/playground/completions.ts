import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  pickedCompletion,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorView } from "@codemirror/view";
import type { PlaygroundData } from "../../playground/protocol.js";

/** The name that is given to a new `Maze`, to one that is typed as such, and to the parameter of `solve`. */
const NAMING = /(\w+) *(?:= *(?:new +)?Maze *\(|: *Maze\b)|\b(?:solve|default(?: +function)?) *(?:= *)?\( *(\w+)/g;

/** Offers the maze's methods after a dot that follows the maze. */
export function mazeCompletions(
  methods: PlaygroundData["methods"],
): (context: CompletionContext) => CompletionResult | null {
  const options = methods.map(
    ({ name, parameters, doc }): Completion => ({
      label: name,
      detail: `(${parameters})`,
      info: doc,
      // A beginner's usual slip is to leave the parentheses out.
      apply(view: EditorView, completion: Completion, from: number, to: number): void {
        const hasThem = view.state.sliceDoc(to, to + 1) === "(";
        view.dispatch({
          changes: { from, to, insert: hasThem ? name : `${name}()` },
          selection: { anchor: from + name.length + (hasThem ? 0 : parameters ? 1 : 2) },
          annotations: pickedCompletion.of(completion),
          userEvent: "input.complete",
        });
      },
    }),
  );
  return (context: CompletionContext): CompletionResult | null => {
    const { state, pos } = context;
    const [owner, typed] = context.matchBefore(/\w+\.\w*/)?.text.split(".") ?? [];
    if (owner === undefined || /Comment|^String$/.test(syntaxTree(state).resolveInner(pos, -1).name)) return null;
    const names = [...state.doc.toString().matchAll(NAMING)].map(([, assigned, parameter]) => assigned ?? parameter);
    if (!/maze$/i.test(owner) && !names.includes(owner)) return null;
    return { from: pos - (typed?.length ?? 0), options, validFor: /^\w*$/ };
  };
}
