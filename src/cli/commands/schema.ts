import { rubricJsonSchema } from "../../grader/rubric/json-schema.js";
import { jsonText } from "../../reports/json.js";
import { EXIT, type ExitCode } from "../exit-codes.js";

export function schema(): ExitCode {
  process.stdout.write(jsonText(rubricJsonSchema()));
  return EXIT.ok;
}
