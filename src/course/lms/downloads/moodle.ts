import { groupedBy } from "../../../text/maps.js";
import type { Download, DownloadFormat, Student, Unplaced } from "./download.js";
import { entriesOf, type Item } from "./item.js";

/**
 * A folder, which before Moodle 4.1 ends in `_`, or in the flat form a file with its own name joined on.
 * The number is a participant's or a group's, and the default group has none.
 */
const NAME = /^(.*?)(?:_(\d+))?_assignsubmission_([a-z0-9]+)(?:_(.*))?$/s;

interface Upload {
  readonly item: Item;
  readonly name: string;
  readonly id: string;
  readonly plugin: string;
  readonly file: string;
}

export const moodleFormat: DownloadFormat = { fits: ({ name }: Item): boolean => NAME.test(name), read };

async function read(items: readonly Item[]): Promise<Download> {
  const uploads: Upload[] = [];
  const unplaced: Unplaced[] = [];
  for (const item of items) {
    const [, name = "", id = name, plugin = "", file = ""] = NAME.exec(item.name) ?? [];
    if (id) uploads.push({ item, name, id, plugin, file });
    else unplaced.push({ name: item.name, reason: "it is not named as Moodle names submissions" });
  }
  const students = [...groupedBy(uploads, ({ id }) => id)].map(([id, own]) => studentOf(id, own));
  return { kind: "moodle", students, unplaced };
}

function studentOf(id: string, uploads: readonly Upload[]): Student {
  const remarks = uploads
    .filter(({ plugin }) => plugin !== "file")
    .map(({ item }) => `${item.name} is not a file upload, so look at it yourself.`);
  const origin = uploads[0]?.item.name ?? id;
  return {
    id,
    name: uploads[0]?.name || id,
    attempts: [{ timing: {}, origin, entries: () => entriesOf(uploads) }],
    remarks,
  };
}
