import { DateTime, FixedOffsetZone, IANAZone } from "luxon";
import { shortened } from "./words.js";
import { type DateOrder, readDate } from "./written-date.js";

export interface TimeReading {
  /** For a time that names no offset of its own. */
  readonly timeZone: string;
  /** A `limit` may be a day alone, which means its end. An `event` needs its time of day. */
  readonly role: "limit" | "event";
  readonly dateOrder?: DateOrder;
}

const CLOCK =
  /(?<![\d:+])(\d{1,2})(?:(?::| ?h ?)(\d\d)(?::(\d\d)(?:[.,]\d+)?)?|(?= ?[ap]\.? ?m\b))(?: ?([ap])\.? ?m\b\.?)?(?: ?(z|utc|gmt)\b)?(?: ?([+-]\d\d?)(?::?(\d\d))?$)?/;

/** Reads a date and time as people, spreadsheets and LMSs write them. Where two readings are possible, it says so. */
export function readTime(text: string, reading: TimeReading): { ms: number } | { problem: string } {
  const refuse = (cause: string): { problem: string } => ({ problem: `"${shortened(text, 60)}" ${cause}` });
  const plain = text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+|(?<=\d)t(?=\d)/g, " ")
    .trim();
  const match = CLOCK.exec(plain);
  const date = readDate(match ? plain.replace(match[0], " ") : plain, reading.dateOrder);
  if (typeof date === "string") return refuse(date);
  if (!match && reading.role === "event") return refuse("has no time of day. Write it as 2015-03-09 18:00");
  const [, hours = "23", minutes = match ? "0" : "59", seconds, half, utc, offsetHours, offsetMinutes] = match ?? [];
  if (half && Number(hours) > 12) return refuse("mixes the 12-hour and the 24-hour clock");
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours);
  const minute = Number(minutes);
  // Everyone means the end of the day by 23:59.
  const endsTheDay = reading.role === "limit" && hour === 23 && minute === 59 && seconds === undefined;
  const zone =
    utc || offsetHours
      ? FixedOffsetZone.parseSpecifier(`UTC${offsetHours ?? "+0"}:${offsetMinutes ?? "00"}`)
      : reading.timeZone;
  const time = DateTime.fromObject({ ...date, hour, minute, second: endsTheDay ? 59 : Number(seconds ?? 0) }, { zone });
  if (!time.isValid) return refuse("is not a real date and time");
  if (time.hour !== hour % 24 || time.minute !== minute) {
    return refuse(`never happens in ${reading.timeZone}: the clocks go forward then`);
  }
  return { ms: inStudentsFavour(time, reading.role) };
}

/** The hour that happens twice when the clocks go back is read as the later for a limit, and the earlier for an event. */
export function inStudentsFavour(time: DateTime, role: "event" | "limit"): number {
  const readings = time.getPossibleOffsets().map((possible) => possible.toMillis());
  return role === "limit" ? Math.max(...readings) : Math.min(...readings);
}

export function isTimeZone(name: string): boolean {
  return IANAZone.isValidZone(name);
}

/** The same text in every locale, and one that `readTime` reads back. */
export function timeText(ms: number, timeZone: string): string {
  const time = DateTime.fromMillis(ms, { zone: timeZone });
  const clock = time.toISOTime({ suppressSeconds: true, suppressMilliseconds: true, includeOffset: false });
  return `${time.toISODate()} ${clock}`;
}
