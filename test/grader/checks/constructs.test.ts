import { expect, test } from "vitest";
import { refusalOf, resultOf } from "../../support/rubrics.js";

const testOf = (check: string, what: string, more = {}) => ({
  tests: [{ id: "style", points: 1, checks: [{ check, what: [what], ...more }] }],
});

/** Where `avoids` finds it, "nowhere", or "review". `uses` must say the opposite. */
async function place(what: string, files, keys = {}, own = {}) {
  const [avoids, uses] = await Promise.all(
    ["avoids", "uses"].map((check) => resultOf(files, { ...keys, ...testOf(check, what) }, own)),
  );
  expect(uses.status).toBe({ passed: "failed", failed: "passed", review: "review" }[avoids.status]);
  return avoids.status === "failed"
    ? `${avoids.file}:${avoids.line}`
    : { passed: "nowhere", review: "review" }[avoids.status];
}

const java = (members: string, imports = "") => ({ "Solver.java": `${imports} class Solver {\n${members}\n}` });
const js = (text: string) => ({ "Solver.ts": `\n${text}` });
const found = (files) => `${Object.keys(files)[0]}:2`;

test.each([
  ["loop", java("void f() { for (int x : xs) g(); }")],
  ["loop", java("void f() { do g(); while (h()); }")],
  ["loop", js("for (const x of xs) g();")],
  ["break", java("void f() { while (true) break; }")],
  ["if", java("void f() { if (g()) h(); }")],
  ["else", js("if (g()) h(); else i();")],
  ["return", java("int f() { return 1; }")],
  ["recursion", java("int f(int n) { return n == 0 ? 1 : f(n - 1); }")],
  ["recursion", java("void even() { odd(); }\nvoid odd() { this.even(); }")],
  ["recursion", java("void f() { f(1); } void f(int n) { Solver.f(n); }")],
  ["recursion", java("Solver next; int size() { return 1 + next.size(); }")],
  ["recursion", java("List<Solver> all; Solver[][] near; void visit() { near[0][i[1]].visit(); }")],
  ["recursion", java("void visit(Cell cell) { cell.near().forEach(this::visit); }")],
  ["recursion", java("Solver(int depth) { left = new Solver(depth - 1); }")],
  ["recursion", js("function walk(n: number) { walk(n - 1); }")],
  ["recursion", js("const walk: Walk = (cell) => near(cell).some((next) => walk(next));")],
  ["recursion", js("function walk(cell) { near(cell).forEach(walk); }")],
  ["recursion", js("class A { walk() { this.step(); } step = () => this.walk(); }")],
  ["recursion", js("A.prototype.walk = function () { this.walk(); };")],
  [
    "recursion",
    java("interface T { void walk(); } class Open implements T { T next; public void walk() { next.walk(); } }"),
  ],
  ["recursion", js("const walk = memo((n) => walk(n + 1));")],
  ["recursion", js("function go<T>(x: T): T { return go<T>(x); }")],
  ["recursion", js("const solver = { walk(n) { return solver.walk(n + 1); } };")],
  ["recursion", js("class N { next?: N; size() { return this.next!.size(); } }")],
  ["java.util", java("List<Integer> s;", "import java.util.*;")],
  ["Arrays.sort", java("void f() { sort(xs); }", "import static java.util.Arrays.*;")],
  ["sort", js("const cells = []; cells.sort();")],
  [
    "java.util.Stack",
    {
      ...java("Stack<Integer> s; Other other;", "import java.util.*;"),
      "Other.java": "class Other { private class Stack {} }",
    },
  ],
  ["java.util.Stack", java("Stack<Integer> s;", "import java.util.Stack;")],
  ["java.util.Stack", java("Object s = new Stack<>();", "import java.util.*;")],
  ["java.util.Stack", java("java.util.Stack<Integer> s; class Stack {}")],
  ["Stack", java("Stack<Integer> s;", "import java.util.*;")],
  ["java.util", java("List<Integer> s;", "import java.util.List;")],
  ["java.util.Arrays.sort", java("void f() { sort(xs); }", "import static java.util.Arrays.sort;")],
  ["Arrays.sort", java("void f() { Arrays.sort(xs); }", "import java.util.*;")],
  ["java.lang.Math", java("int n = Math.abs(-1);")],
  ["fs", js('import { readFileSync } from "node:fs"; readFileSync(0);')],
  ["fs", js('const { readFile } = require("fs/promises");')],
  ["Set", js("const seen = new Set();")],
])("%s is in %j", async (what, files) => expect(await place(what, files)).toBe(found(files)));

test.each([
  ["loop", java('// for (;;) {}\nString s = "while (true) {}"; void f() { xs.forEach(x -> g(x)); }')],
  ["break", js('o.break = "break"; /* break; */')],
  ["recursion", java("void solve() { solve(0, 0); } void solve(int r, int c) { go(r, c); }")],
  ["recursion", java("List<Integer> items; int size() { return items.size(); }")],
  ["recursion", java("Maze maze; boolean isDone() { return maze.isDone(); }")],
  [
    "recursion",
    java("public String toString() { StringBuilder b = new StringBuilder(); return super.toString() + b.toString(); }"),
  ],
  ["recursion", java("int compare(int a, int b) { return Integer.compare(a, b); }")],
  [
    "recursion",
    java(
      "Point at; boolean equals(Object o) { return at.equals(o); } class Point { boolean equals(Object o) { return true; } }",
    ),
  ],
  ["recursion", java("int path(int path) { return g(path); }")],
  ["recursion", js("function isDone() { return maze.isDone(); }")],
  ["recursion", js("class Queue { constructor() { this.items = []; } push(x) { this.items.push(x); } }")],
  ["java.util.Stack", java("Deque<Integer> s;", "import java.util.Stack; import java.util.*;")],
  ["java.util.Stack", java("Stack s; class Stack {}", "import java.util.*;")],
  ["java.util.Stack", java("Stack s;", "import course.Stack;")],
  ["java.util.Stack", { ...java("Stack s;", "import java.util.*;"), "Stack.java": "class Stack {}" }],
  ["java.util", java("String s;", "import java.util.*;")],
  ["fs", js('import fs from "fs";')],
  ["Arrays.sort", java("void f() { sort(); } void sort() {}", "import static java.util.Arrays.*;")],
  ["path", js("const path = []; path.push(1);")],
  ["Queue", js("function Queue() {} new Queue();")],
  ["Map", js("type Map = string[][]; let maze: Map;")],
  ["recursion", js("function path(end) { const path = []; console.log(path); }")],
  ["recursion", js("function start() { search(0); } function search(start) { queue.push(start); }")],
  [
    "recursion",
    java("boolean isWall(int r) { return true; } class W { boolean isWall(int r) { return Solver.this.isWall(r); } }"),
  ],
  ["recursion", java("static void print(char[][] m) { System.out.print(m); }")],
  ["recursion", java('public String toString() { return new StringBuilder().append("a").toString(); }')],
  ["recursion", js("class S { private items: number[] = []; push(x) { this.items.push(x); } } const items = new S();")],
  ["fs", js('console.log("fs"); import x from "fsevents";')],
])("%s is not in %j", async (what, files) => expect(await place(what, files)).toBe("nowhere"));

test.each([
  java('void show(int n) { show("" + n); } void show(String s) {}'),
  java("int depth() { return child().depth(); }"),
  js("class Node { depth() { return this.child.depth(); } }"),
])("only types could tell whether %j is recursive", async (files) =>
  expect(await place("recursion", files)).toBe("review"),
);

test("a helper counts, but no backup, stray file, Maze of ours or provided file does", async () => {
  const looping = (name: string) => `class ${name} { void f() { while (true); } }`;
  const strays = {
    "old/Solver.java": looping("Solver"),
    "Test.java": looping("Test"),
    "Maze.java": looping("Maze"),
    "Kit.java": looping("Kit"),
  };
  const provided = [{ provided: ["Kit.java"] }, { "Kit.java": looping("Kit") }];
  expect(await place("loop", { ...java("Maze maze; Kit kit;"), ...strays }, ...provided)).toBe("nowhere");
  expect(await place("loop", { ...java("Helper helper;"), "Parts.java": looping("Helper") })).toBe("Parts.java:1");
  const modules = { "legs.ts": "while (true);", "old.ts": "for (;;);" };
  expect(await place("loop", { ...js('import "./legs.js"; const old = 1;'), ...modules })).toBe("legs.ts:1");
  expect(await place("loop", { ...js("const old = 1;"), ...modules })).toBe("nowhere");
});

test("a class of the student's own is a use of that name, and no breach", async () => {
  const files = java("Node first; class Node {}");
  const statuses = await Promise.all(
    ["uses", "avoids"].map(async (check) => (await resultOf(files, testOf(check, "Node"))).status),
  );
  expect(statuses).toEqual(["passed", "passed"]);
});

test.each([
  ["loops", "loop"],
  ["recursive", "recursion"],
  ["For", "for"],
  ["while-loop", "while"],
  ["ifStatement", "if"],
  ["java.util.stack", "java.util.Stack"],
])("%s is refused as a slip", async (what, meant) => {
  expect(await refusalOf(testOf("avoids", what))).toContain(`Did you mean "${meant}"?`);
});

test.each([
  ["get", js("class A { get row() { return 1; } }")],
  ["of", js("for (const x of xs) g();")],
  ["WhileLoop", java("void f() { while (g()) h(); }")],
])("%s names a method or a class, and is not found as a keyword", async (what, files) => {
  expect(await place(what, files)).toBe("nowhere");
});
