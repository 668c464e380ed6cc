import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { AUTOGRADER_ZIP, gradescopeZip } from "../../authoring/handout/gradescope-zip.js";
import { PLAYGROUND } from "../../authoring/handout/playground-page.js";
import { languageOfHandout, writeHandout } from "../../authoring/handout/refresh.js";
import { starterRepository } from "../../authoring/handout/starter-repository.js";
import { refuseUnlessEmpty, writeTree } from "../../authoring/tree.js";
import { loadRubric, publicMazesWarning } from "../../disk/rubrics.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { namesIn, realFolder, realPlace } from "../../io/files.js";
import { InputError } from "../../text/errors.js";
import { printable } from "../../text/printable.js";
import { allOf, oneOf } from "../../text/words.js";
import { EXIT, type ExitCode } from "../exit-codes.js";
import { filesOfRubric } from "../output-file.js";
import { warn } from "../terminal.js";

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
  const others = rubric.languages.filter((name) => name !== chosen);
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
    ...(language || others.length === 0 ? [] : [`It is for ${chosen}. For another, add --language ${oneOf(others)}.`]),
    tree.has(PLAYGROUND)
      ? `They start with README.md, or just open ${PLAYGROUND}, which also works by itself.`
      : "They start with README.md.",
  ].join("\n");
}
