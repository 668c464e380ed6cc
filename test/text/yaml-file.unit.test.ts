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
