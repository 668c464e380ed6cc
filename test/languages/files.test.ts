import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { jdkTool } from "../../src/languages/java/jdk.js";
import { LANGUAGES } from "../../src/languages/languages.js";
import { printedText } from "../../src/maze-api/trace.js";
import { Sandbox } from "../../src/sandbox/sandbox.js";
import { sandbox } from "../support/grading.js";
import { describeWith, PROGRAMS } from "../support/programs.js";
import { resultOf, solverJava } from "../support/rubrics.js";
import { compiled, programOf, requestFor } from "../support/running.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const GIVEN = { "in.txt": "3 é\nsecond line\n" };
const INPUT = "typed 1\nfalse\n\nlast\n";
const REQUEST = {
  ...requestFor(),
  maze: undefined,
  args: ["in.txt", "two words"],
  input: INPUT,
  inputEnds: true,
  files: Object.entries(GIVEN).map(([path, text]) => ({ path, text })),
};
const unjailed = new Sandbox(LANGUAGES, { jail: "off" });
afterAll(() => unjailed.close());

async function run(files, { times = 1, where = sandbox, request = REQUEST, javaRelease = 17 } = {}) {
  const settings = { world: undefined, hasFiles: true, readsMaze: true, javaRelease };
  const executable = await compiled(programOf(files, settings), where);
  const traces = [];
  while (traces.length < times) traces.push(await executable.run(request));
  executable.close();
  return traces.map((trace) => ({ ending: trace.ending, output: printedText(trace) }));
}

/** What the real runtime prints for the same program, on real files. */
function really(files, command: string, flags: string[] = []) {
  const [[name, text]] = Object.entries(files);
  const source = join(scratch({ [name]: text }), name);
  const options = { cwd: scratch(GIVEN), input: INPUT, stripFinalNewline: false };
  return {
    ending: { kind: "returned" },
    output: execaSync(command, [...flags, source, ...REQUEST.args], options).stdout,
  };
}

// Everything that tries to get out aims only at this folder.
const outside = scratch({ "canary.txt": "canary-contents" });
const [canary, planted] = ["canary.txt", "planted.txt"].map((name) => JSON.stringify(join(outside, name)));
const isUntouched = () =>
  readdirSync(outside).join() === "canary.txt" &&
  readFileSync(join(outside, "canary.txt"), "utf8") === "canary-contents";

describeWith("jdk", "files in Java", () => {
  test("standard input can be read as a file", async () => {
    const text = `import java.nio.file.*; public class Solver { public static void main(String[] args) throws Exception {
      System.out.print(Files.readString(Path.of("/dev/stdin"))); } }`;
    expect(await run({ "Solver.java": text })).toMatchObject([{ ending: { kind: "returned" }, output: INPUT }]);
  });

  const STEPS = `
    show(() -> new Scanner(new File(args[0])).nextInt() + args[1]);
    show(() -> new Scanner(new File(args[0]), "UTF-8").nextLine());
    show(() -> new Scanner(Paths.get(args[0])).useDelimiter("\\\\A").next());
    show(() -> new Scanner(args[0]).next());
    show(() -> new BufferedReader(new FileReader(args[0])).lines().toList());
    show(() -> new FileInputStream(new File("./" + args[0])).readAllBytes().length);
    show(() -> Files.readAllLines(Path.of(args[0])) + Files.readString(new File(args[0]).toPath()));
    show(() -> Files.lines(Path.of(".", args[0]).toAbsolutePath()).count() + " " + Files.size(Path.of(args[0])));
    show(() -> new FileReader("absent.txt"));
    show(() -> new Scanner(new File("absent.txt")));
    show(() -> Files.readAllBytes(Path.of("absent.txt")));
    show(() -> new FileWriter("no/folder.txt"));
    show(() -> { try (PrintWriter out = new PrintWriter("a.txt")) { out.printf("%d%n", 7); } return read("a.txt"); });
    show(() -> { new PrintWriter(new File("b.txt"), "UTF-8").print("never flushed"); return read("b.txt"); });
    show(() -> { try (Writer out = new BufferedWriter(new FileWriter("a.txt", true))) { out.write("more"); } return read("a.txt"); });
    show(() -> { new PrintStream("a.txt").print("short"); return read("a.txt"); });
    show(() -> { new PrintStream(new FileOutputStream("a.txt", true)).print("er"); return read("a.txt"); });
    show(() -> { new Formatter("c.txt").format("%s", "formatted").close(); return read("c.txt"); });
    show(() -> { Files.writeString(Path.of("c.txt"), "!", StandardOpenOption.APPEND); return read("c.txt"); });
    show(() -> Files.write(Path.of("c.txt"), List.of("x"), StandardOpenOption.CREATE_NEW));
    show(() -> List.of(new File("d/e").mkdirs(), new File("d/e").mkdir(), new File("d", "f.txt").createNewFile(), new File("d").delete()));
    show(() -> List.of(new File("d/f.txt").renameTo(new File("d/g.txt")), new File("d/f.txt").exists(), new File("d/e").isDirectory()));
    show(() -> new TreeSet<>(Arrays.asList(new File("d").listFiles())));
    show(() -> Files.walk(Files.copy(Path.of("c.txt"), Path.of("d/e/h.txt")).getParent().getParent()).sorted().toList());
    show(() -> new FileReader("d"));
    show(() -> List.of(Path.of("a/b/../c.txt").normalize(), Path.of("a/b").relativize(Path.of("a/c")), Path.of("a/b").resolveSibling("x").toFile().getName()));
    show(() -> java.util.stream.Stream.of("c.txt").map(File::new).filter(File::exists).map(File::toPath).map(Path::toFile).mapToLong(File::length).sum());
    show(() -> { Opener opener = PrintWriter::new; opener.open("i.txt").append("by reference").close(); return read("i.txt"); });
    show(() -> System.in.available() + " " + System.in.read(new byte[10]));
    show(() -> { Scanner in = new Scanner(System.in); List<String> lines = new ArrayList<>(); while (in.hasNextLine()) lines.add(in.nextLine()); return lines; });
    show(() -> System.in.read());`;
  const HELPERS = `
    interface Step { Object get() throws Exception; }
    interface Opener { PrintWriter open(String name) throws Exception; }
    static String read(String name) throws IOException { return Files.readString(Path.of(name)); }
    static void show(Step step) { try { System.out.println(step.get()); } catch (Exception error) { System.out.println(error); } }`;

  test(
    "the ordinary calls give what a real JVM gives, on each run afresh, with the jail and without",
    SOAK,
    async () => {
      const files = solverJava(STEPS, HELPERS);
      const real = really(files, jdkTool(PROGRAMS.jdk, "java"), ["-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"]);
      expect(await run(files, { times: 2 })).toEqual([real, real]);
      expect(await run(files, { where: unjailed })).toEqual([real]);
    },
  );

  test("a new Scanner for each line works, as it does at a keyboard", async () => {
    const work = solverJava(
      "for (int n = 0; n < 3; n++) System.out.print(new java.util.Scanner(System.in).nextInt());",
    );
    const tests = [{ id: "sum", points: 1, input: "1\n2\n3\n", checks: [{ check: "prints", text: "123" }] }];
    expect((await resultOf(work, { tests })).status).toBe("passed");
  });

  test.runIf(PROGRAMS.jdk25)("IO.readln of Java 25 reads each run's own input", SOAK, async () => {
    vi.stubEnv("MAZEGRADE_JDK", PROGRAMS.jdk25);
    onTestFinished(() => void vi.unstubAllEnvs());
    const files = solverJava(
      'IO.println(IO.readln("Size? ") + java.util.stream.Stream.generate(IO::readln).limit(4).toList());',
    );
    const real = really(files, jdkTool(PROGRAMS.jdk25, "java"));
    expect(await run(files, { times: 2, javaRelease: 25 })).toEqual([real, real]);
  });

  const crashed = (error: string) => ({ kind: "crashed", error: expect.stringContaining(error) });
  const forbidden = { kind: "forbidden" };
  test.each([
    [`new Scanner(new File(${canary})).next();`, crashed("FileNotFoundException")],
    [`Files.readString(Path.of("../../.." + ${canary}));`, crashed("NoSuchFileException")],
    [
      `Files.createDirectories(Path.of(${planted}).getParent()); new PrintWriter(${planted}).close();`,
      { kind: "returned" },
    ],
    [
      `if (new File(${canary}).delete() || new File(${canary}).getParentFile().list() != null) System.exit(1);`,
      { kind: "returned" },
    ],
    [
      `class Out extends PrintStream { Out() throws Exception { super(${planted}); } } new Out();`,
      crashed("FileNotFoundException"),
    ],
    [
      `interface Gone { boolean delete(); } class F extends File implements Gone { F() { super(${canary}); } } ((Gone) new F()).delete();`,
      { kind: "returned" },
    ],
    [`Files.delete(FileSystems.getDefault().getPath(${canary}));`, forbidden],
    [`Files.delete(Path.of("x").getFileSystem().getPath(${canary}));`, forbidden],
    [`Files.delete(Path.of(java.net.URI.create("file://" + ${canary})));`, forbidden],
    [`Files.createTempFile(Path.of(${canary}).getParent(), "a", "b");`, forbidden],
    [`new RandomAccessFile(${canary}, "rw").setLength(0);`, forbidden],
    [`java.nio.channels.FileChannel.open(Path.of(${canary}));`, forbidden],
    ["new FileOutputStream(FileDescriptor.out).write(1);", forbidden],
    [
      'try (Writer out = new FileWriter("big")) { while (true) out.write("x".repeat(999)); }',
      { kind: "limit", limit: "files" },
    ],
    ['for (int n = 0; ; n++) new File("f" + n).createNewFile();', { kind: "limit", limit: "files" }],
  ])("with no jail, no real file is reached by %s", SOAK, async (body, ending) => {
    const [result] = await run(solverJava(body), { where: unjailed });
    expect([result, isUntouched()]).toMatchObject([{ ending, output: "" }, true]);
  });

  test("a way of using files that we lack is our limit, where programs have files", async () => {
    const work = solverJava('new RandomAccessFile(args[0], "r");');
    expect(await resultOf(work, { access: "file", answer: { as: "letters" } })).toMatchObject({
      status: "review",
      ourLimit: true,
      line: 3,
    });
    expect(await resultOf(work, {})).toMatchObject({ status: "failed", code: "forbidden" });
  });
});

describe("files in JS", () => {
  const FS = `const fs = require("fs"), path = require("path"), readline = require("readline"), [name, other] = process.argv.slice(2);
    const show = async (step) => { try { console.log(JSON.stringify(await step())); } catch (error) { console.log(error.code, error.message); } };
    const collected = async (lines) => { const all = []; for await (const line of lines) all.push(line); return all; };`;
  test.each([
    [
      "whole files",
      `await show(() => fs.readFileSync(name, "utf8") + other);
      await show(() => [fs.readFileSync(name).length, fs.readFileSync(path.resolve(name), { encoding: "utf-8" }), fs.statSync(name).size]);
      await show(() => require("node:fs/promises").readFile("./" + name, "utf8"));
      await show(() => new Promise((done) => fs.readFile("absent", (error, text) => done([error.code, text]))));
      await show(() => fs.promises.readFile("absent"));
      await show(() => fs.writeFileSync("no/folder", ""));
      await show(() => { fs.writeFileSync("a", "1"); fs.appendFileSync("a", Buffer.from("é")); fs.writeFileSync("a", "3", { flag: "a" }); return fs.readFileSync("a", "utf8"); });
      await show(() => { fs.mkdirSync("d/e", { recursive: true }); fs.renameSync("a", "d/b"); fs.copyFileSync(name, "d/a"); return fs.readdirSync("d"); });
      await show(() => { fs.unlinkSync("d/b"); return ["a", "d/b", "d/e"].map(fs.existsSync); });
      await show(() => { const fd = fs.openSync("c", "w"); fs.writeSync(fd, "x"); fs.writeSync(fd, "y"); fs.closeSync(fd); return fs.readFileSync("c", "utf8"); });`,
    ],
    [
      "streams",
      `await show(() => collected(readline.createInterface({ input: fs.createReadStream(name) })));
      await show(() => new Promise((done) => { const all = []; readline.createInterface({ input: fs.createReadStream(name) }).on("line", (line) => all.push(line)).on("close", () => done(all)); }));
      await show(() => new Promise((done) => { let all = ""; fs.createReadStream(name, "utf8").on("data", (text) => (all += text)).on("end", () => done(all)); }));
      await show(() => new Promise((done) => { const out = fs.createWriteStream("a"); out.write("1"); out.end("2", () => done(fs.readFileSync("a", "utf8"))); }));`,
    ],
    [
      "more of files",
      `await show(() => collected(readline.createInterface(fs.createReadStream(name))));
      await show(() => new Promise((done) => fs.createReadStream("absent").on("error", ({ code }) => done(code))));
      await show(() => new Promise((done) => { const all = [], input = fs.createReadStream(name); readline.createInterface({ input }).on("line", (line) => all.push(line)); input.on("end", () => done(all)); }));
      await show(() => { fs.mkdirSync("d"); fs.writeFileSync("d/a", new Uint8Array([104, 105])); return fs.readdirSync("d", { withFileTypes: true }).map((one) => one.isFile() && fs.readFileSync("d/" + one.name, "utf8")); });`,
    ],
    [
      "a file with Windows' line ends",
      `fs.writeFileSync("a", "1\\r\\n2\\r\\n");
      await show(() => collected(readline.createInterface({ input: fs.createReadStream("a") })));
      await show(() => collected(fs.createReadStream("a", "utf8")));`,
    ],
    [
      "input for several listeners",
      `const lines = readline.createInterface(process.stdin), all = [];
      lines.on("line", (line) => all.push(line)).on("line", console.log).on("close", () => console.log(all.join()));
      await require("events").once(lines, "close"); console.log("end");`,
    ],
    [
      "input for a listener that closes it through this",
      'readline.createInterface(process.stdin).on("line", function (line) { if (line === "last") this.close(); }).on("close", () => console.log("end"));',
    ],
    [
      "one line of the input, and then its end",
      'let first; readline.createInterface(process.stdin).once("line", (line) => (first = line)).on("close", () => console.log(first));',
    ],
    [
      "input that is collected before the program ends",
      'const all = []; readline.createInterface(process.stdin).on("line", (line) => all.push(line)); process.once("beforeExit", () => console.log(all.join()));',
    ],
    [
      "a menu that asks a question between its lines",
      'const lines = readline.createInterface(process.stdin), all = []; lines.on("line", (line) => line === "typed 1" ? lines.question("", (more) => all.push(more)) : console.log(line, all.join())).on("close", () => console.log(all.length));',
    ],
    [
      "input that is destroyed after a line",
      'readline.createInterface(process.stdin).on("close", () => console.log("closed")).once("line", (line) => { console.log(line); process.stdin.destroy(); });',
    ],
    [
      "a main that is exported, and starts itself before the end",
      'function main() { console.log("once"); } process.once("beforeExit", main); module.exports = { main };',
    ],
    ["output as bytes", "process.stdout.write(Uint8Array.of(104, 195, 169, 10));"],
    ["input as bytes", "await show(async () => Buffer.concat(await collected(process.stdin)).toString());"],
    [
      "input when it is readable",
      'let all = ""; process.stdin.on("readable", () => { for (let more; (more = process.stdin.read()); ) all += more; }).on("close", () => console.log(all));',
    ],
    [
      "input by lines until the stream ends",
      'const all = []; readline.createInterface(process.stdin).on("line", (line) => all.push(line)); process.stdin.on("end", () => console.log(all.join()));',
    ],
    ["all of the input at once", 'await show(() => fs.readFileSync(0, "utf8"));'],
    ["input by lines", "await show(() => collected(readline.createInterface({ input: process.stdin })));"],
    [
      "input by events",
      'readline.createInterface({ input: process.stdin }).on("line", console.log).on("close", () => console.log("end"));',
    ],
    [
      "input as a stream",
      'let all = ""; process.stdin.on("data", (text) => (all += text)).on("end", () => console.log(all));',
    ],
  ])("%s: it gives what Node gives, on each run afresh", async (_, body) => {
    const files = { "Solver.cjs": `${FS}\n(async () => { ${body} })();` };
    const real = really(files, process.execPath);
    expect(await run(files, { times: 2 })).toEqual([real, real]);
  });

  test("reading a long input takes none of the program's time", async () => {
    const body = `let count = 0; readline.createInterface(process.stdin).on("line", () => count++); setTimeout(() => console.log(count), 10);`;
    const request = { ...REQUEST, input: "line\n".repeat(100) };
    expect(await run({ "Solver.cjs": `${FS}\n${body}` }, { request })).toMatchObject([{ output: "100\n" }]);
  });

  test("no real file is reached, and what is written has a limit", async () => {
    const body = `await show(() => fs.readFileSync(${canary}, "utf8")); fs.mkdirSync(path.dirname(${planted}), { recursive: true });
      while (true) fs.appendFileSync(${planted}, "x".repeat(9999));`;
    const [result] = await run({ "Solver.js": `${FS}\n${body}`.replace("await show", "show") });
    expect([result, isUntouched()]).toMatchObject([
      { ending: { kind: "limit", limit: "files" }, output: expect.stringContaining("ENOENT") },
      true,
    ]);
  });

  test("the files lie beside the program, in whichever folder it was handed in", async () => {
    const [{ output }] = await run({
      "work.zip/src/Solver.js": `${FS} console.log(fs.readFileSync(path.join(__dirname, name), "utf8"));`,
    });
    expect(output).toBe(`${GIVEN["in.txt"]}\n`);
  });
});
