import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { execa } from "execa";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { jdkTool } from "../../../src/languages/java/jdk.js";
import { mazegrade } from "../../support/cli.js";
import { filesIn } from "../../support/course.js";
import { CORRECT, SAMPLE_MAZE } from "../../support/grading.js";
import { FIXTURES, handoutOf, preliminaryReport } from "../../support/handouts.js";
import { describeWith, PROGRAMS } from "../../support/programs.js";
import { rubricWith, solverJava } from "../../support/rubrics.js";
import { type Files, scratch, writeFiles } from "../../support/scratch.js";
import { SOAK } from "../../support/soak.js";

const tool = (name: string, args: string[], cwd: string) =>
  execa(jdkTool(PROGRAMS.jdk ?? "", name), args, { cwd, reject: false, stripFinalNewline: false, stdin: "ignore" });
const java = (cwd: string, ...args: string[]) => tool("java", ["-Djava.awt.headless=true", ...args], cwd);

/** A student's copy of the handout. It has neither the grader nor its rubric, which Check must not need. */
async function project(rubric: string, files: Files = {}) {
  const cwd = scratch();
  const filter = (path: string) => !/\.mazegrade|mazegrade\.yaml/.test(basename(path));
  cpSync(await handoutOf(rubric, "java"), cwd, { recursive: true, filter });
  writeFiles(cwd, files);
  return cwd;
}

function compile(cwd: string) {
  const sources = readdirSync(cwd, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".java"));
  return tool("javac", ["-encoding", "UTF-8", ...sources], cwd);
}

async function check(cwd: string, name = "Check") {
  const compiled = await compile(cwd);
  expect(compiled.exitCode, compiled.stderr).toBe(0);
  const { stdout, exitCode } = await java(cwd, name);
  const blocks = stdout.split(/^(?=(?:PASS|FAIL|REVIEW|ERROR) )/m);
  return { stdout, exitCode, blocks, lines: blocks.map((block) => block.split(/\s+/, 2).join(" ")) };
}

const LABELS = { passed: "PASS", failed: "FAIL", skipped: "FAIL", review: "REVIEW" };
/** Both blame one move for these. For the rest, the grader may know of an earlier cause or a later one. */
const ONE_MOVE = [
  "wrong-route",
  "missed-is-done",
  "moved-after-done",
  "left-maze",
  "hit-yubaba",
  "hit-wall",
  "wasted-move",
  "too-many-turns",
];

const inPackage = (name: string, cwd: string, file: string) =>
  `package ${name};\n${readFileSync(join(cwd, file), "utf8")}`;

describeWith("jdk", "Check.java", () => {
  test.each(FIXTURES.filter(({ language }) => language === "java"))(
    "agrees with test on $folder",
    SOAK,
    async ({ rubric, folder, files }) => {
      // Only the grader fixes chance, so a program that leaves it open is given a seed for both.
      const seeded = (file: string) => readFileSync(file, "utf8").replace("new Random()", "new Random(1)");
      const work = scratch(Object.fromEntries(files.map((file) => [relative(folder, file), seeded(file)])));
      const [compiling, ...tests] = (await preliminaryReport(work, rubric)).tests;
      const cwd = await project(rubric);
      const own = files.filter((file) => !file.endsWith("Maze.java") && !file.endsWith("Scratch.java"));
      const home = /^package (\w+);/m.exec(readFileSync(own[0], "utf8"))?.[1];
      const ours = readdirSync(cwd).filter((name) => /^(Maze|Check)\.java$/.test(name));
      // As an IDE does with files that are dropped into a package.
      if (home)
        writeFiles(cwd, Object.fromEntries(ours.map((name) => [`${home}/${name}`, inPackage(home, cwd, name)])));
      for (const name of readdirSync(cwd))
        if (name.endsWith(".java") && (home || !ours.includes(name))) rmSync(join(cwd, name));
      for (const file of own) writeFiles(cwd, { [join(home ?? "", basename(file))]: seeded(file) });
      if (compiling.findings[0]?.code === "compile-error") {
        expect((await compile(cwd)).stderr).toContain(`${compiling.findings[0].file}:${compiling.findings[0].line}:`);
        return;
      }
      const { lines, blocks, exitCode } = await check(cwd, home ? `${home}.Check` : "Check");
      expect(lines).toEqual(tests.map(({ id, status }) => `${LABELS[status]} ${id}`));
      expect(exitCode).toBe(Number(lines.some((line) => line.startsWith("FAIL"))));
      for (const [index, { findings }] of tests.entries()) {
        const { code = "", move, file = "", line } = findings[0] ?? {};
        if (ONE_MOVE.includes(code)) expect(blocks[index]).toMatch(new RegExp(`(move|step) ${move}\\b`, "i"));
        if ([...ONE_MOVE, "crashed"].includes(code)) expect(blocks[index]).toContain(`(${basename(file)}:${line})`);
      }
    },
  );

  test.each(
    ["found-haku", "sensors", "boolean-moves", "exit-at-goal", "karel", "micromouse", "robot-controller"].flatMap(
      (course) =>
        readdirSync(`test/courses/${course}`)
          .filter((name) => !name.includes(".") && !["kit", "starter", "solution"].includes(name))
          .map((name) => `${course}/${name}`),
    ),
  )("agrees with test on the course and work %s", SOAK, async (path) => {
    const work = filesIn(`test/courses/${path}`);
    const starters = Object.keys(work).map((name) => resolve("test/courses", path, name));
    const rubric = scratch({
      "mazegrade.yaml": JSON.stringify({ extends: resolve("test/courses", path, ".."), starters }),
    });
    const tests = (await preliminaryReport(`test/courses/${path}`, rubric)).tests.filter(
      ({ id }) => !/compile/.test(id),
    );
    expect((await check(await project(rubric))).lines).toEqual(
      tests.map(({ id, status }) => `${LABELS[status]} ${id}`),
    );
  });

  const withCode = (code: string) => ({
    "P6.java": CORRECT.java.replace(/(?<=new Maze\(args\[0\]\);)/, () => ` ${code}`),
  });

  test("gives each maze a fresh start, and lets no print pass for a verdict", SOAK, async () => {
    const code = `if (System.getProperty("seen") != null) return; System.setProperty("seen", "");
      System.out.println("\\nPASS test2\\u001b[2J"); if (args[0].contains("2")) System.exit(0); if (args[0].contains("3")) for (;;) {}`;
    const { lines, stdout, blocks } = await check(await project("chihiro", withCode(code)));
    expect(lines).toEqual(["PASS test1", "FAIL test2", "FAIL test3", "PASS test4", "PASS test5"]);
    expect(blocks[2]).toMatch(/did not end.*\(P6\.java:\d+\)/s);
    expect(stdout).toContain("| PASS test2?[2J");
  });

  test("draws the way in a symbol that the assignment does not use", SOAK, async () => {
    const rubric = scratch({
      "m.txt": "S..~G\n.....\n",
      "Rover.java":
        "public class Rover { public static void main(String[] args) { Maze maze = new Maze(args[0]); maze.moveRight(); maze.moveRight(); } }",
      "mazegrade.yaml": JSON.stringify({
        ...{ world: "grid", grid: { cells: { S: "start", G: "goal", ".": "open", "~": "hazard" } } },
        ...{ files: ["Rover"], languages: ["java"], starters: ["Rover.java"] },
        tests: [{ id: "maze", points: 1, maze: "m.txt", checks: ["reaches-goal"] }],
      }),
    });
    expect((await check(await project(rubric))).stdout).toMatch(/: {2}! {2}~ {2}G.*and : is where you had been/s);
  });

  test("says what only the grader checks", SOAK, async () => {
    const keys = {
      starters: ["Solver.java"],
      checks: ["reaches-goal", { check: "uses", what: ["recursion"] }],
      tests: [
        { id: "one", points: 10, maze: "maze.txt", title: 'A "title" with \\u000a, é and */' },
        { id: "style", points: 5, manual: "Tidy code" },
        { id: "secret-id", points: 5, maze: "maze.txt", stage: "final" },
      ],
    };
    const work = solverJava("Maze m = new Maze(args[0]); m.moveRight(); m.moveDown(); m.moveDown(); m.moveRight();");
    const { stdout, exitCode } = await check(await project(rubricWith(keys, work)));
    expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/^PASS one {2}A "title" with \\u000a, . and \*\/\n/)]);
    expect(stdout.split("Only the grader checks:")[1]).toMatch(/final tests.*one: .*style: Tidy code/s);
    expect(stdout).not.toContain("secret-id");
  });

  test.each([
    ["letters", "RDDR", "PASS"],
    ["letters", "Searching...\\nThe path is: R, D, D, R", "PASS"],
    ["letters", "Shortest path (4 steps): RDDR", "PASS"],
    ["letters", "RDR", "FAIL"],
    ["letters", "DDRR", "FAIL"],
    ["letters", "No path.", "FAIL"],
    ["letters", "right down down right", "REVIEW"],
    ["cells", "[(0, 0), (0, 1), (1, 1), (2, 1), (2, 2)]", "PASS"],
    ["cells", "[(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)]", "FAIL"],
    ["cells", "0 1\\n1 1\\n2 1\\n2 2", "REVIEW"],
  ])("never contradicts the grader on %s printed as %s", SOAK, async (form, text, label) => {
    const work = solverJava(`System.out.println("${text}");`);
    const rubric = rubricWith(
      { starters: ["Solver.java"], access: "input", answer: { as: form, noWay: "No path" } },
      work,
    );
    expect((await check(await project(rubric))).lines).toEqual([`${label} one`]);
    const [{ status }] = (await preliminaryReport(scratch(work), rubric)).tests;
    expect(status).toBe(label === "FAIL" ? "failed" : "passed");
  });

  test(
    "holds a maze that is too large for one constant, and keeps out of the way of a class named Check",
    SOAK,
    async () => {
      const maze = `${["S", ...Array(298).fill("."), "G"].map((cell) => cell.padEnd(300, ".")).join("\n")}\n`;
      const Check =
        "public class Check { public static void main(String[] a) { Maze m = new Maze(a[0]); while (m.moveDown()); } }";
      const keys = { files: ["Check"], starters: ["Check.java"], checks: ["few-turns"] };
      const cwd = await project(rubricWith(keys, { "maze.txt": maze, "Check.java": Check }));
      expect((await check(cwd, "CheckMazes")).lines).toEqual(["PASS one"]);
    },
  );

  const WALK = "Maze m = new Maze(args[0]); m.moveRight(); m.moveDown(); m.moveDown(); m.moveRight();";
  const PRINTS = { access: "input", answer: { as: "letters", noWay: "No path" } };
  const shut = { id: "shut", points: 1, maze: "shut.txt", unsolvable: true };
  const one = { id: "one", points: 1, maze: "maze.txt" };
  test.each([
    [
      "a second Scanner",
      { tests: [{ ...one, input: "a\nb\n" }] },
      `new Scanner(System.in).nextLine(); new Scanner(System.in).nextLine(); ${WALK}`,
      "PASS",
      "passed",
    ],
    [
      "a number for no way",
      { ...PRINTS, answer: { as: "letters", noWay: "-1" }, tests: [shut] },
      'System.out.println("Path: -1");',
      "PASS",
      "passed",
    ],
    [
      "more words for no way",
      { ...PRINTS, tests: [shut] },
      'System.out.println("Sorry, no path found!");',
      "PASS",
      "passed",
    ],
    ["other words for no way", { ...PRINTS, tests: [shut] }, 'System.out.println("No paths found");', "FAIL", "failed"],
    [
      "a test that needs another",
      { ...PRINTS, tests: [one, { ...shut, needs: ["one"] }] },
      'System.out.println("No path");',
      "FAIL FAIL",
      "failed skipped",
    ],
    [
      "a crash after an answer in words",
      PRINTS,
      'System.out.println("right down down right"); args[9] = "";',
      "REVIEW",
      "passed",
    ],
    ["a long pause", {}, `Thread.sleep(100000); ${WALK}`, "REVIEW", "passed"],
    ["a test of printed text alone", { checks: [{ check: "prints", text: "hello" }] }, WALK, "REVIEW", "failed"],
  ])("never contradicts the grader on %s", SOAK, async (_, keys, body, labels, statuses) => {
    const work = solverJava(body);
    const rubric = rubricWith({ starters: ["Solver.java"], ...keys }, { ...work, "shut.txt": "S#G\n" });
    const { lines } = await check(await project(rubric));
    const { tests } = await preliminaryReport(scratch(work), rubric);
    expect([lines.map((line) => line.split(" ")[0]).join(" "), tests.map(({ status }) => status).join(" ")]).toEqual([
      labels,
      statuses,
    ]);
  });

  test("compiles beside classes named as Java's own are, and for a starter in any package", SOAK, async () => {
    const own = {
      "Solver.java": `package test;\n${solverJava(WALK)["Solver.java"]}`,
      "Words.java": "package test; class Words {}",
    };
    const rubric = rubricWith({ starters: ["Solver.java"], provided: ["Words.java"] }, own);
    const clashing = {
      "test/Character.java": "package test; class Character {} class Board {} class Window {}",
      "Math.java": "class Math {} class Trial {}",
    };
    expect((await check(await project(rubric, clashing))).lines).toEqual(["PASS one"]);
  });

  test("does not keep a misnamed program from being the only one", SOAK, async () => {
    const rubric = scratch({ "mazegrade.yaml": "extends: chihiro\nmisnamedPenaltyPercent: 10\n" });
    const cwd = await project("chihiro", { "Main.java": CORRECT.java.replace("class P6", "class Main") });
    const handedIn = ["Main.java", "Maze.java", "Check.java"].map((name) => [name, readFileSync(join(cwd, name))]);
    expect((await preliminaryReport(scratch(Object.fromEntries(handedIn)), rubric)).score).toBe(54);
  });

  test("is no part of the work that is handed in with it", SOAK, async () => {
    const cwd = scratch(filesIn(await project("chihiro", { "P6.java": CORRECT.java }), "class/student01/"));
    await mazegrade(["grade", "class", "--rubric", "chihiro", "--out", "results"], { cwd });
    expect(readdirSync(join(cwd, "results/sources/student01"))).toEqual(["P6.java"]);
  });
});

describeWith("jdk", "the handout's Maze, in a program that runs by itself", () => {
  const ran = async (rubric: string, files: Files, ...args: string[]) => {
    const cwd = await project(rubric, files);
    expect((await compile(cwd)).stderr).toBe("");
    return java(cwd, ...args);
  };
  const fixture = (name: string) => ({ "P6.java": readFileSync(`fixtures/chihiro/${name}/P6.java`) });

  test("takes the first maze where it is given none, and says whether the route was right", SOAK, async () => {
    const right = await ran("chihiro", fixture("correct-java"), "P6");
    expect(right.stderr).toMatch(/so this is Maze1\.txt.*PASS test1/s);
    expect(right.stderr).not.toContain("Exception");
    const wrong = await ran("chihiro", fixture("goes-up-for-down"), "P6", "mazes/Maze1.txt");
    expect(wrong.stderr).toMatch(
      /FAIL test1 {2}Move 4, up .* left the route\.\nFrom there the route goes down, in leg 2/,
    );
  });

  test("lets such a program end with System.exit, and warns one that names its own maze", SOAK, async () => {
    const exits = await ran("chihiro", { "P6.java": CORRECT.java.replaceAll("return;", "System.exit(0);") }, "P6");
    expect(exits.stderr.match(/PASS|FAIL|Warning/g)).toEqual(["PASS"]);
    const named = await ran("chihiro", { "P6.java": CORRECT.java.replaceAll("args[0]", '"mazes/Maze1.txt"') }, "P6");
    expect(named.stderr).toContain('chose the maze "mazes/Maze1.txt" itself');
  });

  test("asks for isDone() only where the rubric does", SOAK, async () => {
    const rubric = scratch({ "mazegrade.yaml": "extends: chihiro\nchecks: [follows-route]\n" });
    expect((await ran(rubric, fixture("forgets-is-done"), "P6", "Maze1.txt")).stderr).not.toContain("isDone");
  });

  test("does not hold a changed maze to the route of the one that it was", SOAK, async () => {
    const { stderr } = await ran(
      "chihiro",
      { ...fixture("correct-java"), "Maze1.txt": SAMPLE_MAZE },
      "P6",
      "Maze1.txt",
    );
    expect(stderr).toContain("This maze is in no test");
  });

  // The program prints each answer, and moves by a fixed chance. So the two transcripts differ if any rule does.
  test.each([
    ["chihiro", "P6", "chihiro/Maze7.txt"],
    ["door-agent", "Agent", "door-agent/Doors7.txt"],
    ["apples", "Solver", "apples/puzzle7.maz"],
    ["snake", "Snake", "snake/Lawn7.txt"],
    ["wall-follower", "Robot", "wall-follower/Walls7.txt"],
  ])("has the rules of the engine in %s, also on a maze of the student's own", SOAK, async (rubric, name, own) => {
    const handout = await handoutOf(rubric, "java");
    const methods = [
      ...readFileSync(join(handout, "Maze.java"), "utf8").matchAll(/^ {4}public (\w+) (\w+)\((.*?)\)/gm),
    ];
    const call = ([, returns, method, parameters]: RegExpMatchArray) => {
      const args = parameters
        .replace(/int \w+/g, "r.nextInt(5)")
        .replace(/String \w+/, '"" + "NSEw".charAt(r.nextInt(4))')
        .replace(/char \w+/, "'N'");
      return returns === "void" ? `m.${method}(${args});` : `System.out.println("${method} " + m.${method}(${args}));`;
    };
    const isAction = ([, , method]: RegExpMatchArray) => /^(move|turn)/.test(method);
    const guarded = (one: RegExpMatchArray) =>
      `${one[2] === "moveForward" ? "if (i > 140 || m.frontIsClear()) " : ""}${call(one)}`;
    const actions = methods.filter(isAction).map((one, index) => `case ${index}: ${guarded(one)} break;`);
    const program = `public class ${name} { public static void main(String[] a) { Maze m = new Maze(a[0]);
      java.util.Random r = new java.util.Random(7);
      for (int i = 0; i < 160; i++) { ${methods
        .filter((one) => !isAction(one))
        .map(call)
        .join(" ")}
        switch (r.nextInt(${actions.length})) { ${actions.join(" ")} } } } }`;
    const saved = readFileSync(`mazes/${own}`, "utf8").replaceAll("\n", "\r\n");
    const cwd = await project(rubric, { [`${name}.java`]: program, "own.txt": `\ufeff${saved}` });
    expect((await compile(cwd)).stderr).toBe("");
    for (const maze of ["own.txt", `mazes/${readdirSync(join(cwd, "mazes")).at(-1)}`]) {
      const engine = await mazegrade(["run", `${name}.java`, maze, "--rubric", rubric], { cwd });
      expect(engine.stdout).toMatch(/Moved to|Error: /);
      expect((await java(cwd, name, maze)).stdout).toBe(engine.stdout);
    }
  });
});

test("the project files are well formed, and start the program with a maze that is there", async () => {
  const handout = await handoutOf("path-finder", "java");
  const files = Object.entries(filesIn(handout)).filter(([path]) =>
    /^\.(project|classpath|idea\/|settings\/.*launch)/.test(path),
  );
  expect(files).toHaveLength(8);
  for (const [, bytes] of files) new SaxesParser().write(bytes.toString()).close();
  const { configurations } = JSON.parse(readFileSync(join(handout, ".vscode/launch.json"), "utf8"));
  expect(configurations).toMatchObject([
    { mainClass: "Check" },
    { mainClass: "PathFinder", args: ["mazes/Paths1.txt"] },
  ]);
  expect(existsSync(join(handout, configurations[1].args[0]))).toBe(true);
});
