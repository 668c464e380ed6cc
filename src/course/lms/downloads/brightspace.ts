import { InputError } from "../../../text/errors.js";
import { groupedBy } from "../../../text/maps.js";
import { readTime } from "../../../text/written-time.js";
import {
  type Attempt,
  type Download,
  type DownloadFormat,
  type Expectations,
  type Student,
  timedAttempts,
  type Unplaced,
} from "./download.js";
import { entriesOf, type Item } from "./item.js";

/** A year and then a clock, so that the group `Team 1 - Fall 2015` keeps its whole name. */
const TIME = /(?=(?:(?! - ).)*\d{4}(?! - )\D(?:(?! - ).)*\d\d)(?:(?! - ).)+/;
/** A folder for each attempt, or in the flat form a file with its own name joined on. */
const NAME = new RegExp(String.raw`^((\d+-\d+) - (.+?) - (${TIME.source}))(?: - (.+))?$`, "s");
/** The colon of `9:26 PM` is dropped, or is changed by the program that unpacked the zip. */
const CLOCK = /(?<=\s)(\d{1,2})[_.\uf03a]?(\d\d)(?=\s*(?:[ap]\.?\s?m\.?)?$)/i;

interface Upload {
  readonly item: Item;
  readonly origin: string;
  readonly id: string;
  readonly name: string;
  readonly time: string;
  readonly file?: string;
}

export const brightspaceFormat: DownloadFormat = { fits: ({ name }: Item): boolean => NAME.test(name), read };

async function read(items: readonly Item[], { timeZone }: Expectations): Promise<Download> {
  const uploads: Upload[] = [];
  const unplaced: Unplaced[] = [];
  for (const item of items) {
    const [, origin, id = "", name = "", time = "", file] = NAME.exec(item.name) ?? [];
    if (origin) uploads.push({ item, origin, id, name, time, file });
    else if (item.name !== "index.html") {
      unplaced.push({ name: item.name, reason: "it is not named as Brightspace names submissions" });
    }
  }
  const students = [...groupedBy(uploads, ({ id }) => id)].map(([id, own]): Student => {
    const all = [...groupedBy(own, ({ origin }) => origin)].map(([origin, files]) =>
      attemptOf(origin, files, timeZone),
    );
    const untimed = all.find(({ timing }) => timing.submittedMs === undefined);
    if (untimed && all.length > 1) {
      const cause = `its time cannot be read, so it is unknown which of ${all.length} attempts is the latest`;
      const remedy = 'A time such as "Mar 9, 2015 500 PM" was expected. Download with Brightspace set to English.';
      throw new InputError(`${cause}. ${remedy}`, { file: untimed.origin });
    }
    return { id, name: own.at(-1)?.name ?? id, ...timedAttempts(all) };
  });
  return { kind: "brightspace", students, unplaced };
}

function attemptOf(origin: string, uploads: readonly Upload[], timeZone: string): Attempt {
  const time = readTime(uploads[0]?.time.replace(CLOCK, "$1:$2") ?? "", { timeZone, role: "event" });
  return { timing: { submittedMs: "ms" in time ? time.ms : undefined }, origin, entries: () => entriesOf(uploads) };
}
