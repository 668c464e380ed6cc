import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { CATALOGUE } from "../../../src/catalogue.js";
import { checksOf, rubricJsonSchema, rubricSchemaOf } from "../../../src/grader/rubric/schema.js";
import { shippedRubrics } from "../../../src/io/package-paths.js";

const isValid = new Ajv({ allowUnionTypes: true }).compile(rubricJsonSchema(CATALOGUE));

test.each(shippedRubrics())("the schema accepts %s", (name) => {
  expect(isValid(parse(readFileSync(`rubrics/${name}.yaml`, "utf8"))), JSON.stringify(isValid.errors)).toBe(true);
});

test.each([
  { tets: [] },
  { checks: ["compile"] },
  { checks: [{ check: "few-turns", alowance: 2 }] },
  { tests: [{ id: "a" }] },
  { tests: [{ id: "a", points: 1, checks: [{ check: "creates-grid" }] }] },
])("the schema refuses %j", (keys) => expect(isValid(keys)).toBe(false));

test("the reference page names every key, every check and each check's own keys", () => {
  const page = readFileSync("docs/rubrics.md", "utf8");
  const testKeys = Object.keys(rubricSchemaOf(CATALOGUE).shape.tests.unwrap().element.shape);
  const names = [
    ...Object.keys(rubricSchemaOf(CATALOGUE).shape),
    ...testKeys,
    ...checksOf(CATALOGUE).flatMap(({ name, options }) => [name, ...Object.keys(options)]),
  ];
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
