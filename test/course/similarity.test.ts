import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generatedClass } from "../../bench/independent-solutions.mjs";
import { passageHashes } from "../../src/course/similarity/passages.js";
import { similarPairs } from "../../src/course/similarity/similar-pairs.js";
import { worldNamed } from "../../src/maze-api/worlds.js";
import { download, gradeDownload } from "../support/course.js";
import { CORRECT, loadRubric } from "../support/grading.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const { api } = worldNamed("chihiro");

async function pairsOf(sources: string[], starters: string[] = []) {
  const file = (text: string) => ({ path: "P6.js", text });
  const students = sources.map(async (text, index) => ({
    id: `${index}`,
    origin: `${index}`,
    hashes: await passageHashes([file(text)], api),
    files: async () => [file(text)],
  }));
  return (await similarPairs(await Promise.all(students), starters.map(file), api)).map(({ sides }) =>
    sides.map(({ id }) => id),
  );
}

test(
  "5 disguised copies among 100 independent solutions are in the top 10 pairs, and keep their marks",
  SOAK,
  async () => {
    const students = generatedClass({ size: 105, copies: 5 });
    const folder = scratch(Object.fromEntries(students.map(({ id, source }) => [`${id}/P6.js`, source])));
    const { results, scores } = await gradeDownload(folder);
    const planted = students.filter(({ copyOf }) => copyOf).map(({ id, copyOf }) => [copyOf, id]);
    expect(planted).toHaveLength(5);
    expect(results.similar?.slice(0, 10).map(({ ids }) => ids)).toEqual(expect.arrayContaining(planted));
    expect(new Set(Object.values(scores))).toEqual(new Set([100]));
  },
);

test("Java has the same passages after renaming, reformatting and reordering", async () => {
  const left = "static void left(Maze m) { while (m.getColumn() > 0) { m.moveLeft(); } }";
  const up = 'static int up(Maze m) { for (int i = m.getRow(); i > 0; i--) m.moveUp(); return "a".length(); }';
  const disguise = (code: string) =>
    code.replace(/\bm\b/g, "maze").replace('"a"', '"b"').replaceAll("{", "\n{ // Mine\n");
  const hashes = async (text: string) => (await passageHashes([{ path: "P6.java", text }], api)).sort();
  const original = await hashes(`class P6 { ${left} ${up} }`);
  expect(original.length).toBeGreaterThan(20);
  expect(await hashes(disguise(`public class P6 { private ${up} ${left} }`))).toEqual(original);
});

test("starter code and code common to the class are no lead", async () => {
  expect(await pairsOf([CORRECT.js, CORRECT.js, ""])).toEqual([["0", "1"]]);
  expect(await pairsOf([CORRECT.js, CORRECT.js, ""], [CORRECT.js])).toEqual([]);
  expect(await pairsOf(Array(12).fill(CORRECT.js))).toEqual([]);
});

test("members of a group are not paired, and the comparison can be switched off", SOAK, async () => {
  const { results } = await gradeDownload(download("gradescope"));
  expect(results.similar?.map(({ ids }) => ids)).toEqual([["00901", "00903"]]);
  expect((await gradeDownload(download("gradescope"), { similarity: false })).results.similar).toBeUndefined();
});

test("each student's own code is written out flat, as clean text", async () => {
  const { out } = await gradeDownload(
    scratch({
      "student01/lab/src/P6.js": Buffer.from(`\ufeff${CORRECT.js.replaceAll("\n", "\r\n")}`, "utf16le"),
      "student01/lab/src/lib/steps.js": "export const a = 1;",
      "student01/lab/old/copy/P6.js": "old",
      "student01/lab/package.json": "{}",
    }),
  );
  expect(readdirSync(join(out, "sources/student01"))).toEqual(["P6.js", "steps.js"]);
  expect(readFileSync(join(out, "sources/student01/P6.js"), "utf8")).toBe(CORRECT.js);
});

test("identical files are always reported as such, however short or common, but no starter is", async () => {
  const works = { short1: "solve();", short2: "solve();\r\n", empty1: "// To do", empty2: "// To do" };
  for (let number = 1; number <= 7; number++) works[`common${number}`] = CORRECT.js;
  const [{ text: starter, path }] = (await loadRubric("chihiro")).starters;
  const files = Object.fromEntries(Object.entries(works).map(([id, text]) => [`${id}/P6.js`, text]));
  const { results } = await gradeDownload(
    scratch({ ...files, "short3/p6.js": "solve();", [`idle1/${path}`]: starter, [`idle2/${path}`]: starter }),
  );
  const pairs = [
    ...[2, 3, 4, 5, 6, 7].map((number) => ["common1", `common${number}`]),
    ["short1", "short2"],
    ["short1", "short3"],
  ];
  expect(results.similar).toEqual(pairs.map((ids) => ({ ids, percent: 100, identical: ["P6.js"] })));
});
