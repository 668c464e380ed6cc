import { join } from "node:path";
import { keptMazes, newAssignment, newSecret, SECRET_FILE } from "../../authoring/new-assignment.js";
import { refuseUnlessEmpty, writeTree } from "../../authoring/tree.js";
import { LOCAL_RUBRIC, loadRubric } from "../../disk/rubrics.js";
import { shippedRubrics } from "../../io/package-paths.js";
import { InputError } from "../../text/errors.js";
import { printable } from "../../text/printable.js";
import { asArgument } from "../../text/shell.js";
import { allOf } from "../../text/words.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { warn } from "../terminal.js";
import { withSandbox } from "../with-sandbox.js";

export async function newCommand(
  folder: string,
  flags: { readonly from: string; readonly secret?: string },
): Promise<ExitCode> {
  if (flags.secret?.trim() === "") throw new InputError("--secret is empty. Leave it out to get a random one.");
  refuseUnlessEmpty(folder);
  const { rubric, tree } = await withSandbox({ jail: true }, async (sandbox) => {
    const model = await loadRubric(flags.from, sandbox);
    return { rubric: model, tree: await newAssignment(model, flags.secret ?? newSecret(), sandbox) };
  });
  writeTree(folder, tree);
  const kept = keptMazes(rubric).map(({ id }) => id);
  if (kept.length > 0)
    warn(`The mazes of ${allOf(kept)} are not new, because the output that they expect goes with them.`);
  // A folder named like a shipped rubric would be taken for that rubric.
  const quoted = asArgument(shippedRubrics().includes(folder) ? `./${folder}` : folder);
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
