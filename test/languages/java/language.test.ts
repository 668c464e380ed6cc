import { expect, test } from "vitest";
import { printedText } from "../../../src/maze-api/trace.js";
import { sandbox } from "../../support/grading.js";
import { describeWith } from "../../support/programs.js";
import { compiled, javaMain, programOf, requestFor, runFiles } from "../../support/running.js";
import { SOAK } from "../../support/soak.js";

const TAUGHT: [string, string, string, string?][] = [
  ["Scanner", "Scanner in = new Scanner(System.in); System.out.print(in.nextInt() + in.next());", "5é"],
  ["BufferedReader", "System.out.print(new BufferedReader(new InputStreamReader(System.in)).readLine());", "5"],
  ["PrintWriter", 'try (PrintWriter out = new PrintWriter(System.out)) { out.print("ü€😀"); }', "ü€😀"],
  [
    "collections",
    'Map<String, List<Integer>> m = new TreeMap<>(); m.computeIfAbsent("a", k -> new ArrayList<>()).add(1); Deque<Integer> d = new ArrayDeque<>(List.of(2, 3)); for (var e : m.entrySet()) System.out.print(e.getKey() + e.getValue() + d.pop());',
    "a[1]2",
  ],
  [
    "streams",
    "System.out.print(IntStream.range(0, 9).parallel().filter(i -> i % 2 == 0).boxed().map(String::valueOf).collect(Collectors.joining()));",
    "02468",
  ],
  [
    "records",
    'var p = new P(1, 2); System.out.print(p + " " + p.equals(new P(1, 2)));',
    "P[x=1, y=2] true",
    "record P(int x, int y) {}",
  ],
  [
    "enums and switches",
    'for (W w : W.values()) System.out.print(switch (w) { case A -> 1; case B -> 2; }); switch ("b") { case "a": break; case "b": System.out.print(W.valueOf("B").ordinal() + "" + EnumSet.allOf(W.class)); }',
    "121[A, B]",
    "enum W { A, B }",
  ],
  [
    "sparse and dense switches in loops",
    "for (int i = 0; i < 6; i++) { switch (i) { case 0: continue; case 1: case 2: System.out.print('a'); break; case 3: continue; default: switch (i * 1000) { case 4000: System.out.print('b'); case 9: continue; } } }",
    "aab",
  ],
  [
    "formatting",
    'System.out.printf("%,.2f %s%n", 1234.5, new java.text.DecimalFormat("0.0").format(2)); System.out.print("I".toLowerCase());',
    "1,234.50 2.0\ni",
  ],
  [
    "a branch inside a constructor's arguments",
    'System.out.print(new StringBuilder(args.length > 0 ? new String(args.length > 5 ? "x" : "ab") : "c").reverse());',
    "ba",
  ],
  [
    "exceptions",
    'try { try { throw new Mine(); } finally { System.out.print("f"); } } catch (Mine | NumberFormatException e) { System.out.print(e.getMessage()); }',
    "fmine",
    'static class Mine extends Exception { Mine() { super("mine"); } }',
  ],
  [
    "inheritance and interfaces",
    'Shape s = new Box(); System.out.print(s.twice() + " " + s.getClass().getSimpleName() + (s instanceof Box b ? b.size() : 9)); for (int i : new Count()) System.out.print(i);',
    "4 Box07",
    "interface Shape { int area(); default int twice() { return 2 * area(); } } static class Box extends ArrayList<String> implements Shape { public int area() { return 2; } } static class Count implements Iterable<Integer> { public Iterator<Integer> iterator() { return List.of(7).iterator(); } }",
  ],
  [
    "maths, points and arrays",
    "int[][] g = { { 3, 1 } }; int[] c = g[0].clone(); Arrays.sort(c); long n = 1; n += 300; n <<= 33; System.out.print(Arrays.toString(c) + Math.abs(-2) + new java.awt.Point(1, 2).y + java.math.BigInteger.TWO.pow(3));",
    "[1, 3]228",
  ],
  [
    "harmless questions about the machine",
    'Runtime r = Runtime.getRuntime(); r.gc(); System.out.print(System.getProperty("os.name") + System.console() + (r.totalMemory() > r.freeMemory()));',
    "Linuxnulltrue",
  ],
  ["another System.out", 'System.setOut(new PrintStream(System.out, true, "UTF-8")); System.out.print("é");', "é"],
  [
    "a blocking queue and the default generator",
    "Queue<Integer> q = new java.util.concurrent.LinkedBlockingQueue<>(); q.add(java.util.random.RandomGenerator.getDefault().nextInt(1)); System.out.print(q.poll());",
    "0",
  ],
  ["UUID", 'UUID id = UUID.randomUUID(); System.out.print(id.version() + " " + id.variant());', "4 2"],
  ["the line separator", 'System.out.print(System.getProperty("line.separator") + System.lineSeparator());', "\n\n"],
  [
    "recursion",
    "System.out.print(sum(10000));",
    "50005000",
    "static int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }",
  ],
  [
    "many exceptions through many frames",
    "int n = 0; for (int i = 0; i < 9000; i++) try { fail(5); } catch (IllegalStateException e) { n++; } System.out.print(n);",
    "9000",
    "static void fail(int n) { if (n == 0) throw new IllegalStateException(); fail(n - 1); }",
  ],
  [
    "every kind of sleep",
    "Thread.sleep(3_600_000); java.util.concurrent.TimeUnit.DAYS.sleep(1); long t = System.currentTimeMillis(); while (System.currentTimeMillis() < t + 500); Object o = new Object(); synchronized (o) { o.wait(99_999); } System.out.print(java.time.LocalDate.now());",
    "2020-01-02",
  ],
  [
    "a finaliser",
    "new F().finalize(); new F(); System.gc();",
    "f",
    'static class F { protected void finalize() throws Throwable { super.finalize(); System.out.print("f"); } }',
  ],
  [
    "a denied call that is never reached",
    'if (args.length > 9) { new File("x").delete(); Runnable r = Thread::dumpStack; } System.out.print("ok");',
    "ok",
    "static class Window extends javax.swing.JFrame {}",
  ],
];

describeWith("jdk", "Java", () => {
  test.each(TAUGHT)("%s works", SOAK, async (_, body, output, members) => {
    expect(await runFiles(javaMain(body, members), { input: "5\né\n" })).toMatchObject({
      ending: { kind: "returned" },
      output,
    });
  });

  test.each([
    "System.exit(3);",
    "Runtime.getRuntime().exit(3);",
    "Runtime.getRuntime().halt(3);",
    "IntConsumer quit = System::exit; quit.accept(3);",
  ])("%s ends the program, and no finally or catch acts after it", async (exit) => {
    const body = `Maze m = new Maze(args[0]); try { ${exit} } catch (Throwable t) { m.moveUp(); } finally { m.moveLeft(); }`;
    const { ending, events } = await runFiles(javaMain(body));
    expect(ending).toEqual({ kind: "exited", code: 3, at: { file: "P6.java", line: 3 } });
    expect(events.map(({ kind }) => kind)).toEqual(["open"]);
  });

  test(
    "chance, the clock, identity hashes and the order of sets are the same in every JVM, and follow the seed",
    SOAK,
    async () => {
      const files = javaMain(
        `Supplier<Random> make = Random::new; List<Integer> list = new ArrayList<>(List.of(1, 2, 3, 4, 5, 6)); Collections.shuffle(list);
       Set<Object> objects = new HashSet<>(List.of(W.values())); for (int i = 0; i < 5; i++) objects.add(new P6());
       System.out.print(List.of(Math.random(), new Random().nextInt(), make.get().nextInt(), list, new Date(), System.nanoTime(),
         java.util.concurrent.ThreadLocalRandom.current().nextInt(1, 1000), new java.security.SecureRandom().nextInt(),
         UUID.randomUUID(), Calendar.getInstance().getTime(), java.time.Instant.now(), objects, new Object(), Set.of("a", "b", "c", "d", "e"), Map.of(W.A, 1, W.B, 2, W.C, 3)));`,
        "enum W { A, B, C, D }",
      );
      const outputs = [];
      for (const seed of [1, 1, 1, 2]) outputs.push((await runFiles(files, { seed })).output);
      expect(outputs[0]).toContain("[a, b, c, d, e]");
      expect(new Set(outputs.slice(0, 3)).size).toBe(1);
      expect(outputs[3]).not.toBe(outputs[0]);
    },
  );

  test("each maze starts fresh: static fields, closed streams and chance", async () => {
    const executable = await compiled(
      programOf(javaMain('System.out.print(++runs + " " + Math.random()); System.out.close();', "static int runs;")),
    );
    const [first, second] = [await executable.run(requestFor()), await executable.run(requestFor())];
    executable.close();
    expect(printedText(first)).toMatch(/^1 0\./);
    expect(second).toEqual(first);
  });

  test("a crash, and a printed stack trace, show only the student's frames", async () => {
    const members = 'static void f() { List.of(1).forEach(i -> Integer.parseInt("x")); }';
    const { ending, output } = await runFiles(
      javaMain("try { f(); } catch (Exception e) { e.printStackTrace(); } f();", members),
    );
    expect(ending).toMatchObject({
      error: 'NumberFormatException: For input string: "x"',
      stack: [{ line: 5 }, { line: 5 }, { line: 3 }],
    });
    expect(output.match(/\tat .*/g)?.every((frame) => frame.includes("P6.java"))).toBe(true);
  });

  test("a null is named by its variable", async () => {
    expect((await runFiles(javaMain("String word = null; word.length();"))).ending).toMatchObject({
      error: expect.stringContaining('"word" is null'),
    });
  });

  test("a move made through a method reference has the line that called it", async () => {
    const { events } = await runFiles(
      javaMain("Maze m = new Maze(args[0]); Go go = m::moveLeft;\ngo.go();", "interface Go { void go(); }"),
    );
    expect(events[1]).toMatchObject({ method: "moveLeft", at: { line: 4 } });
  });

  test("invalid UTF-8 is shown as replacement characters", async () => {
    expect((await runFiles(javaMain("System.out.write(new byte[] { (byte) 0xff, 65 }, 0, 2);"))).output).toBe(
      "\ufffdA",
    );
  });

  test.each([
    ["import org.omg.CORBA.PUBLIC_MEMBER;", "", "compiled"],
    ["import com.sun.org.apache.xpath.internal.operations.Bool; import javax.xml.bind.*;", "/* Bool */", "compiled"],
    ["import org.omg.CORBA.Any;", "Any any;", "rejected"],
    ["import java.util.Scaner;", "", "rejected"],
  ])("only an unused import that an old JDK had is forgiven: %s", async (imports, members, kind) => {
    const result = await sandbox.compile(programOf({ "P6.java": `${imports}\npublic class P6 { ${members} }` }));
    if (result.kind === "compiled") result.executable.close();
    expect(result.kind).toBe(kind);
  });

  test("a class with no main has no place to start", async () => {
    expect((await runFiles({ "P6.java": "public class P6 { public void main(String[] args) {} }" })).ending.kind).toBe(
      "no-entry",
    );
  });

  test("the language level is the rubric's, whichever JDK compiles", async () => {
    const files = javaMain("var n = 1;");
    expect((await sandbox.compile(programOf(files, { javaRelease: 8 }))).kind).toBe("rejected");
    (await compiled(programOf(javaMain("new Maze(args[0]);"), { javaRelease: 8 }))).close();
    await expect(sandbox.compile(programOf(files, { javaRelease: 99 }))).rejects.toThrow("needs JDK 99");
  });

  test("helpers are found by what they declare, and a backup or a stranger is left out", async () => {
    const files = {
      "src/app/P6.java":
        "package app; import lib.*; import course.Maze; import java.util.List; public class P6 { public static void main(String[] a) { List<String> l; Legs.go(new Maze(a[0])); System.out.print(Extra.NAME); } }",
      "src/app/Backup.java": "package app; class P6 { broken }",
      "src/app/Things.java": 'package app; class Extra { static String NAME = "extra"; }',
      "src/lib/Legs.java": "package lib; public class Legs { public static void go(course.Maze m) { m.moveLeft(); } }",
      "src/other/List.java": "package other; public class List { broken }",
    };
    const { events, output } = await runFiles(files);
    expect(output).toBe("extra");
    expect(events[1]).toMatchObject({ method: "moveLeft", at: { file: "src/lib/Legs.java", line: 1 } });
  });
});
