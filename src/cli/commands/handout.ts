import { join } from "node:path";
import { AUTOGRADER_ZIP, gradescopeZip } from "../../authoring/handout/gradescope-zip.js";
import { starterRepository } from "../../authoring/handout/starter-repository.js";
import { GRADER_COMMAND } from "../../authoring/handout/workflows.js";
import { refuseUnlessEmpty, writeTree } from "../../authoring/tree.js";
import { loadRubric, publicMazesWarning } from "../../disk/rubrics.js";
import { InputError } from "../../text/errors.js";
import { printable } from "../../text/printable.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { warn } from "../terminal.js";
import { withSandbox } from "../with-sandbox.js";

interface Flags {
  readonly out: string;
  readonly language?: string;
  readonly for: "students" | "gradescope";
}

export async function handout(name: string, { out, language, for: audience }: Flags): Promise<ExitCode> {
  const rubric = await withSandbox({ jail: true }, (sandbox) => loadRubric(name, sandbox));
  if (audience === "gradescope" && language) {
    throw new InputError('an autograder takes each of the rubric\'s "languages", so leave --language out.');
  }
  // That also keeps the autograder, with its final mazes, from landing in the students' repository.
  refuseUnlessEmpty(out);
  writeTree(
    out,
    audience === "gradescope"
      ? new Map([[AUTOGRADER_ZIP, await gradescopeZip(rubric)]])
      : await starterRepository(rubric, language),
  );
  const warning = publicMazesWarning(rubric);
  if (warning) warn(warning);
  const message =
    audience === "gradescope"
      ? `Wrote ${join(out, AUTOGRADER_ZIP)}. Upload it to Gradescope as the autograder. It holds the final tests, so keep it from students.`
      : `Wrote the starter repository to ${out}. Give students all of it, hidden files included. In it, they run:\n  ${GRADER_COMMAND} test`;
  process.stdout.write(printable(`${message}\n`));
  return EXIT.ok;
}
