import { listed } from "../../../text/words.js";
import type { Gradebook, GradebookRow } from "../gradebooks/gradebook.js";
import { looseId, sharesIds } from "../gradebooks/match-rows.js";
import type { ClassList } from "./place-students.js";
import type { Owners } from "./roster-owners.js";

/**
 * The rows that must not be given 0 for want of work, each with its reason. `found` is whose each work is by the
 * download alone.
 */
export function withheldZerosOf(
  { download, roster, owners, absent }: Pick<ClassList, "download" | "roster" | "owners" | "absent">,
  gradebook: Gradebook,
  found: Owners,
): Map<GradebookRow, string> {
  const unowned = download.students.filter((work) => !owners.has(work));
  // An LMS's own id that its gradebook lacks is that of someone who has left. Any other may be anybody's.
  const isOwnId = download.kind === gradebook.kind && sharesIds(download, gradebook);
  const needsRoster = download.kind === "brightspace" || (roster !== undefined && !isOwnId);
  if (needsRoster && unowned.length > 0) {
    return new Map(gradebook.rows.map((row) => [row, "some work has no student in the roster yet"]));
  }
  const strays = [
    ...unowned.map(({ id, email = "" }) => ({ name: id, words: spaced(id) + spaced(email) })),
    ...download.unplaced.map(({ name }) => ({ name, words: spaced(name) })),
  ];
  const withheldZeros = new Map<GradebookRow, string>();
  for (const row of gradebook.rows) {
    const ids = [row.id, ...row.otherIds].map(spaced).filter((id) => id.trim() !== "");
    const names = strays.filter(({ words }) => ids.some((id) => words.includes(id))).map(({ name }) => `"${name}"`);
    if (names.length > 0) withheldZeros.set(row, `${listed(names, "and")} may be theirs`);
  }
  for (const [work, members] of found) {
    if (owners.get(work) === members || owners.get(work)?.length === 0) continue;
    // A folder may have a student's number by chance, but only the roster can say so, by naming them elsewhere.
    const mayBeChance = !isOwnId && /^\d+$/.test(work.id);
    const doubt = mayBeChance
      ? `the work ${work.id} has their number, but the roster gives it to others. Name them in the roster, under ${work.id} or under "none"`
      : `the roster leaves them out of their own work, ${work.id}`;
    for (const { row } of members) {
      if (row && !(mayBeChance && absent.some((owner) => owner.row === row))) withheldZeros.set(row, doubt);
    }
  }
  // A team that handed in nothing goes by a member's id. Any other id of this kind may be a slip of the hand.
  const known = new Set(gradebook.rows.map(({ id }) => looseId(id)));
  for (const { row, said } of isOwnId ? absent : []) {
    if (row && said && !known.has(looseId(said.work)))
      withheldZeros.set(row, `their work "${said.work}" may be mistyped`);
  }
  return withheldZeros;
}

/** With a space round each word, so that `student01` is found in `P6_student01.zip` and not in `student012`. */
function spaced(text: string): string {
  const words = text.normalize("NFC").match(/[\p{L}\p{N}]+/gu) ?? [];
  return ` ${words.map(looseId).join(" ")} `;
}
