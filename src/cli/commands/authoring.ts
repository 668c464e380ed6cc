import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { autograde as gradeInLayout } from "../../authoring/handout/autograde.js";
import { AUTOGRADER_ZIP, gradescopeZip } from "../../authoring/handout/gradescope-zip.js";
import { PLAYGROUND } from "../../authoring/handout/playground-page.js";
import { languageOfHandout, writeHandout } from "../../authoring/handout/refresh.js";
import { starterRepository } from "../../authoring/handout/starter-repository.js";
import { keptMazes, newAssignment, newSecret, SECRET_FILE } from "../../authoring/new-assignment.js";
import { refuseUnlessEmpty, writeTree } from "../../authoring/tree.js";
import { CATALOGUE } from "../../catalogue.js";
import {
  LOCAL_RUBRIC,
  loadRubric,
  nearestRubric,
  publicMazesWarning,
  shippedRubrics,
  verifyOnDisk,
} from "../../disk/rubrics.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { rubricJsonSchema } from "../../grader/rubric/schema.js";
import { namesIn, realFolder, realPlace } from "../../io/files.js";
import { gradescopeReport } from "../../reports/gradescope.js";
import { verificationText } from "../../reports/verification.js";
import { InputError } from "../../text/errors.js";
import { jsonText, printable } from "../../text/printable.js";
import { asArgument } from "../../text/shell.js";
import { allOf } from "../../text/words.js";
import { noRubricHere } from "../choose-rubric.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { filesOfRubric } from "../output-file.js";
import { paintOut, warn } from "../terminal.js";
import { type JailFlags, withSandbox } from "../with-sandbox.js";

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

export async function verify(
  name: string | undefined,
  flags: JailFlags & { readonly format: string },
): Promise<ExitCode> {
  const chosen = name ?? nearestRubric(".");
  if (chosen === undefined) throw noRubricHere("after verify");
  const verification = await withSandbox(flags, async (sandbox) =>
    verifyOnDisk(await loadRubric(chosen, sandbox), sandbox),
  );
  for (const warning of verification.warnings) warn(warning);
  process.stdout.write(flags.format === "json" ? jsonText(verification) : verificationText(verification, paintOut));
  return { passed: EXIT.ok, failed: EXIT.failed, error: EXIT.ourFault }[verification.status];
}

interface HandoutFlags {
  readonly out: string;
  readonly language?: string;
  readonly for: "students" | "gradescope";
}

export async function handout(name: string, { out, language, for: audience }: HandoutFlags): Promise<ExitCode> {
  const rubric = await loadRubric(name);
  if (audience === "gradescope" && language) {
    throw new InputError('an autograder takes each of the rubric\'s "languages", so leave --language out.');
  }
  const message =
    audience === "gradescope" ? await writeAutograder(rubric, out) : await writeRepository(rubric, out, language);
  const warning = publicMazesWarning(rubric);
  if (warning) warn(warning);
  process.stdout.write(printable(`${message}\n`));
  return EXIT.ok;
}

async function writeAutograder(rubric: Rubric, out: string): Promise<string> {
  const isOurs =
    namesIn(out).join() === AUTOGRADER_ZIP &&
    readFileSync(join(out, AUTOGRADER_ZIP)).includes("grader/dist/mazegrade.cjs");
  // That also keeps the autograder, with its final mazes, from landing in the students' repository.
  if (!isOurs) refuseUnlessEmpty(out);
  writeTree(out, new Map([[AUTOGRADER_ZIP, await gradescopeZip(rubric)]]));
  return `Wrote ${join(out, AUTOGRADER_ZIP)}. Upload it to Gradescope as the autograder. It holds the final tests, so keep it from students.`;
}

async function writeRepository(rubric: Rubric, out: string, language: string | undefined): Promise<string> {
  const inside = filesOfRubric(rubric).find((file) => realPlace(file).startsWith(realFolder(out) + sep));
  if (inside) {
    const cause = `the rubric reads ${inside}, which is in this folder, and nothing is written over. Keep the assignment apart from its handout.`;
    throw new InputError(cause, { file: out });
  }
  const chosen = language ?? languageOfHandout(out) ?? rubric.languages[0] ?? "";
  const tree = await starterRepository(rubric, chosen);
  const { isRefresh, kept, leftOver, mayHoldOldMazes } = writeHandout(out, tree, chosen);
  for (const name of kept)
    warn(
      `${join(out, name)} may have changes of yours, so it was left alone. To get the new one, delete it and run this again.`,
    );
  for (const name of leftOver)
    warn(
      `${join(out, name)} is no part of the handout any more, but may have changes of yours, so it was left alone. Delete it unless students may see it.`,
    );
  if (mayHoldOldMazes.length > 0)
    warn(
      `A maze has left the handout, but may still be in ${allOf(mayHoldOldMazes)}. If it is a final one now, delete those and run this again.`,
    );
  return [
    `${isRefresh ? "Refreshed the starter repository in" : "Wrote the starter repository to"} ${out}. Give students all of it, hidden files included.`,
    tree.has(PLAYGROUND)
      ? `They start with README.md, or just open ${PLAYGROUND}, which also works by itself.`
      : "They start with README.md.",
  ].join("\n");
}

export async function autograde(root: string): Promise<ExitCode> {
  const report = await withSandbox({ jail: true }, (sandbox) => gradeInLayout(root, sandbox));
  process.stdout.write(gradescopeReport(report));
  return report.status === "error" ? EXIT.ourFault : EXIT.ok;
}

export function schema(): ExitCode {
  process.stdout.write(jsonText(rubricJsonSchema(CATALOGUE)));
  return EXIT.ok;
}
