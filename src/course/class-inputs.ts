import { existsSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { realFolder, realPlace } from "../io/files.js";
import { shippedRubrics } from "../io/package-paths.js";
import { InputError } from "../text/errors.js";
import { asArgument } from "../text/shell.js";
import { allOf } from "../text/words.js";
import { isSheetIn } from "./decisions/sheets.js";
import { INPUT_NAMES, type State, type StoredInputs } from "./export/state.js";

/** What a class is graded from. */
export interface ClassInputs extends StoredInputs {
  readonly out: string;
  readonly download: string;
}

/** What the command line gives. `false` is `--no-gradebook` and the like, which make the folder forget one. */
export interface GivenInputs extends Omit<StoredInputs, "gradebook" | "roster" | "adjustments"> {
  readonly out: string;
  readonly gradebook?: string | false;
  readonly roster?: string | false;
  readonly adjustments?: readonly string[] | false;
}

export interface Recalled {
  readonly inputs: ClassInputs;
  /** What came from the last run, as it would be typed. */
  readonly reused: readonly string[];
  /** What the last run had, and this one goes without. */
  readonly warnings: readonly string[];
}

export const GRADEBOOK_OPTIONS = ["column", "scale", "missing"] as const;
const REMEDIES = {
  download: "Name it, or a new one, after mazegrade grade.",
  rubric: "Name it, or a new one, with --rubric.",
  gradebook: "Name it, or a new one, with --gradebook, or go without with --no-gradebook.",
  roster: "Name it, or a new one, with --roster, or go without with --no-roster.",
  adjustments: "Name it, or a new one, with --adjustments, or go without with --no-adjustments.",
};

/** What the last run into a results folder was graded from, with paths that work from the current folder. */
export function lastInputs(out: string, { inputs }: State): StoredInputs {
  return withPaths(inputs, (path) => {
    // Version 1 of the state went by the results folder's name, even where that is a link.
    const [real, named] = [resolve(realFolder(out), path), resolve(out, path)];
    return shownPath(existsSync(real) || !existsSync(named) ? real : named);
  });
}

/** Fills in what the command line leaves out from the last run into the same results folder. */
export function recallInputs({ out, ...given }: GivenInputs, last: StoredInputs): Recalled {
  // The options belong to their sheet: another may have other columns and points.
  const lost: (keyof StoredInputs)[] = given.gradebook === undefined ? [] : [...GRADEBOOK_OPTIONS];
  // A command that names its download may be for another assignment, whose sheets may order their dates differently.
  const sheetsOf = ({ gradebook, adjustments }: Pick<GivenInputs, "gradebook" | "adjustments">): string[] =>
    [gradebook || [], adjustments || []].flat().map(realPlace);
  if (given.download !== undefined && sheetsOf(given).some((file) => !sheetsOf(last).includes(file)))
    lost.push("dateOrder");
  const kept: StoredInputs = Object.fromEntries(
    Object.entries(last).filter(([key, value]) => {
      const isFree = given[key as keyof StoredInputs] === undefined && !lost.some((option) => option === key);
      return isFree && value !== undefined;
    }),
  );
  checkStillThere(kept);
  const download = given.download ?? kept.download;
  if (download === undefined) {
    throw new InputError(
      `${out} remembers no class. Name the students' work: mazegrade grade submissions.zip --out ${asArgument(out)}`,
    );
  }
  const chosen = INPUT_NAMES.map((name) => [name, given[name] === false ? undefined : (given[name] ?? kept[name])]);
  const inputs: ClassInputs = { ...Object.fromEntries(chosen), out, download };
  const stray = GRADEBOOK_OPTIONS.find((option) => inputs[option] !== undefined);
  if (stray && inputs.gradebook === undefined) throw new InputError(`--${stray} needs --gradebook`);
  return { inputs, reused: asTyped(kept), warnings: droppedSince(last, inputs) };
}

/** Paths are kept relative to the results folder, so that a course's folder can be moved as a whole. */
export function storedInputs({ out, ...inputs }: ClassInputs): StoredInputs {
  return withPaths(inputs, (path) => relative(realFolder(out), realPlace(path)).replaceAll(sep, "/") || ".");
}

function withPaths(inputs: StoredInputs, change: (path: string) => string): StoredInputs {
  const { download, rubric, gradebook, roster, adjustments } = inputs;
  const shipped = shippedRubrics();
  // A shipped rubric's name wins over a file of that name, so such a file keeps a `./`.
  const asFile = (path: string): string => (shipped.includes(path) ? `./${path}` : path);
  return {
    ...inputs,
    download: download && change(download),
    rubric: rubric === undefined || shipped.includes(rubric) ? rubric : asFile(change(rubric)),
    gradebook: gradebook && change(gradebook),
    roster: roster && change(roster),
    adjustments: adjustments?.map(change),
  };
}

function shownPath(absolute: string): string {
  const near = relative(".", absolute) || ".";
  return isAbsolute(near) || near.length > absolute.length ? absolute : near;
}

function checkStillThere(kept: StoredInputs): void {
  for (const [input, remedy] of Object.entries(REMEDIES) as [keyof typeof REMEDIES, string][]) {
    const isShipped = input === "rubric" && shippedRubrics().includes(kept.rubric ?? "");
    const file = [kept[input] ?? []].flat().find((path) => !isShipped && !existsSync(path));
    const what = input === "adjustments" ? "these adjustments" : `this ${input}`;
    if (file) throw new InputError(`earlier runs used ${what}, and the file is gone. ${remedy}`, { file });
  }
}

function asTyped(inputs: StoredInputs): string[] {
  return Object.entries(inputs).flatMap(([key, value]: [string, StoredInputs[keyof StoredInputs]]) => {
    const flag = key === "download" ? "" : `--${key.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)} `;
    return [value ?? []].flat().map((one) => (typeof one === "string" ? flag + asArgument(one) : flag.trim()));
  });
}

function droppedSince(last: StoredInputs, now: ClassInputs): string[] {
  const warnings: string[] = [];
  const inUse = new Set(now.adjustments?.map(realPlace));
  const dropped = last.adjustments?.filter((file) => !inUse.has(realPlace(file)) && !isSheetIn(now.out, file)) ?? [];
  if (dropped.length > 0) {
    const remedy = "To keep a file, name it with an --adjustments of its own.";
    warnings.push(
      `The last run read ${allOf(dropped)}, and this one does not, so those decisions no longer count. ${remedy}`,
    );
  }
  if (now.gradebook !== undefined && last.missing === "zero" && now.missing === undefined) {
    warnings.push("The last run had --missing zero. A --gradebook that is named again starts without its options.");
  }
  return warnings;
}
