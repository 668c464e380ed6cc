import { Document, isMap, isScalar, isSeq, visit } from "yaml";
import { Layers } from "../../grader/rubric/layers.js";
import type { Rubric } from "../../grader/rubric/rubric.js";
import { RUBRIC_VERSION, type RubricKeys, rubricSchema, type TestKeys } from "../../grader/rubric/schema.js";
import { lettersOf } from "../../maze-api/position.js";
import { filesOf } from "../../sandbox/program.js";
import { addFile, type Tree } from "./tree.js";

export interface Flattened {
  readonly keys: RubricKeys;
  /** The files that the keys name. */
  readonly tree: Tree;
}

/**
 * A rubric that stands alone, with no `extends` and no examples. For students it also loses its final tests, its
 * deadline and its reference solver, whose moves on their own mazes take its place.
 */
export function flatten(rubric: Rubric, audience: "students" | "staff"): Flattened {
  const isForStudents = audience === "students";
  const { extends: _, $schema: __, examples: ___, reference, deadline, ...keys } = new Layers(rubric.file).keys;
  const tree: Tree = new Map();
  const tests = rubric.tests.flatMap((test, index): TestKeys[] => {
    const given = keys.tests?.[index];
    if (!given || (isForStudents && test.stage === "final")) return [];
    const maze =
      test.maze && addFile(tree, test.stage === "final" ? "private" : "mazes", test.maze.name, test.maze.text);
    const needsMoves = isForStudents && reference !== undefined && test.route !== undefined;
    return [
      { ...given, maze, moves: needsMoves ? lettersOf(test.route.map(({ direction }) => direction)) : given.moves },
    ];
  });
  const starters = rubric.starters.map(({ path, text }) =>
    addFile(tree, isForStudents ? ".mazegrade/starters" : "starters", path, text),
  );
  const flat: RubricKeys = {
    ...keys,
    version: RUBRIC_VERSION,
    title: rubric.title,
    starters: starters.length > 0 ? starters : undefined,
    tests,
  };
  if (isForStudents) return { keys: flat, tree };
  const source = rubric.routeSource?.kind === "reference" ? rubric.routeSource.program : undefined;
  const [referencePath] = source
    ? usedBy(filesOf(source)).map(({ path, text }) => addFile(tree, "reference", path, text))
    : [];
  return { keys: { ...flat, deadline, reference: referencePath }, tree };
}

/** Writes keys in the schema's order, each under a comment that says what it is for. */
export function rubricText(keys: RubricKeys, opening: string, closing?: string): string {
  const { shape } = rubricSchema;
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

/** A lone solver comes with all its neighbours. Only those that it names, directly or not, are worth copying. */
function usedBy<File extends { path: string; text: string }>(files: readonly File[]): File[] {
  const used = files.slice(0, 1);
  const stemOf = ({ path }: File): string => path.replace(/(\/index)?\.\w+$/, "").replace(/.*\//, "");
  for (const user of used)
    used.push(...files.filter((file) => !used.includes(file) && user.text.includes(stemOf(file))));
  return used;
}
