import { join } from "node:path";
import { newAssignment, newSecret, SECRET_FILE } from "../../authoring/new-assignment.js";
import { refuseUnlessEmpty, writeTree } from "../../authoring/tree.js";
import { LOCAL_RUBRIC, loadRubric, shippedRubrics } from "../../disk/rubrics.js";
import { InputError } from "../../text/errors.js";
import { printable } from "../../text/printable.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { withSandbox } from "../with-sandbox.js";

export async function newCommand(
  folder: string,
  flags: { readonly from: string; readonly secret?: string },
): Promise<ExitCode> {
  if (flags.secret?.trim() === "") throw new InputError("--secret is empty. Leave it out to get a random one.");
  refuseUnlessEmpty(folder);
  const tree = await withSandbox({ jail: true }, async (sandbox) =>
    newAssignment(await loadRubric(flags.from, sandbox), flags.secret ?? newSecret(), sandbox),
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
