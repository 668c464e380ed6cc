import { join } from "node:path";
import { newAssignment, SECRET_FILE } from "../../course/authoring/new-assignment.js";
import { newSecret } from "../../course/authoring/secret-random.js";
import { refuseUnlessEmpty, writeTree } from "../../course/authoring/tree.js";
import { loadRubric } from "../../grader/rubric/load.js";
import { LOCAL_RUBRIC, shippedRubrics } from "../../grader/rubric/locate.js";
import { InputError } from "../../io/input-error.js";
import { printable } from "../../io/printable.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { withSandbox } from "../with-sandbox.js";

export async function newCommand(
  folder: string,
  flags: { readonly from: string; readonly secret?: string },
): Promise<ExitCode> {
  if (flags.secret?.trim() === "") throw new InputError("--secret is empty. Leave it out to get a random one.");
  refuseUnlessEmpty(folder);
  const rubric = await loadRubric(flags.from);
  const tree = await withSandbox({ jail: true }, (sandbox) =>
    newAssignment(rubric, flags.secret ?? newSecret(), sandbox),
  );
  writeTree(folder, tree);
  // A folder named like a shipped rubric would be taken for that rubric.
  const path = shippedRubrics().includes(folder) ? `./${folder}` : folder;
  const quoted = /^[\w./-]+$/.test(path) ? path : `"${path}"`;
  const lines = [
    `Wrote ${join(folder, LOCAL_RUBRIC)}. Keep that folder from students.`,
    ...(tree.has(SECRET_FILE)
      ? [`Its final mazes are new, and follow from the secret in ${join(folder, SECRET_FILE)}.`]
      : []),
    "",
    "Edit the rubric as you like, and then:",
    `  mazegrade verify ${quoted}`,
    `  mazegrade handout ${quoted} --out handout`,
  ];
  process.stdout.write(printable(`${lines.join("\n")}\n`));
  return EXIT.ok;
}
