import { posix } from "node:path";
import { Document, isMap, isScalar, isSeq, visit } from "yaml";
import { CATALOGUE } from "../catalogue.js";
import type { Audience } from "../grader/assignment.js";
import type { Part, Rubric } from "../grader/rubric/rubric.js";
import { RUBRIC_VERSION, type RubricKeys, rubricSchemaOf, type TestKeys } from "../grader/rubric/schema.js";
import type { SourceFile } from "../sandbox/program.js";
import { addFile, type Tree } from "./tree.js";

export interface Flattened {
  readonly keys: RubricKeys;
  /** The files that the keys name. */
  readonly tree: Tree;
}

/** A rubric that stands alone, with no `extends` and no examples. For students it also loses its final tests and deadline. */
export function flatten(rubric: Rubric, audience: Audience): Flattened {
  const isForStudents = audience === "students";
  const { extends: _, $schema: __, examples: ___, ...keys } = rubric.source.keys;
  const tree: Tree = new Map();
  const add = (folder: string, { path, text }: SourceFile): string => addFile(tree, folder, path, text);
  const withFiles = (checks: RubricKeys["checks"], parts: readonly Part[], folder: string): RubricKeys["checks"] =>
    checks?.map((check, index) => {
      const named = Object.entries(parts[index]?.files ?? {}).map(([key, file]) => [key, add(folder, file)]);
      return typeof check === "string" ? check : { ...check, ...Object.fromEntries(named) };
    });
  const tests = rubric.tests.flatMap(({ stage, maze, inputFiles, parts }, index): TestKeys[] => {
    const given = keys.tests?.[index];
    if (!given || (isForStudents && stage === "final")) return [];
    const folder = (usual: string): string => (stage === "final" ? "private" : usual);
    const copies = {
      maze: maze && addFile(tree, folder("mazes"), maze.name, maze.text),
      inputFiles: inputFiles?.map((file) => add(folder("inputs"), file)),
      checks: withFiles(given.checks, parts, folder("outputs")),
    };
    return [{ ...given, ...copies }];
  });
  // The output that only final tests expect is as secret as their mazes.
  const isShown = !isForStudents || tests.some(({ maze, checks }) => maze && !checks);
  const isSecret = !isShown && rubric.mazeParts.some(({ check }) => check.looksAt === "text");
  const checks = isSecret ? undefined : withFiles(keys.checks, rubric.mazeParts, "outputs");
  const provided = rubric.provided.map(({ path, text }) =>
    addFile(
      tree,
      posix.join(isForStudents ? ".mazegrade/provided" : "provided", posix.dirname(path)),
      posix.basename(path),
      text,
    ),
  );
  const starters = rubric.starters.map((file) => add(isForStudents ? ".mazegrade/starters" : "starters", file));
  let flat: RubricKeys = {
    ...keys,
    version: RUBRIC_VERSION,
    title: rubric.title,
    starters: starters.length > 0 ? starters : undefined,
    provided: provided.length > 0 ? provided : undefined,
    checks,
    // The test that made files possible may be a final one, which students do not get.
    allowFiles: (isForStudents && rubric.hasFiles && !rubric.readsMaze) || keys.allowFiles,
    deadline: isForStudents ? undefined : keys.deadline,
    tests,
  };
  for (const { copyKeys } of rubric.catalogue.assignments) flat = copyKeys?.(flat, rubric, audience, add) ?? flat;
  return { keys: flat, tree };
}

/** Writes keys in the schema's order, each under a comment that says what it is for. */
export function rubricText(keys: RubricKeys, opening: string, closing?: string): string {
  const { shape } = rubricSchemaOf(CATALOGUE);
  const names = Object.keys(shape) as (keyof RubricKeys)[];
  const document = new Document(Object.fromEntries(names.map((name) => [name, keys[name]])), {
    aliasDuplicateObjects: false,
  });
  visit(document, (_, node, path) => {
    if (!isMap(node) && !isSeq(node)) return;
    const isListOfWords = isSeq(node) && node.items.every(isScalar) && JSON.stringify(node).length < 90;
    node.flow = isListOfWords || (isMap(node) && path.length > 1 && JSON.stringify(node).length < 130);
  });
  for (const { key } of isMap(document.contents) ? document.contents.items : []) {
    const description = isScalar(key) && shape[key.value as keyof RubricKeys].unwrap().description;
    if (description) Object.assign(key, { commentBefore: ` ${description}`, spaceBefore: true });
  }
  const asComment = (text: string): string => text.replace(/^(?=.)/gm, " ");
  Object.assign(document, { commentBefore: asComment(opening), comment: closing && asComment(closing) });
  return document.toString({ lineWidth: 0, flowCollectionPadding: true });
}
