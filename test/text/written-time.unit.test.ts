import { expect, test } from "vitest";
import { readTime } from "../../src/text/written-time.js";

const read = (text: string, more = {}) => {
  const time = readTime(text, { timeZone: "America/Denver", role: "event", ...more });
  return "ms" in time ? new Date(time.ms).toISOString() : time.problem;
};

test.each([
  "2015-03-09 18:00",
  " 2015/3/9  18:00:00 ",
  "2015-03-09T18:00:00-06:00",
  "2015-03-10T00:00:00Z",
  "2015-03-10 00:00:00.746365000 Z",
  "2015-03-10 05:30 +0530",
  "09.03.2015 18:00",
  "9-Mar-15 6pm",
  "March 9th, 2015 at 6:00 p.m.",
  "Monday, 9 March 2015, 6:00\u202fPM",
  "Montag, 9. März 2015, 18:00",
  "lundi 9 mars 2015, 18h00",
  "lunes, 9 de marzo de 2015, 18:00",
  "9 Mart 2015, Pazartesi, 18:00",
])("%s is six in the evening in Denver", (text) => {
  expect(read(text)).toBe("2015-03-10T00:00:00.000Z");
});

test.each([
  ["3/9/2015 18:00", "day or the month first"],
  ["2015-02-30 18:00", "not a real date"],
  ["2015-03-08 02:30", "clocks go forward"],
  ["2015-03-09", "no time of day"],
  ["2015-03-09 18:00 EST", '"est"'],
  ["42072.75", "not a date"],
  ["March 9 18:00", "not a date"],
])("%s is refused with its cause", (text, cause) => {
  expect(read(text)).toContain(cause);
});

test("a date with slashes is read when its order is sure or given", () => {
  expect(read("3/19/15 6:00 AM")).toBe("2015-03-19T12:00:00.000Z");
  expect(read("19/3/2015 12:00 AM")).toBe("2015-03-19T06:00:00.000Z");
  expect(read("3/9/2015 6:00", { dateOrder: "dmy" })).toBe("2015-09-03T12:00:00.000Z");
});

test("a limit of a day alone, or of 23:59, is the end of that day", () => {
  expect(read("2015-03-09", { role: "limit" })).toBe("2015-03-10T05:59:59.000Z");
  expect(read("2015-03-09 11:59 pm", { role: "limit" })).toBe("2015-03-10T05:59:59.000Z");
});

test("the hour that happens twice is read in the student's favour", () => {
  expect(read("2015-11-01 01:30")).toBe("2015-11-01T07:30:00.000Z");
  expect(read("2015-11-01 01:30", { role: "limit" })).toBe("2015-11-01T08:30:00.000Z");
});

test.each("en de fr es it pt nl tr sv da nb pl".split(" "))("every month is read in %s", (locale) => {
  const format = new Intl.DateTimeFormat(locale, { dateStyle: "full", timeZone: "UTC" });
  for (let month = 0; month < 12; month++) {
    const date = new Date(Date.UTC(2015, month, 10, 18));
    expect(read(`${format.format(date)}, 18:00`, { timeZone: "UTC" })).toBe(date.toISOString());
  }
});
