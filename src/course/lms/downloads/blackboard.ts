import { DateTime } from "luxon";
import type { Entry } from "../../../disk/entries.js";
import { decodeText } from "../../../text/decode.js";
import { groupedBy } from "../../../text/maps.js";
import { inStudentsFavour } from "../../../text/written-time.js";
import {
  type Attempt,
  type Download,
  type DownloadFormat,
  type Expectations,
  type Student,
  timedAttempts,
  type Unplaced,
} from "./download.js";
import type { FileItem, Item } from "./item.js";

/** The first time stamp ends the stem, so a student cannot name an upload so that it passes for a receipt. */
const NAME = /^(.+?_attempt_(\d{4}(?:-\d\d){5}))(?:\.txt|_(.+))$/s;
/** Each of these has short names for its own zones alone. */
const ZONE_LOCALES = ["en-US", "en-CA", "en-GB", "en-IE", "en-AU", "en-NZ", "en-IN", "en-SG", "en-HK", "en-ZA"];

interface HandIn {
  readonly id: string;
  readonly name: string;
  readonly attempt: Attempt;
  readonly remarks: readonly string[];
}

export const blackboardFormat: DownloadFormat = {
  fits: ({ kind, name }: Item): boolean => kind === "file" && NAME.test(name),
  read,
};

async function read(items: readonly Item[], { timeZone }: Expectations): Promise<Download> {
  const handIns: HandIn[] = [];
  const unplaced: Unplaced[] = [];
  for (const [stem, own] of groupedBy(items, (item) => item.kind === "file" && NAME.exec(item.name)?.[1])) {
    const files = own.filter((item) => item.kind === "file");
    const found = stem ? await handInOf(stem, files, timeZone) : "it is not a file named as Blackboard names them";
    if (typeof found === "string") unplaced.push(...own.map(({ name }) => ({ name, reason: found })));
    else handIns.push(found);
  }
  const students = [...groupedBy(handIns, ({ id }) => id)].map(([id, own]): Student => {
    const { attempts, remarks } = timedAttempts(own.map(({ attempt }) => attempt));
    const name = own.at(-1)?.name || id;
    return { id, name, attempts, remarks: [...new Set(own.flatMap((one) => one.remarks)), ...remarks] };
  });
  return { kind: "blackboard", students, unplaced };
}

/** Titles and usernames may both hold underscores, so only the receipt can say whose an attempt is. */
async function handInOf(stem: string, files: readonly FileItem[], timeZone: string): Promise<HandIn | string> {
  const receipt = files.find(({ name }) => name === `${stem}.txt`);
  if (!receipt) return `its receipt, ${stem}.txt, is missing`;
  const lines = await linesOf(receipt);
  // The labels follow the course's language, but the first line is always the name.
  const [, who] = /^[^:：]*[:：]\s*(.+)$/.exec(lines[0] ?? "") ?? [];
  if (!who) return `its receipt, ${stem}.txt, does not start with a line such as "Name: Full Name (username)"`;
  const [, name = who, id = who] = /^(.*?)\s*\(([^()]+)\)$/.exec(who) ?? [];
  const time = DateTime.fromFormat(stem.slice(-19), "yyyy-MM-dd-HH-mm-ss", { zone: timeZone });
  if (!time.isValid) return "the time in its name is not a real one";
  const uploads = files.filter((file) => file !== receipt);
  const entries = (): Entry[] =>
    uploads.map(({ name, entry }) => ({ ...entry, path: originalName(name, lines) ?? name.slice(stem.length + 1) }));
  const attempt = { timing: { submittedMs: inStudentsFavour(time, "event") }, origin: stem, entries };
  return { id, name, attempt, remarks: zoneRemarks(lines, time) };
}

async function linesOf({ entry }: FileItem): Promise<string[]> {
  try {
    return decodeText(await entry.read())
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  } catch {
    return [];
  }
}

/** Blackboard mangles spaces and accents in a file's name. The receipt has the student's own on the line above. */
function originalName(name: string, lines: readonly string[]): string | undefined {
  const index = lines.findLastIndex((line) => line.endsWith(` ${name}`));
  return /[:：]\s*(?:.*[\\/])?([^\\/]+\.\w+)$/.exec(lines[index - 1] ?? "")?.[1];
}

/** A short name such as CST stands for several zones, so it can raise a doubt but cannot settle one. */
function zoneRemarks(lines: readonly string[], time: DateTime): string[] {
  const zone = /:\d\d\b.*? (?![AP]M\b)([A-Z]{2,4}T|UTC)\b/.exec(lines[2] ?? "")?.[1];
  const fits = (reading: DateTime): boolean =>
    ZONE_LOCALES.some((locale) => reading.setLocale(locale).offsetNameShort === zone) ||
    (reading.offset === 0 && (zone === "GMT" || zone === "UTC"));
  if (!zone || time.getPossibleOffsets().some(fits)) return [];
  return [
    `Blackboard gives its times in ${zone}, and they were read in ${time.zoneName}. Check the rubric's timeZone.`,
  ];
}
