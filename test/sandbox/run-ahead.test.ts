import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LANGUAGES } from "../../src/languages/languages.js";
import { printedText } from "../../src/maze-api/trace.js";
import { Sandbox } from "../../src/sandbox/sandbox.js";
import { CORRECT, grade } from "../support/grading.js";
import { compiled, jsSolve, programOf, requestFor, runFiles } from "../support/running.js";
import { SOAK } from "../support/soak.js";

const REQUESTS = [1, 2, 3, 4].map((number) => requestFor(readFileSync(`mazes/chihiro/Maze${number}.txt`, "utf8")));

test.each([
  ["is right", { "P6.js": CORRECT.js }],
  ["counts its runs", jsSolve("globalThis.runs = (globalThis.runs ?? 0) + 1; console.log(runs, maze.getSize());")],
  ["meets a limit on one maze", jsSolve("while (maze.getSize() === 7) { maze.moveLeft(); maze.moveRight(); }")],
])(
  "a program that %s has the same runs when they are done ahead, in whichever order they are asked for",
  async (_, files) => {
    const executable = await compiled(programOf(files));
    const alone = [];
    for (const request of REQUESTS) alone.push(await executable.run(request));
    for (const index of [0, 2, 1, 1, 3])
      expect(await executable.run(REQUESTS[index], REQUESTS.slice(index + 1))).toEqual(alone[index]);
  },
);

test("the engine that replaces a broken one counts fuel as the first did", SOAK, async () => {
  const sandbox = new Sandbox(LANGUAGES);
  const counting = jsSolve("for (let n = 0; ; n++) if (n % 97 === 0) console.log({ n });");
  const count = async () => printedText(await runFiles(counting, requestFor(undefined, { fuel: 400_000 }), sandbox));
  try {
    const first = await count();
    expect(first.length).toBeGreaterThan(100);
    const { ending } = await runFiles(jsSolve("const all = []; for (;;) all.push(Array(1e5).fill(1));"), {}, sandbox);
    expect(ending).toMatchObject({ limit: "memory" });
    expect(await count()).toBe(first);
  } finally {
    await sandbox.close();
  }
});

test("an endless loop that prints is given time to show it on every maze", SOAK, async () => {
  const { tests } = await grade(jsSolve('let path = ""; while (true) { path += "L"; console.log(path.length); }'));
  const outputs = tests.flatMap(({ output }) => output ?? []);
  expect(outputs).toHaveLength(9);
  // The brief try, which is for silent loops, would end this one after some 200 lines.
  for (const output of outputs) expect(Number(/\d+/.exec(output)?.[0])).toBeGreaterThan(1000);
});

test("a question that was asked before an endless loop is in the trace, however the loop is ended", SOAK, async () => {
  const files = jsSolve("const size = maze.getSize(); const seen = [];\nwhile (size > 0) seen.push(size);");
  for (const libraryWork of [500, 3000, 10_000, 30_000]) {
    const { events, ending } = await runFiles(files, requestFor(undefined, { libraryWork }));
    expect(ending).toMatchObject({ limit: "library", at: { line: 3 } });
    expect(events.at(-1)).toMatchObject({ method: "getSize" });
  }
});
