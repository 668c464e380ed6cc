import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CATALOGUE } from "../../src/catalogue.js";
import { languageNamed } from "../../src/grader/language.js";
import { checksOf } from "../../src/grader/rubric/schema.js";
import { routeToHaku } from "../../src/maze-api/chihiro/maze.js";
import { replay, walkOf } from "../../src/maze-api/replay.js";
import { followLegs } from "../../src/maze-api/route.js";
import type { MazeTrace, Trace } from "../../src/maze-api/trace.js";
import { CORRECT } from "../support/grading.js";
import { COURSE_LEGS, validChihiroMaze } from "../support/mazes.js";
import { describeWith } from "../support/programs.js";
import { compiled, programOf, requestFor } from "../support/running.js";

/** One solver in all four languages, and line for line in the three that have braces. */
const SAME = {
  java: CORRECT.java,
  js: CORRECT.java
    .replace("public class P6 {", "export class P6 {")
    .replace("public static void main(String[] args)", "static main(args)")
    .replace(/(Maze|int) (maze|last) =/g, "const $2 =")
    .replaceAll("System.err.println", "console.error"),
  python: readFileSync("fixtures/chihiro/correct-python/P6.py", "utf8"),
  get ts() {
    return this.js.replace("main(args)", "main(args: string[]): void");
  },
};

function passesEveryMaze(language: keyof typeof SAME) {
  test("a correct solver passes every valid maze, and a replay gives the recorded answers", async () => {
    const executable = await compiled(
      programOf(language === "python" ? { "P6.py": SAME.python } : { [`P6.${language}`]: CORRECT[language] }),
    );
    const property = fc.asyncProperty(validChihiroMaze, async (text) => {
      const request = requestFor(text);
      const trace = (await executable.run(request)) as MazeTrace;
      const route = routeToHaku(text, (size, start) => followLegs(COURSE_LEGS, size, start));
      const facts = {
        walk: walkOf(trace),
        test: { route },
        limits: request.limits,
        language: languageNamed(language, CATALOGUE),
      };
      const context = { buildFindings: async () => [], walkFacts: async () => facts };
      for (const name of ["follows-route", "asks-is-done", "stops-when-done"]) {
        const check = checksOf(CATALOGUE).find((candidate) => candidate.name === name);
        expect(await check?.judge(context as never, {} as never, {})).toEqual({ share: 1, findings: [] });
      }
      for (const { event, answer } of replay(trace)) if (event.kind === "call") expect(answer).toBe(event.answer);
    });
    await fc.assert(property, { numRuns: 150 }).finally(() => executable.close());
  });
}

describe("TS", () => passesEveryMaze("ts"));
describe("JS", () => passesEveryMaze("js"));
describe("Python", () => passesEveryMaze("python"));
describeWith("jdk", "Java", () => {
  passesEveryMaze("java");

  test("the same solver gives the same trace in Java, TS and JS, line numbers included, and the same calls in Python", async () => {
    const executables = await Promise.all(
      Object.entries({ java: SAME.java, ts: SAME.ts, js: SAME.js, py: SAME.python }).map(([ending, text]) =>
        compiled(programOf({ [`P6.${ending}`]: text })),
      ),
    );
    const withoutEnding = (trace: Trace) => JSON.stringify(trace).replace(/P6\.\w+/g, "P6");
    // Only the Java begins by printing where it is.
    const callsOf = ({ events }: Trace) =>
      events
        .slice(events.findIndex(({ method }) => method?.startsWith("move")))
        .map(({ method, answer }) => [method, answer]);
    const property = fc.asyncProperty(validChihiroMaze, async (text) => {
      const [java, ts, js, python] = await Promise.all(
        executables.map((executable) => executable.run(requestFor(text))),
      );
      expect(java.events.length).toBeGreaterThan(8);
      expect(withoutEnding(ts)).toBe(withoutEnding(java));
      expect(withoutEnding(js)).toBe(withoutEnding(java));
      expect([callsOf(python), python.ending]).toEqual([callsOf(java), java.ending]);
    });
    await fc.assert(property, { numRuns: 30 });
    for (const executable of executables) executable.close();
  });
});
