import { CATALOGUE } from "../../catalogue.js";
import { rubricJsonSchema } from "../../grader/rubric/schema.js";
import { jsonText } from "../../text/printable.js";
import { EXIT, type ExitCode } from "../exit-codes.js";

export function schema(): ExitCode {
  process.stdout.write(jsonText(rubricJsonSchema(CATALOGUE)));
  return EXIT.ok;
}
