import { type ChangeDesc, type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

interface Lit {
  /** As it was numbered when the program ran. */
  readonly line: number;
  readonly className: string;
}

interface SinceRun {
  readonly text: Text;
  readonly changes?: ChangeDesc;
  readonly lit: readonly Lit[];
}

export const startsRun = StateEffect.define<null>();
export const lights = StateEffect.define<readonly Lit[]>();

/** A student mends the code while they watch the old run, so its lines are followed through each edit. */
export const sinceRun: StateField<SinceRun | undefined> = StateField.define<SinceRun | undefined>({
  create: (): undefined => undefined,
  update(before, { effects, changes, docChanged, newDoc }): SinceRun | undefined {
    let run = before && docChanged ? { ...before, changes: before.changes?.composeDesc(changes) ?? changes } : before;
    for (const effect of effects) {
      if (effect.is(startsRun)) run = { text: newDoc, lit: [] };
      if (effect.is(lights) && run) run = { ...run, lit: effect.value };
    }
    return run;
  },
  provide: (field): Extension =>
    EditorView.decorations.compute([field], (state): DecorationSet => {
      const run = state.field(field);
      const marks = (run?.lit ?? []).flatMap(({ line, className }) => {
        const at = placeNow(run, line);
        return at === undefined ? [] : Decoration.line({ class: className }).range(state.doc.lineAt(at).from);
      });
      return Decoration.set(marks, true);
    }),
});

/** Where a line of the run starts now, unless it is gone. */
export function placeNow(run: SinceRun | undefined, line: number): number | undefined {
  if (!run || line < 1 || line > run.text.lines) return undefined;
  const { from, to } = run.text.line(line);
  if (!run.changes) return from;
  return run.changes.touchesRange(from, to) === "cover" ? undefined : run.changes.mapPos(from, 1);
}
