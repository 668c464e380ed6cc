import { join } from "node:path";
import { expect, test } from "vitest";
import { InputError } from "../../../src/text/errors.js";
import { CORRECT, grade, loadRubric, SAMPLE_MAZE } from "../../support/grading.js";
import { type Files, scratch } from "../../support/scratch.js";

const rubricIn = (text: string, files: Files = {}) =>
  join(scratch({ "r.yaml": text, "m.txt": SAMPLE_MAZE, ...files }), "r.yaml");
const withTests = (...tests: string[]) =>
  `extends: chihiro\ntests:\n${tests.map((line) => `  - { ${line} }\n`).join("")}`;

test("the chihiro rubric has the course's ten tests of ten marks", async () => {
  const { tests } = await loadRubric("chihiro");
  expect(tests.map(({ id, points, stage, partialCredit }) => `${id} ${points} ${stage} ${partialCredit}`)).toEqual([
    ...["compileTest", "test1", "test2", "test3", "test4", "test5"].map((id) => `${id} 10 preliminary none`),
    ...["test6", "test7", "test8", "test9"].map((id) => `${id} 10 final none`),
  ]);
});

test("a key replaces the extended rubric's whole, and each path is relative to the file that gives it", async () => {
  const rubric = await loadRubric(
    rubricIn("extends: base/b.json\nlimits: { moves: 5 }", {
      "base/b.json":
        '{\n\t"extends": "chihiro", "limits": { "calls": 7 },\n\t"tests": [{ "id": 1, "points": 3, "maze": "sub\\\\x.txt" }]\n}',
      "base/sub/x.txt": SAMPLE_MAZE,
    }),
  );
  expect(rubric.limits).toMatchObject({ moves: 5, calls: 100_000 });
  expect(rubric.tests).toMatchObject([
    { id: "1", maze: { name: "x.txt" }, parts: { length: 3 }, route: { length: 25 } },
  ]);
});

test.each<[string, RegExp, Files?]>([
  ["extends: chihiro\n\ntest: []", /r\.yaml:3: unknown key "test"\. Did you mean "tests"\?/],
  [
    withTests("id: a, points: 1, maze: m.txt", "id: b, pionts: 1"),
    /r\.yaml:4: unknown key "pionts"\. Did you mean "points"\?/,
  ],
  [
    withTests("id: a, points: 1, maze: m.txt", "id: a, points: 1, maze: m.txt"),
    /r\.yaml:4: the test id "a" is used twice/,
  ],
  [withTests("id: a, points: 1, maze: n.txt"), /r\.yaml:3: there is no file "n.txt"\. Did you mean "m.txt"\?/],
  [withTests("id: a, maze: m.txt"), /r\.yaml:3: "points" is missing/],
  [withTests("id: a, points: ten, maze: m.txt"), /r\.yaml:3: "points" must be a number, not "ten"/],
  [withTests("id: a, points: -1, maze: m.txt"), /"points" must be at least 0/],
  [withTests("id: a, points: 1"), /r\.yaml:3: the test "a" needs a "maze" or "checks"/],
  [withTests("id: a, points: 1, checks: [compile]"), /r\.yaml:3: unknown check "compile"\. Did you mean "compiles"\?/],
  [
    withTests("id: a, points: 1, checks: [{ check: compiles, wieght: 2 }]"),
    /r\.yaml:3: unknown key "wieght"\. Did you mean "weight"\?/,
  ],
  [withTests("id: a, points: 1, checks: [follows-route]"), /needs a "maze" for the check follows-route/],
  [withTests("id: a, points: 1, maze: m.txt, stage: hidden"), /"stage" must be preliminary or final, not "hidden"/],
  [
    withTests("id: a, points: 1, maze: m.txt, needs: [a]"),
    /r\.yaml:3: "a" is not a preliminary test that stands before this one/,
  ],
  [
    withTests("id: a, points: 1, maze: y.txt"),
    /y\.txt:3: Yubaba stands on the route, at row 1, column 0/,
    { "y.txt": "3\nC--\nY--\nH--" },
  ],
  [withTests("id: a, points: 1, maze: y.txt"), /y\.txt:3: this row has 2 cells/, { "y.txt": "3\nC--\n--\nH--" }],
  ["extends: chihiro\nroute:\n  - { name: a, repeat: [up, down] }", /r\.yaml:3: "repeat" leads back to where it began/],
  ["extends: chihiro\nforbid: [loop]", /r\.yaml:2: unknown key "forbid"\. To rule .* check: avoids/],
  ["extends: chihiro\nauthor: x", /r\.yaml:2: unknown key "author"\. The keys here are: .*title, task/],
  ["extends: chihiro\nmaze: m.txt", /r\.yaml:2: unknown key "maze"\. It belongs in one of the "tests"/],
  ["extends: chihiro\nfiles: P6", /r\.yaml:2: "files" must be a list, not "P6"\. Write \[P6\]/],
  ["extends: chihiro\ndeadline: 2025-03-09", /r\.yaml:2: "deadline" must be .* Its keys are: due, /],
  ["extends: chihiro\ndeadline: { timeZone: America/Boston }", /Boston" is not a time zone\..*Berlin\.$/],
  ["extends: wall-follower\ngrid: { header: [size] }", /r\.yaml inherits this line\. .* replaces the inherited one/],
  [withTests("id: a, marks: 1, maze: m.txt"), /r\.yaml:3: unknown key "marks"\. .* "points"/],
  ["extends: chihero", /r\.yaml:1: .* Did you mean "chihiro"\?/],
  ["extends: r.yaml", /r\.yaml:1: the rubrics extend each other in a circle/],
  ["extends: chihiro\nseed: 1\nseed: 2", /r\.yaml:3: this key is given twice/],
  ["extends: chihiro\nlimits:\n\tfuel: 1", /r\.yaml:3: YAML is indented with spaces/],
  ["extends: chihiro\nversion: 2", /r\.yaml:2: .* needs a newer mazegrade/],
  ["", /r\.yaml:1: this file is empty/],
  [`# ${"x".repeat(300_000)}`, /r\.yaml: it is larger than the limit of 256 kB/],
  [
    "extends: chihiro\nreference: s.js",
    /s\.js:1: the reference solver fails on .*Maze1\.txt: .*crashed/,
    { "s.js": "export default () => null.x" },
  ],
  [
    "extends: chihiro\nreference: s.js",
    /Maze1\.txt:5: the route never reaches Haku/,
    { "s.js": "export default () => {}" },
  ],
])("a bad rubric is refused with its file, line and cause (%#)", async (text, message, files) => {
  const loading = loadRubric(rubricIn(text, files));
  await expect(loading).rejects.toThrow(message);
  await expect(loading).rejects.toBeInstanceOf(InputError);
});

test("a reference solver gives the same route as the legs that it follows", async () => {
  const routes = async (rubric: string) =>
    (await loadRubric(rubric)).tests.map(({ route }) => route?.map(({ to }) => to));
  const byReference = rubricIn("extends: chihiro\nreference: solver.ts", { "solver.ts": CORRECT.ts });
  expect(await routes(byReference)).toEqual(await routes("chihiro"));
  expect((await grade("fixtures/chihiro/skips-the-diagonal", byReference)).score).toBe(50);
});
