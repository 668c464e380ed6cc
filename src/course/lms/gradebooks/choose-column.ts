import type { Sheet } from "../../../io/csv.js";
import { InputError } from "../../../text/input-error.js";
import { listed } from "../../../text/words.js";

export interface AssignmentTitles {
  /** Fits the title of an assignment. `--column` may be the whole title, or anything that this captures. */
  readonly pattern: RegExp;
  /** What to say when no title fits. */
  readonly none: string;
}

/** The index of the assignment that `--column` names, or of the only one. */
export function chooseColumn({ file, header }: Sheet, wanted: string | undefined, titles: AssignmentTitles): number {
  const assignments = header.cells.filter((title) => titles.pattern.test(title));
  const plain = (text = ""): string => text.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();
  const chosen = assignments.filter(
    (title) => wanted === undefined || titles.pattern.exec(title)?.some((part) => plain(part) === plain(wanted)),
  );
  if (chosen.length === 1) return header.cells.indexOf(chosen[0] ?? "");
  const quoted = (some: readonly string[]): string =>
    listed(
      some.map((title) => `"${title}"`),
      "or",
    );
  const cause =
    assignments.length === 0
      ? titles.none
      : chosen.length === 0
        ? `there is no assignment "${wanted}". --column can be ${quoted(assignments)}.`
        : `choose an assignment with --column: ${quoted(chosen)}.`;
  throw new InputError(cause, { file, line: header.line });
}
