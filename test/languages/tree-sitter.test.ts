import { expect, test } from "vitest";
import { readHeader } from "../../src/grader/checks/header-comment.js";
import { languageOf } from "../../src/grader/language.js";
import { tokensOf } from "../../src/grader/syntax/tokens.js";
import { LANGUAGES, languageOfFile } from "../../src/languages/languages.js";

const show = async (path: string, text: string) =>
  (await tokensOf({ path, text }, languageOf(path, LANGUAGES).syntax)).map(
    ({ kind, text, line }) => `${line} ${kind} ${text}`,
  );

test("comments and strings are single tokens, and accents do not shift what follows", async () => {
  expect(await show("A.java", '// é 😀 new B()\nclass A { String s = "new C()";\nint n = 5; }')).toEqual([
    ...["1 comment // é 😀 new B()", "2 sign class", "2 name A", "2 sign {", "2 name String", "2 name s", "2 sign ="],
    ...['2 text "new C()"', "2 sign ;", "3 sign int", "3 name n", "3 sign =", "3 number 5", "3 sign ;", "3 sign }"],
  ]);
});

test("a file with a syntax error still gives its tokens", async () => {
  expect(await show("a.ts", "let n: number = (5\nnew Tile(")).toEqual(
    expect.arrayContaining(["1 number 5", "2 name Tile"]),
  );
});

test("nesting without limit does not overflow the stack", async () => {
  expect(await show("a.js", `x = ${"(".repeat(50_000)}5${")".repeat(50_000)}`)).toHaveLength(100_003);
});

test.each([
  ["A.java", "package a; import b.C;", "class A { void f() { {({({("],
  ["a.js", '"use strict"; import b from "b"; const c = require("c");', "function f() { {({({("],
])(
  "in %s, a header is found after the imports and nowhere later, however broken the rest is",
  async (path, top, rest) => {
    const read = (text: string) => readHeader({ path, text }, languageOfFile(path).syntax, new Set(["name"]), []);
    expect(await read(`${top}\n// Name: student01\n${rest}`)).toEqual([{ label: "name", value: "student01", line: 2 }]);
    expect(await read(`${top}\nint n = 5;\n// Name: student01\n${rest}`)).toEqual([]);
  },
);
