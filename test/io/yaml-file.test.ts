import { expect, test } from "vitest";
import { YamlFile } from "../../src/io/yaml-file.js";

test.each([
  ["```yaml\na: 1\nb: 2\n```", "remove the ``` lines"],
  ['// marks\n{\n  "a": 1\n}', "a comment starts with #"],
  ["a:\u00a01\nb: 2", "no-break space"],
])("what pasting left in %j is named", (text, cause) => {
  expect(() => new YamlFile("r.yaml", text)).toThrow(cause);
});
