import { inPlainLetters } from "./words.js";

export type DateOrder = "dmy" | "mdy";

export interface CalendarDate {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

const LOCALES = ["en", "de", "de-AT", "fr", "es", "it", "pt", "nl", "tr", "sv", "da", "nb", "pl"];
const FILLERS = new Set("at of the st nd rd th um uhr de den a as las er kl".split(" "));
const UNKNOWN = "is not a date that can be read. Write it as 2015-03-09 18:00";

/** Reads a lower-case date with no time in it. A string is the cause of a refusal. */
export function readDate(text: string, order?: DateOrder): CalendarDate | string {
  const digits = text.match(/\d+/g) ?? [];
  const [first = 0, second = 0, third = 0] = digits.map(Number);
  const words = wordsOf(text).filter((word) => !FILLERS.has(word));
  const stranger = words.find((word) => !calendarWords().has(word));
  if (stranger) return `has "${stranger}", which is no month or weekday. Write it as 2015-03-09 18:00`;
  const startsWithYear = digits[0]?.length === 4;
  if (digits.length === 2) {
    // A weekday comes first, and may be spelt like a month: "mar" is also Tuesday.
    const month = words.map((word) => calendarWords().get(word)).findLast(Boolean);
    if (!month) return UNKNOWN;
    if (startsWithYear) return { year: first, month, day: second };
    // In "Mar 15" or "Mar 9 15" the last number need not be a year; a spreadsheet's "9-Mar-15" is sure.
    const hasYear = digits[1]?.length === 4 || /\d-\p{L}+-\d\d\b/u.test(text);
    return hasYear ? { year: fullYear(second), month, day: first } : UNKNOWN;
  }
  if (digits.length !== 3) return UNKNOWN;
  if (startsWithYear) return { year: first, month: second, day: third };
  if (digits[2]?.length !== 4 && (digits[2]?.length !== 2 || text.includes("-"))) return UNKNOWN;
  const isSure = first > 12 || first === second || /\d\. ?\d/.test(text);
  const known = order ?? (second > 12 ? "mdy" : isSure ? "dmy" : undefined);
  if (!known) return "could have the day or the month first. Write it as 2015-03-09 18:00";
  const [day, month] = known === "dmy" ? [first, second] : [second, first];
  return { year: fullYear(third), month, day };
}

function fullYear(year: number): number {
  return year < 100 ? 2000 + year : year;
}

function wordsOf(text: string): string[] {
  return inPlainLetters(text).match(/\p{L}+/gu) ?? [];
}

let known: Map<string, number> | undefined;

/** The names of the months with their numbers, and of the weekdays with 0. */
function calendarWords(): Map<string, number> {
  if (known) return known;
  const words = new Map<string, number>();
  for (const unit of ["weekday", "month"] as const) {
    for (const locale of LOCALES.toReversed()) {
      for (const length of ["short", "long"] as const) {
        // Beside a day, a month takes the form that dates use.
        const format = new Intl.DateTimeFormat(locale, { [unit]: length, day: "numeric", timeZone: "UTC" });
        for (let index = 0; index < 12; index++) {
          const parts = format.formatToParts(unit === "month" ? Date.UTC(2015, index) : Date.UTC(2015, 0, index + 1));
          const name = parts.find(({ type }) => type === unit)?.value ?? "";
          for (const word of wordsOf(name)) words.set(word, unit === "month" ? index + 1 : 0);
        }
      }
    }
  }
  known = words;
  return words;
}
