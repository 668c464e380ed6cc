import fc from "fast-check";
import { expect, test } from "vitest";
import { parseLevel, parseLevels, printLevel } from "../../../src/maze-api/apples/level-file.js";
import { smallLevel } from "../../support/apples.js";

const CLEAN = "  #####\n###   #\n#@O +%#\n#######\n";

test.each([
  ["CRLF and no last newline", CLEAN.trimEnd().replaceAll("\n", "\r\n")],
  ["blank lines and trailing spaces", `\n\n${CLEAN.replaceAll("\n", " \t\n")}\n`],
  ["an indent", CLEAN.replace(/^(?=.)/gm, "    ")],
  ["no-break spaces", CLEAN.replaceAll(" ", "\u00a0")],
  ["a lower-case apple", CLEAN.replace("O", "o")],
  ["a size and a number above it", `4 7\nLevel #1\n${CLEAN}`],
  ["a comment after a row", CLEAN.replace("%#", "%# ; start here")],
  ["XSB", "  #####\n###   #\n#@$ .*#\n#######\n"],
  ["XSB with - and _ for floor", "--#####\n###_-_#\n#@$-.*#\n#######\n"],
  ["XSB with run lengths", "2-5#|3#3-#|#@$-.*#|7#\n"],
  ["a drawing in a comment block", `${CLEAN}Comment:\n###\n#@#\nComment-End:\n`],
])("a level with %s reads as the clean one", (_, text) => {
  expect(printLevel(parseLevel(text))).toBe(CLEAN);
});

test("+ and * mean a store and cheese in our files, and the player and a box on goals in XSB", () => {
  expect(parseLevel("######\n#@O+*#\n######")).toMatchObject({ mice: [7], apples: [8], cheese: [10] });
  const xsb = parseLevel("######\n#+$ *#\n######");
  expect([xsb.mice, xsb.apples, xsb.cheese, [...xsb.stores.keys()]]).toEqual([[7], [8, 10], [], [7, 10]]);
});

test("a collection gives each level with its title, from above or below", () => {
  const level = "#####\n#@$.#\n#####\n";
  const text = `; A set\n\n; 1\n\n${level}\n; 2\n'Second'\n\n${level}\n${level}Title: Third\nAuthor: student01\n\n# Fourth\n${level}`;
  expect(parseLevels(text).map(({ title }) => title)).toEqual([undefined, "Second", "Third", "Fourth"]);
});

test.each([
  ["", 1, "there is no level here"],
  ["; title\n#####\n#@X+#\n#####", 3, '"X" is not a cell'],
  ["######\n#@$$.#\n#O . #\n######", 3, '"O" is not a cell'],
  ["#####\n#@\tO+#\n#####", 2, "a tab has no fixed width"],
  ["\n#####\n# O+#\n#####", 2, "no mouse"],
  ["#####\n#@O+#\n# @ #\n#####", 3, "one mouse too many"],
  ["#####\n#@ +#\n#####", 1, "no apple"],
  ["######\n#@OO+#\n######", 1, "2 apples, but only 1 storage place"],
  ["######\n#@O+ #\n#   \n######", 3, "gap"],
  ["######\n#@O+ #\n#    #\n     #\n######", 4, "gap"],
  ["######\n#@O+ #\n## ###", 3, "gap"],
  ["#######\n#@++#O#\n#######", 2, "apple on this line is walled off"],
  ["#######\n#@O+#*#\n#######", 2, "cheese on this line is walled off"],
  ["######\n#@O+&#\n######", 1, "a storage area each"],
  ["######\n#@O+=#\n######", 1, "no second mouse"],
  [`${"#".repeat(101)}\n#@O+#`, 1, "at most 100 rows and columns"],
  [`${CLEAN}\n${CLEAN}`, 6, "a second level starts here"],
])("the broken level %j is refused with its line and cause", (text, line, cause) => {
  expect(() => parseLevel(text)).toThrow(expect.objectContaining({ line, message: expect.stringContaining(cause) }));
});

test("a printed level reads back the same", () => {
  fc.assert(
    fc.property(smallLevel, (text) => void expect(parseLevel(printLevel(parseLevel(text)))).toEqual(parseLevel(text))),
  );
});
