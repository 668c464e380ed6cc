import { expect, test } from "vitest";
import { proveEndless } from "../../../src/grader/syntax/endless-loop.js";
import { java } from "../../../src/languages/java/language.js";
import { javascript } from "../../../src/languages/javascript/language.js";
import { javaMain, jsSolve, programOf } from "../../support/running.js";

const OWN = { java: "static void step() {} static class Tile {}", js: "function step() {} class Tile {}" };
const judge = {
  java: (loop: string) => proveEndless(programOf(javaMain(loop, OWN.java)), { file: "P6.java", line: 3 }, java.syntax),
  js: (loop: string) => proveEndless(programOf(jsSolve(loop, OWN.js)), { file: "P6.js", line: 2 }, javascript.syntax),
};

test.each([
  'while (true) path += "L";',
  'for (;;) { path = path.concat("L"); }',
  "for (i = 0; ; i++) if (!seen.contains(i)) seen.add(i);",
  "for (i = 0; i < n; ) list.add(0, i);",
  'while (!maze.isDone()) path += maze.getRow() + "L";',
  "while (row <= last && !list.isEmpty()) copy = new Copy(copy);",
])("%s never ends", async (loop) =>
  expect([await judge.java(loop), await judge.js(loop)]).toEqual(["once-entered", "once-entered"]),
);

test.each([
  'do { path += "L"; } while (args.length > 0);',
  "while (column > 0) { path += column; if (maze.isDone()) return; }",
  'while (true) { path += "L"; if (last != 4) break; }',
])("%s ends in its first turn, or never", async (loop) =>
  expect([await judge.java(loop), await judge.js(loop)]).toEqual(["after-one-turn", "after-one-turn"]),
);

test.each([
  'path += "L";',
  'for (i = 0; i < n; i++) path += "L";',
  'while (i++ < n) path += "L";',
  'while (i < n) { path += "L"; i += 2; }',
  'while (i < n) { path += "L"; --n; }',
  'while (this.i < n) { path += "L"; this.i++; }',
  'while (i[0] < n) { path += "L"; i[0]++; }',
  'while (path.length() < n) path += "L";',
  'while (!queue.isEmpty()) { path += "L"; queue.poll(); }',
  'while (queue.size() > 0) { path += "L"; Lists.drain(queue); }',
  'while (reader.hasNext()) path += "L";',
  'while ((line = next) != null) path += "L";',
  'while (!maze.isDone()) { path += "L"; maze.moveLeft(); }',
  'while (!done) { path += "L"; step(); }',
  'while (!done) { path += "L"; walker.step(); }',
  'while (count < n) { path += "L"; new Tile(); }',
  'while (true) { path += "L"; if (++i > n) break; }',
  'while (true) { path += "L"; i++; switch (i) { case 9: return; } }',
  'while (true) { path += "L"; if (random.nextInt(9) == 0) System.exit(0); }',
  'while (true) { path += "L"; if (i++ > n) throw error; }',
  'while (true) { for (i = 0; i < n; i++) path += "L"; }',
  'for (i = 0; i < n; i++) path += "L"; while (true);',
])("%s may end", async (loop) =>
  expect([await judge.java(loop), await judge.js(loop)]).toEqual([undefined, undefined]),
);

test.each([
  ["java", 'for (String part : parts) path += "L";'],
  ["java", "try { while (true) path += parts[i++]; } catch (Exception end) {}"],
  ["java", "while (!done) { parts.forEach(P6::finish); }"],
  ["js", 'for (const part of parts) path += "L";'],
  ["js", "while (true) { try { path += parts[i++].name; } catch { break; } }"],
  ["js", "while (a < n) { [a, b] = [b, a + b]; }"],
  ["js", "while (!done) { moves[i](); }"],
  ["js", "while (!done) await later;"],
  ["js", "while (queue?.length) queue.pop();"],
])("in %s, %s may end", async (language, loop) => expect(await judge[language](loop)).toBeUndefined());
