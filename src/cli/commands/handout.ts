import { join } from "node:path";
import { refuseUnlessEmpty, writeTree } from "../../course/authoring/tree.js";
import { AUTOGRADER_ZIP, gradescopeZip } from "../../course/handout/gradescope-zip.js";
import { starterRepository } from "../../course/handout/starter-repository.js";
import { GRADER_COMMAND } from "../../course/handout/workflows.js";
import { publicMazesWarning } from "../../grader/public-mazes.js";
import { loadRubric } from "../../grader/rubric/load.js";
import { InputError } from "../../io/input-error.js";
import { printable } from "../../io/printable.js";
import type { LanguageName } from "../../sandbox/program.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { warn } from "../terminal.js";

interface Flags {
  readonly out: string;
  readonly language?: LanguageName;
  readonly for: "students" | "gradescope";
}

export async function handout(name: string, { out, language, for: audience }: Flags): Promise<ExitCode> {
  const rubric = await loadRubric(name);
  if (audience === "gradescope" && language) {
    throw new InputError('an autograder takes each of the rubric\'s "languages", so leave --language out.');
  }
  // That also keeps the autograder, with its final mazes, from landing in the students' repository.
  refuseUnlessEmpty(out);
  writeTree(
    out,
    audience === "gradescope"
      ? new Map([[AUTOGRADER_ZIP, await gradescopeZip(rubric)]])
      : starterRepository(rubric, language),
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
