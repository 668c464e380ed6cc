import * as z from "zod";
import { strict } from "../../io/schema.js";
import { CHECKS } from "../checks/checks.js";
import { checks, partKeys, rubricSchema } from "./schema.js";

/** The rubric's keys for an editor to complete and check, with each check's own options spelt out. */
export function rubricJsonSchema(): object {
  const withOptions = CHECKS.map(({ name, title, options }) =>
    strict({ ...options, ...partKeys, check: z.literal(name) }).describe(title),
  );
  const part = z.union([z.enum(CHECKS.map(({ name }) => name)), ...withOptions]);
  const settings = { target: "draft-7", io: "input" } as const;
  const { $schema: _, ...partSchema } = z.toJSONSchema(part, settings);
  const whole = z.toJSONSchema(rubricSchema, {
    ...settings,
    override({ zodSchema, jsonSchema }): void {
      if (zodSchema !== checks.element) return;
      for (const key of Object.keys(jsonSchema)) delete jsonSchema[key];
      jsonSchema.$ref = "#/definitions/check";
    },
  });
  return { title: "A mazegrade rubric", ...whole, definitions: { check: partSchema } };
}
