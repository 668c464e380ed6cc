import { grade, loadRubric } from "./grading.js";
import { type Files, scratch } from "./scratch.js";

export const SMALL_GRID = "S.#\n#..\n#.G\n";

/** A folder with a rubric of these keys, for a Solver on one small grid unless they say otherwise. */
export function rubricWith(keys: object, files: Files = {}) {
  const usual = {
    world: "grid",
    files: ["Solver"],
    checks: ["reaches-goal"],
    tests: [{ id: "one", points: 10, maze: "maze.txt" }],
  };
  return scratch({
    "mazegrade.yaml": JSON.stringify({ ...usual, ...keys }, undefined, 1),
    "maze.txt": SMALL_GRID,
    ...files,
  });
}

/** The result of the rubric's first test, with its first finding. */
export async function resultOf(work: Files, keys: object, files?: Files) {
  const [result] = (await grade(work, rubricWith(keys, files))).tests;
  return { ...result, ...result.findings[0] };
}

/** The message with which the rubric is refused. */
export async function refusalOf(keys: object, files?: Files) {
  const folder = rubricWith(keys, files);
  return loadRubric(folder).then(
    () => "not refused",
    (error) => `${error.name} ${error.message.replace(`${folder}/`, "")}`,
  );
}

export const solverJava = (body: string, members = "") => ({
  "Solver.java": `import java.io.*; import java.nio.file.*; import java.util.*;\npublic class Solver { public static void main(String[] args) throws Exception {\n${body}\n}\n${members}\n}`,
});
