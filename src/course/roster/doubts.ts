import { listed } from "../../maze-api/words.js";
import type { Gradebook, GradebookRow } from "../gradebook/gradebook.js";
import { looseId, sharesIds } from "../gradebook/match-rows.js";
import type { Roll } from "./place-students.js";
import type { Owner, Owners } from "./roster-owners.js";

/**
 * The rows that must not be given 0 for want of work, each with its reason. `found` is whose each work is by the
 * download alone, and `absent` are those to whom the roster gives a work that is not there.
 */
export function doubtsOf(
  { download, roster, owners }: Pick<Roll, "download" | "roster" | "owners">,
  gradebook: Gradebook,
  { found, absent }: { found: Owners; absent: readonly Owner[] },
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
  const doubts = new Map<GradebookRow, string>();
  for (const row of gradebook.rows) {
    const ids = [row.id, ...row.otherIds].map(spaced).filter((id) => id.trim() !== "");
    const names = strays.filter(({ words }) => ids.some((id) => words.includes(id))).map(({ name }) => `"${name}"`);
    if (names.length > 0) doubts.set(row, `${listed(names, "and")} may be theirs`);
  }
  for (const [work, members] of found) {
    // A folder that the roster gives to others may have had a student's number by chance.
    const isByChance = !isOwnId && /^\d+$/.test(work.id);
    if (owners.get(work) === members || owners.get(work)?.length === 0 || isByChance) continue;
    for (const { row } of members) if (row) doubts.set(row, `the roster leaves them out of their own work, ${work.id}`);
  }
  // A team that handed in nothing goes by a member's id. Any other id of this kind may be a slip of the hand.
  const known = new Set(gradebook.rows.map(({ id }) => looseId(id)));
  for (const { row, said } of isOwnId ? absent : []) {
    if (row && said && !known.has(looseId(said.work))) doubts.set(row, `their work "${said.work}" may be mistyped`);
  }
  return doubts;
}

/** With a space round each word, so that `student01` is found in `P6_student01.zip` and not in `student012`. */
function spaced(text: string): string {
  const words = text.normalize("NFC").match(/[\p{L}\p{N}]+/gu) ?? [];
  return ` ${words.map(looseId).join(" ")} `;
}
