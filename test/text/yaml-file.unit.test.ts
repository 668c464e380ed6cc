import { expect, test } from "vitest";
import * as z from "zod";
import { YamlFile } from "../../src/text/yaml-file.js";

test.each([
  ["```yaml\na: 1\nb: 2\n```", "remove the ``` lines"],
  ['// marks\n{\n  "a": 1\n}', "a comment starts with #"],
  ["a:\u00a01\nb: 2", "no-break space"],
])("what pasting left in %j is named", (text, cause) => {
  expect(() => new YamlFile("r.yaml", text)).toThrow(cause);
});

test.each([
  ['points: "2.5"', 'r.yaml:1: "points" must be a number, not "2.5". Take the quotes off.'],
  ['fullView: "true"', "Take the quotes off."],
  ["title: 2015", '"title" must be text, not 2015. Put it in quotes.'],
  ["points: ten", /not "ten"$/],
  ["\n", "this file is empty"],
])("the message for %j says what to change", (text, message) => {
  const schema = z.object({ points: z.number(), fullView: z.boolean(), title: z.string() }).partial();
  expect(() => new YamlFile("r.yaml", text).checked(schema)).toThrow(message);
});

test.each([
  ["a: 1\ntitle: P6: the maze\n", ":2: put this value in quotes"],
  ["tests:\n  - id: a\n   points: 1\n", ":3: this line is not indented like the others"],
  ["tests:\n  - id: a\n  points: 1\n", ":3: this line is not indented like the others"],
  ["a: 1\ntitle = x\nb: 2\n", ':2: write each line as "key: value"'],
  ["tests:\n  - { id: a points: 1 }\n", ":2: a comma is missing"],
  ["a: [1]\nchecks: [compiles\ntests: []\n", ":2: what begins on this line has no closing ]"],
  ["tests:\n  - { id: a, needs: [b]\n  - { id: b }\n", ":2: what begins on this line has no closing }"],
  ['a: 1\ntitle: "abc\nb: 2\nc: 3\n', ':2: what begins on this line has no closing "'],
])("the slip in %j is put in plain words, at its line", (text, message) => {
  expect(() => new YamlFile("r.yaml", text)).toThrow(`r.yaml${message}`);
});

test.each(["---\na: 1\n", "---\na: 1\n---\n", "a: 1\n---\n# b: 2\n", "a: 1\n---\nNotes for next term.\n"])(
  "lines of dashes in %j do no harm",
  (text) => expect(new YamlFile("r.yaml", text)).toMatchObject({ data: { a: 1 }, unreadFromLine: undefined }),
);
