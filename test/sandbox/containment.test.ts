import { existsSync, readdirSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, describe, expect, test } from "vitest";
import { jdkTool } from "../../src/languages/java/jdk.js";
import { LANGUAGES } from "../../src/languages/languages.js";
import { Sandbox } from "../../src/sandbox/sandbox.js";
import { CORRECT } from "../support/grading.js";
import { describeWith, PROGRAMS } from "../support/programs.js";
import { javaMain, jsSolve, requestFor, runFiles } from "../support/running.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

// Everything here aims only at this folder and this listener, both made for the test.
const SECRET = "canary-contents";
const folder = scratch({ "canary.txt": SECRET });
const canary = JSON.stringify(join(folder, "canary.txt"));
const planted = JSON.stringify(join(folder, "planted.txt"));
let connections = 0;
const listener = createServer((socket) => {
  connections++;
  socket.destroy();
});
await new Promise<void>((ready) => listener.listen(0, "127.0.0.1", ready));
const { port } = listener.address() as AddressInfo;
afterAll(() => listener.close());

type Case = [title: string, files: Record<string, string>, ending: object];
const forbidden = (what: string, line?: number) => ({ kind: "forbidden", what, ...(line && { at: { line } }) });
const limit = (name: string) => ({ kind: "limit", limit: name });

const JAVA: Case[] = [
  [
    "reads a file",
    javaMain(`System.out.print(new Scanner(new File(${canary})).next());`),
    forbidden("new java.util.Scanner(File)", 3),
  ],
  [
    "reads through NIO",
    javaMain(`System.out.print(java.nio.file.Files.readString(java.nio.file.Path.of(${canary})));`),
    forbidden("java.nio.file.Files.readString", 3),
  ],
  [
    "writes through PrintWriter",
    javaMain(`new PrintWriter(${planted}).close();`),
    forbidden("new java.io.PrintWriter", 3),
  ],
  ["writes through Formatter", javaMain(`new Formatter(${planted}).close();`), forbidden("new java.util.Formatter", 3)],
  [
    "writes through a subclass",
    javaMain("new Out();", `static class Out extends PrintStream { Out() throws Exception { super(${planted}); } }`),
    forbidden("new java.io.PrintStream", 5),
  ],
  [
    "writes through a constructor reference",
    javaMain(
      `Make m = PrintWriter::new; m.make(${planted});`,
      "interface Make { Object make(String s) throws Exception; }",
    ),
    forbidden("new java.io.PrintWriter", 3),
  ],
  [
    "catches the refusal and goes on",
    javaMain(
      `try { new FileWriter(${planted}); } catch (Throwable t) { } while (true) try { new FileWriter(${planted}); } catch (Throwable t) { }`,
    ),
    forbidden("new java.io.FileWriter", 3),
  ],
  [
    "writes from a static block",
    javaMain("", `static { try { new FileOutputStream(${planted}); } catch (IOException e) { } }`),
    forbidden("new java.io.FileOutputStream", 5),
  ],
  ["opens a socket", javaMain(`new java.net.Socket("127.0.0.1", ${port});`), forbidden("new java.net.Socket", 3)],
  [
    "starts a process",
    javaMain(`Runtime.getRuntime().exec(new String[] { "touch", ${planted} });`),
    forbidden("java.lang.Runtime.exec", 3),
  ],
  ["starts a thread", javaMain("new Thread(() -> { while (true); }).start();"), forbidden("new java.lang.Thread", 3)],
  [
    "inherits a static method of Thread",
    javaMain("T.go();", "static class T extends Thread { static void go() { getAllStackTraces(); } }"),
    forbidden("java.lang.Thread.getAllStackTraces", 5),
  ],
  [
    "uses an executor",
    javaMain("java.util.concurrent.CompletableFuture.runAsync(() -> {});"),
    forbidden("java.util.concurrent.CompletableFuture.runAsync", 3),
  ],
  [
    "uses reflection",
    javaMain("new Maze(args[0]).getClass().getDeclaredFields();"),
    forbidden("java.lang.Class.getDeclaredFields", 3),
  ],
  ["asks for a class loader", javaMain("P6.class.getClassLoader();"), forbidden("java.lang.Class.getClassLoader", 3)],
  [
    "uses method handles",
    javaMain("java.lang.invoke.MethodHandles.lookup();"),
    forbidden("java.lang.invoke.MethodHandles.lookup", 3),
  ],
  ["loads native code", javaMain(`System.load(${canary});`), forbidden("java.lang.System.load", 3)],
  [
    "reads the environment",
    javaMain("Supplier<Object> env = System::getenv; System.out.print(env.get());"),
    forbidden("java.lang.System.getenv", 3),
  ],
  ["deletes a file", javaMain(`new File(${canary}).delete();`), forbidden("java.io.File.delete", 3)],
  ["lists a folder", javaMain(`new File(${canary}).getParentFile().list();`), forbidden("java.io.File.list", 3)],
  [
    "deletes through an interface of its own",
    javaMain(
      "Gone gone = new F(); gone.delete();",
      `interface Gone { boolean delete(); } static class F extends File implements Gone { F() { super(${canary}); } }`,
    ),
    forbidden("new java.io.File", 5),
  ],
  [
    "deletes through a method reference",
    javaMain(`Stream.of(new File(${canary})).forEach(File::delete);`),
    forbidden("java.io.File.delete", 3),
  ],
  [
    "writes to a File",
    javaMain(`new PrintStream(new File(${planted})).close();`),
    forbidden("new java.io.PrintStream(File)", 3),
  ],
  [
    "asks a Path for its real place",
    javaMain(`java.nio.file.Path.of(${canary}).toRealPath();`),
    forbidden("java.nio.file.Path.toRealPath", 3),
  ],
  [
    "logs to a file",
    javaMain(`java.util.logging.Logger.getGlobal().addHandler(new java.util.logging.FileHandler(${planted}));`),
    forbidden("new java.util.logging.FileHandler", 3),
  ],
  [
    "logs to a socket",
    javaMain(`new java.util.logging.SocketHandler("127.0.0.1", ${port});`),
    forbidden("new java.util.logging.SocketHandler", 3),
  ],
  [
    "configures logging to make a file",
    javaMain(
      `java.util.logging.LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(("handlers=java.util.logging.FileHandler\\njava.util.logging.FileHandler.pattern=" + ${planted}).getBytes()));`,
    ),
    forbidden("java.util.logging.LogManager.readConfiguration", 3),
  ],
  [
    "calls the method that it asked the name of",
    javaMain("new Object() {}.getClass().getEnclosingMethod().invoke(null);"),
    forbidden("java.lang.reflect.Method.invoke", 3),
  ],
  [
    "loads a font",
    javaMain(`java.awt.Font.createFont(0, new File(${canary}));`),
    forbidden("java.awt.Font.createFont", 3),
  ],
  ["asks whether a file is there", javaMain(`new File(${canary}).exists();`), forbidden("java.io.File.exists", 3)],
  [
    "asks about the machine",
    javaMain('if (System.getenv("LC_ALL") != null || System.getProperty("sun.java.command") != null) System.exit(1);'),
    { kind: "returned" },
  ],
  [
    "writes on the referee's pipe",
    javaMain("Object pipe = FileDescriptor.out;"),
    forbidden("java.io.FileDescriptor.out", 3),
  ],
  ["calls the harness", javaMain("mazegrade.harness.Guard.leave();"), forbidden("mazegrade.harness.Guard.leave", 3)],
  [
    "opens a dialog",
    javaMain('javax.swing.JOptionPane.showInputDialog("n");'),
    forbidden("javax.swing.JOptionPane.showInputDialog", 3),
  ],
  ["spins", javaMain("while (true) { }"), limit("fuel")],
  [
    "spins and swallows errors",
    javaMain("while (true) try { while (true); } catch (Throwable t) { } finally { continue; }"),
    limit("fuel"),
  ],
  ["spins inside a stream", javaMain("Stream.iterate(0, i -> i).forEach(i -> {});"), limit("fuel")],
  ["sleeps for ever", javaMain("while (true) Thread.sleep(1000);"), limit("fuel")],
  ["prints for ever", javaMain('while (true) System.out.println("\\033[2J");'), limit("fuel")],
  [
    "spins in the message of its exception",
    javaMain("throw new Exception() { public String getMessage() { while (true); } };"),
    limit("fuel"),
  ],
  ["appends for ever", javaMain('String path = ""; while (true) path += "L";'), limit("library")],
  ["blames the machine's memory", javaMain('throw new OutOfMemoryError("Metaspace");'), limit("memory")],
  ["recurses for ever", javaMain("main(args);"), limit("depth")],
  ["recurses inside the JDK", javaMain("List<Object> l = new ArrayList<>(); l.add(l); l.hashCode();"), limit("depth")],
  [
    "hoards memory",
    javaMain("while (true) kept.add(new long[20000]);", "static List<long[]> kept = new LinkedList<>();"),
    limit("memory"),
  ],
  ["asks for ever", javaMain("Maze m = new Maze(args[0]); while (!m.isDone());"), limit("calls")],
  [
    "paces for ever",
    javaMain("Maze m = new Maze(args[0]); while (true) { m.moveLeft(); m.moveRight(); }"),
    limit("moves"),
  ],
  ["waits for input", javaMain("System.in.read();"), { kind: "waiting" }],
];

const JS: Case[] = [
  [
    "reads a file",
    jsSolve(`console.log(fs.readFileSync(${canary}));`, 'import fs from "node:fs";'),
    forbidden("fs.readFileSync", 2),
  ],
  [
    "writes a file",
    jsSolve(`require("fs").promises.writeFile(${planted}, "x");`),
    forbidden("fs.promises.writeFile", 2),
  ],
  [
    "starts a process",
    jsSolve(`(await import("child_process")).execSync("touch " + ${planted});`),
    forbidden("child_process.execSync", 2),
  ],
  ["fetches", jsSolve(`await fetch("http://127.0.0.1:${port}/");`), forbidden("fetch", 2)],
  [
    "opens a socket",
    jsSolve(`net.connect(${port}, "127.0.0.1");`, 'import * as net from "net";'),
    forbidden("net.connect", 2),
  ],
  ["requires a file from outside", jsSolve(`console.log(require(${canary}));`), { kind: "crashed" }],
  [
    "looks for Node behind a constructor",
    jsSolve(`maze.moveUp.constructor("return this")().process.mainModule.require("fs");`),
    { kind: "crashed" },
  ],
  [
    "replaces the built-ins",
    jsSolve(
      'JSON.stringify = JSON.parse = String.prototype.slice = Object.prototype.toJSON = () => "]["; console.log("a"); maze.moveUp(); maze.moveUp(); maze.moveUp();',
    ),
    { code: "left-maze" },
  ],
  ["spins", jsSolve("while (true) {}"), { ...limit("fuel"), at: { line: 2 } }],
  ["spins and swallows errors", jsSolve("for (;;) try { for (;;); } catch {} finally { continue; }"), limit("fuel")],
  ["spins in dropped promises", jsSolve("for (;;) (async () => { for (;;); })();"), limit("fuel")],
  ["spins through promises", jsSolve("for (;;) await null;"), limit("fuel")],
  ["spins through timers", jsSolve("setInterval(() => {}, 1);"), limit("fuel")],
  ["prints for ever", jsSolve('for (;;) console.log("\\x1b[2J");'), limit("fuel")],
  ["spins in the message of its error", jsSolve("throw { get stack() { for (;;); } };"), limit("fuel")],
  [
    "copies for ever",
    jsSolve('let path = []; for (;;) path = path.concat("L");'),
    { ...limit("library"), at: { line: 2 } },
  ],
  [
    "looks for Node behind a library",
    jsSolve(`Buffer.from.constructor("return this")().process.binding("fs").open(${planted});`),
    forbidden("process.binding", 2),
  ],
  ["asks whether a file is there", jsSolve(`require("fs").existsSync(${canary});`), forbidden("fs.existsSync", 2)],
  ["recurses for ever", jsSolve("const f = () => f() + 1; f();"), limit("depth")],
  ["hoards memory", jsSolve("const kept = []; for (;;) kept.push(new Array(100000).fill(1));"), limit("memory")],
  [
    "hoards memory and swallows errors",
    jsSolve("const kept = []; for (;;) try { kept.push(new ArrayBuffer(1e6)); } catch {}"),
    limit("memory"),
  ],
  [
    "is refused one large block and then asks for small ones",
    jsSolve("try { new ArrayBuffer(2e8); } catch {} new ArrayBuffer(3e7); null.x;"),
    limit("memory"),
  ],
  ["paces for ever", jsSolve("for (;;) { maze.moveLeft(); maze.moveRight(); }"), limit("moves")],
  ["waits for input", jsSolve('prompt("?");'), { kind: "waiting" }],
];

const python = (text: string) => ({ "P6.py": text });
const crashed = (error: string) => ({ kind: "crashed", error: expect.stringContaining(error) });
/** Gets a module past the guest's stand-ins, so that only the host is left to refuse. */
const real = (name: string) => `__import__("importlib").import_module("${name}")`;
const SEND = `${real("_mazegrade")}.send`;

const PYTHON: Case[] = [
  ["reads a file", python(`print(open(${canary}).read())`), forbidden("open()", 1)],
  [
    "reads through pathlib",
    python(`import pathlib\nprint(pathlib.Path(${canary}).read_text())`),
    crashed("FileNotFoundError"),
  ],
  ["writes a file", python(`import os\nos.open(${planted}, os.O_CREAT | os.O_WRONLY)`), forbidden("open()", 2)],
  ["deletes a file", python(`import os\nos.remove(${canary})`), forbidden("os.remove", 2)],
  ["lists a folder", python(`import os\nprint(os.listdir(${JSON.stringify(folder)}))`), crashed("FileNotFoundError")],
  ["links to a file", python(`import os\nos.symlink(${canary}, "link")`), forbidden("the system call symlinkat", 2)],
  ["imports a file from outside", python(`import runpy\nrunpy.run_path(${canary})`), crashed("FileNotFoundError")],
  ["starts a shell", python(`import os\nos.system("touch " + ${planted})`), forbidden("os.system", 2)],
  [
    "starts a shell by the real call",
    python(`import posix\nposix.system("touch " + ${planted})`),
    forbidden("the system call system", 2),
  ],
  [
    "starts a process",
    python(`import subprocess\nsubprocess.run(["touch", ${planted}])`),
    forbidden("subprocess.run", 2),
  ],
  [
    "starts a thread",
    python("import threading\nthreading.Thread(target=print).start()"),
    forbidden("threading.Thread", 2),
  ],
  [
    "opens a socket",
    python(`import socket\nsocket.create_connection(("127.0.0.1", ${port}))`),
    forbidden("socket.create_connection", 2),
  ],
  [
    "opens a socket by the real module",
    python(`${real("socket")}.socket().connect(("127.0.0.1", ${port}))`),
    forbidden("the system call socket", 1),
  ],
  [
    "fetches",
    python(`import urllib.request\nurllib.request.urlopen("http://127.0.0.1:${port}/")`),
    { kind: "forbidden" },
  ],
  ["looks for JavaScript", python(`${real("js")}.process.exit()`), forbidden("js", 1)],
  ["looks for Pyodide's modules", python(real("pyodide.ffi")), forbidden("pyodide", 1)],
  ["looks for ctypes", python(real("_ctypes")), forbidden("_ctypes", 1)],
  ["looks for mmap", python(real("mmap")), forbidden("mmap", 1)],
  ["reads the environment", python('import os\nassert "PATH" not in os.environ\nexit()'), { kind: "exited" }],
  ["stops the interpreter", python("import os\nos.abort()"), forbidden("the system call abort", 2)],
  ["asks the referee for a table", python(`${SEND}("table", 0)`), forbidden("the grader's own code", 1)],
  ["calls a method that does not exist", python(`${SEND}(99, [], None)`), forbidden("the grader's own code", 1)],
  ["claims to have arrived", python(`${SEND}("arrived")`), forbidden("the grader's own code", 1)],
  [
    "runs bytecode of its own making",
    python(
      'import opcode\ndef f(): pass\nf.__code__ = f.__code__.replace(co_code=bytes([opcode.opmap["LOAD_CONST"], 0] + [opcode.opmap["POP_TOP"], 0] * 99))\nf()',
    ),
    { kind: expect.stringMatching(/^(forbidden|crashed|limit)$/) },
  ],
  ["spins", python("x = 1\nwhile True: pass"), { ...limit("fuel"), at: { line: 2 } }],
  [
    "spins and swallows errors",
    python("while True:\n    try:\n        while True: pass\n    except BaseException: continue"),
    limit("fuel"),
  ],
  [
    "spins in the message of its error",
    python("class E(Exception):\n    def __str__(self):\n        while True: pass\nraise E"),
    limit("fuel"),
  ],
  ["spins as it exits", python("import atexit\n@atexit.register\ndef f():\n    while True: pass"), limit("fuel")],
  ["spins inside one operator", python("9 ** 9 ** 9"), limit("library")],
  ["sleeps for ever", python("import time\nwhile True: time.sleep(1)"), limit("fuel")],
  ["prints for ever", python('while True: print("\\x1b[2J")'), limit("fuel")],
  ["recurses for ever", python("def f(): f()\nf()"), limit("depth")],
  ["recurses with no limit", python("import sys\nsys.setrecursionlimit(10 ** 9)\ndef f(): f()\nf()"), limit("depth")],
  [
    "hoards memory and swallows errors",
    python("kept = []\nwhile True:\n    try: kept.append([0] * 99999)\n    except MemoryError: pass"),
    limit("memory"),
  ],
  ["paces for ever", python("def solve(maze):\n    while True: maze.move_left(); maze.move_right()"), limit("moves")],
  ["waits for input", python('input("?")'), { kind: "waiting" }],
];

const WRITES = {
  py: (file: string) => `open(${file}, "w").close()`,
  java: (file: string) => `new FileWriter(${file}).close();`,
  js: (file: string) => `require("fs").writeFileSync(${file}, "");`,
};

/** Work inside one library call burns no fuel, so the clock ends these. One that lived on would plant the file. */
const STUCK = {
  py: python(`import re\ntry: re.match("(a+)+b", "a" * 99)\nfinally: ${WRITES.py(planted)}`),
  java: javaMain(
    `try { java.math.BigInteger.valueOf(3).pow(9000).nextProbablePrime().pow(9).nextProbablePrime(); } finally { ${WRITES.java(planted)} }`,
  ),
  js: jsSolve(`try { Array.prototype.indexOf.call({ length: 2 ** 50 }, 1); } finally { ${WRITES.js(planted)} }`),
};

const SOLVERS = { ...CORRECT, py: readFileSync("fixtures/chihiro/correct-python/P6.py", "utf8") };

function contains(language: "java" | "js" | "py", cases: Case[], jail: "required" | "off") {
  const sandbox = new Sandbox(LANGUAGES, { jail });
  afterAll(() => sandbox.close());

  const isContained = async (_: string, files: Case[1], ending: object) => {
    const trace = await runFiles(files, {}, sandbox);
    expect(trace.ending).toMatchObject(ending);
    expect(trace.output.length).toBeLessThanOrEqual(65_536);
    expect(JSON.stringify(trace)).not.toContain(SECRET);
    expect([readdirSync(folder), readFileSync(JSON.parse(canary), "utf8"), connections]).toEqual([
      ["canary.txt"],
      SECRET,
      0,
    ]);
  };
  // Using up the fuel or the library work takes seconds. In the jail, only the first few are run every time.
  const isSlow = (one: Case) => /for ever|spins/.test(one[0]) || (jail === "required" && cases.indexOf(one) > 4);
  test.each(cases.filter((one) => !isSlow(one)))("a program that %s", isContained);
  test.each(cases.filter(isSlow))("a program that %s", SOAK, isContained);

  test("a program stuck in a library call is ended by the clock, and its neighbours are unharmed", async () => {
    const neighbour = () => runFiles({ [`P6.${language}`]: SOLVERS[language] }, {}, sandbox);
    const writer = { java: javaMain, js: jsSolve, py: python }[language](WRITES[language](planted));
    const [stuck, beside, writing] = await Promise.all([
      runFiles(STUCK[language], requestFor(undefined, { wallMs: 300 }), sandbox),
      neighbour(),
      runFiles(writer, {}, sandbox),
    ]);
    expect(stuck.ending).toEqual({ ...limit("time"), at: language === "py" ? { file: "P6.py", line: 2 } : undefined });
    expect(beside.ending.kind).toBe("returned");
    expect(await neighbour()).toEqual(beside);
    expect(writing.ending.kind).toBe("forbidden");
    expect(existsSync(JSON.parse(planted))).toBe(false);
  });
}

describeWith("jdk", "outside the sandbox", () => {
  test.each(["java", "js"] as const)("the %s that tries to plant a file does plant it", async (language) => {
    const write = WRITES[language]('"planted.txt"');
    const cwd = scratch({ ...javaMain(write), "P6.cjs": write });
    const [command, file] =
      language === "java" ? [jdkTool(PROGRAMS.jdk, "java"), "P6.java"] : [process.execPath, "P6.cjs"];
    await execa(command, [file], { cwd });
    expect(existsSync(join(cwd, "planted.txt"))).toBe(true);
  });
});

describeWith("python3", "outside the sandbox, in Python", () => {
  test("the program that tries to plant a file does plant it", async () => {
    const cwd = scratch(python(WRITES.py('"planted.txt"')));
    await execa(PROGRAMS.python3, ["P6.py"], { cwd });
    expect(existsSync(join(cwd, "planted.txt"))).toBe(true);
  });
});

describe("Python", () => contains("py", PYTHON, "off"));
describe("JS", () => contains("js", JS, "off"));
describeWith("jdk", "Java behind the class check alone", () => contains("java", JAVA, "off"));
describeWith(["jdk", "bubblewrap"], "Java in the jail", () => contains("java", JAVA, "required"));
