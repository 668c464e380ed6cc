import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { execa } from "execa";
import { unzipSync, zipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { parse } from "yaml";
import { jdkTool } from "../../../src/languages/java/jdk.js";
import { lettersOf } from "../../../src/maze-api/position.js";
import { directionsOf } from "../../../src/maze-api/route.js";
import { mazegrade } from "../../support/cli.js";
import { CORRECT, loadRubric } from "../../support/grading.js";
import { describeWith, PROGRAMS } from "../../support/programs.js";
import { scratch } from "../../support/scratch.js";
import { SOAK } from "../../support/soak.js";

const SECRET = "not-for-the-eyes-of-students";
const cwd = scratch();
const read = (...path: string[]) => readFileSync(join(cwd, ...path), "utf8");
async function succeed(...args: string[]) {
  const result = await mazegrade(args, { cwd });
  expect(result.exitCode, result.stdout + result.stderr).toBe(0);
  return result;
}

beforeAll(async () => {
  await succeed("new", "p6", "--from", "chihiro", "--secret", SECRET);
  for (const language of ["java", "ts", "python"])
    await succeed("handout", "p6", "--out", `handout-${language}`, "--language", language);
});

/** Every file below a folder, and every file within those that are archives, or packed into a page. */
function everyFile(folder: string) {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name));
  const unpack = (bytes: Buffer): Buffer[] => {
    if (bytes.toString("latin1", 0, 4) === "PK\x03\x04")
      return Object.values(unzipSync(bytes)).flatMap((inner) => unpack(Buffer.from(inner)));
    // This is how gzip starts in base64.
    const inner =
      bytes.toString("latin1", 0, 15) === "<!doctype html>"
        ? bytes
            .toString("latin1")
            .split('"')
            .filter((text) => text.startsWith("H4sI"))
        : [];
    if (inner.length > 0) return [bytes, ...inner.flatMap((text) => unpack(Buffer.from(text, "base64")))];
    return bytes[0] === 0x1f && bytes[1] === 0x8b ? unpack(gunzipSync(bytes)) : [bytes];
  };
  return files.filter((file) => statSync(file).isFile()).flatMap((file) => unpack(readFileSync(file)));
}

/** Without white space, escaped line ends or JSON's punctuation, so that no spelling of a maze slips by. */
const squeezed = (text: string) => text.replace(/\\[nr]|[\s",]/g, "");
function leaksIn(files: Buffer[], secrets: string[]) {
  const texts = files.map((bytes) => squeezed(bytes.toString("latin1")));
  return secrets.filter((secret) => texts.some((text) => text.includes(squeezed(secret))));
}
const finalMazes = (folder: string) =>
  [6, 7, 8, 9].map((number) => readFileSync(join(folder, `Maze${number}.txt`), "utf8").replace(/^[\d ]+/, ""));
const solutions = () => Object.values(CORRECT).map((code) => code.slice(code.indexOf("while")));

describeWith("jdk", "from new to grade", () => {
  test("the private assignment verifies", SOAK, async () => {
    expect(await succeed("verify", "p6")).toMatchObject({ stdout: expect.stringContaining("is sound"), stderr: "" });
  });

  test.each(["java", "ts"] as const)(
    "a student in %s fails with the starter, passes with a solution, and is graded",
    SOAK,
    async (language) => {
      const repository = join(cwd, `class-${language}`, "student01");
      cpSync(join(cwd, `handout-${language}`), repository, { recursive: true });
      const github = parse(read(`handout-${language}`, ".github/workflows/test.yml")).jobs.test.steps.flatMap(
        ({ run }) => run ?? [],
      );
      const gitlab = parse(read(`handout-${language}`, ".gitlab-ci.yml"))["preliminary-tests"].script;
      const readme = /```sh\n(.*)/.exec(read(`handout-${language}`, "README.md"))?.[1];
      const exitCodes = async () => {
        const results = [];
        for (const command of [...github, ...gitlab, readme])
          results.push(await execa(command, { shell: true, cwd: repository, reject: false }));
        return results.map(({ exitCode }) => exitCode);
      };
      expect(await exitCodes()).toEqual([1, 1, 1]);
      writeFileSync(join(repository, `P6.${language}`), CORRECT[language]);
      expect(await exitCodes()).toEqual([0, 0, 0]);
      expect(readFileSync(join(repository, "report.xml"), "utf8")).toContain('failures="0"');

      const { stderr } = await succeed("grade", `class-${language}`, "--rubric", "p6", "--out", `results-${language}`);
      expect(JSON.parse(read(`results-${language}`, "results.json")).submissions).toMatchObject([
        { id: "student01", score: 100, notes: [] },
      ]);
      expect(stderr).not.toContain("ship with mazegrade");
    },
  );

  test("the handout's own Maze.java prints the engine's transcript, and warns of a missed isDone()", SOAK, async () => {
    const maze = "Maze5.txt";
    for (const fixture of ["correct-java", "forgets-is-done", "goes-up-for-down", "hard-codes-size"]) {
      // On one stream, since the order between two cannot be read back.
      const program = readFileSync(`fixtures/chihiro/${fixture}/P6.java`, "utf8").replaceAll(
        "System.err",
        "System.out",
      );
      const folder = scratch({
        "P6.java": program,
        "Maze.java": read("handout-java/Maze.java"),
        [maze]: read("handout-java/mazes", maze),
      });
      await execa(jdkTool(PROGRAMS.jdk ?? "", "javac"), ["--release", "8", "P6.java", "Maze.java"], { cwd: folder });
      const alone = await execa(jdkTool(PROGRAMS.jdk ?? "", "java"), ["-Djava.awt.headless=true", "P6", maze], {
        cwd: folder,
        reject: false,
        stripFinalNewline: false,
      });
      expect(alone.stdout).toBe((await mazegrade(["run", "P6.java", maze], { cwd: folder })).stdout);
      expect(alone.stdout).toContain("Moved to");
      expect(alone.stderr.includes("isDone() was not called after move 1.")).toBe(fixture === "forgets-is-done");
    }
  });

  test("a handout of a reference solver's assignment has its moves, not the solver", SOAK, async () => {
    await succeed("handout", resolve("docs/clockwise"), "--out", "clockwise");
    expect(parse(read("clockwise/mazegrade.yaml")).tests.map(({ moves }) => moves)).toEqual([
      undefined,
      "UURRDDDLLLLLUUU",
      "DDLLUUUU",
    ]);
    expect(
      leaksIn(everyFile(join(cwd, "clockwise")), ["isOnEdge", readFileSync("docs/clockwise/mazes/hidden.txt", "utf8")]),
    ).toEqual([]);
    const student = (...args: string[]) =>
      execa(process.execPath, [".mazegrade/dist/mazegrade.cjs", ...args], {
        cwd: join(cwd, "clockwise"),
        reject: false,
      });
    expect((await student("run", "P6.java", "mazes/edge.txt")).stderr).toContain("The route goes down next");
    cpSync("docs/clockwise/solution/P6.java", join(cwd, "clockwise/P6.java"));
    expect((await student("test")).stdout).toContain("Score: 70/70");
  });
});

describeWith("actionlint", "the GitHub workflows", () => {
  test("are accepted by actionlint", async () => {
    const workflows = ["java", "ts"].map((language) => join(cwd, `handout-${language}/.github/workflows/test.yml`));
    const { stdout, exitCode } = await execa(PROGRAMS.actionlint ?? "", [...workflows, ".github/workflows/ci.yml"], {
      reject: false,
    });
    expect([stdout, exitCode]).toEqual(["", 0]);
  });
});

test(
  "no byte of a handout holds a final maze, the secret or a solution, though the search does find them",
  SOAK,
  async () => {
    const secrets = [SECRET, ...finalMazes(join(cwd, "p6/private")), ...solutions()];
    await succeed("handout", "p6", "--for", "gradescope", "--out", "upload");
    expect(leaksIn(everyFile(join(cwd, "p6")), secrets)).toEqual(secrets);
    expect(leaksIn(everyFile(join(cwd, "upload")), secrets)).toEqual(finalMazes(join(cwd, "p6/private")));
    const levels = readdirSync("mazes/apples").map((name) => readFileSync(join("mazes/apples", name), "utf8"));
    // Maze.java has a maze in letters of its own, and its route too.
    const forms = async (stage: string) => {
      const tests = (await loadRubric(join(cwd, "p6"))).tests.filter((one) => one.stage === stage && one.maze);
      const rows = tests.map(({ maze }) => maze.text.replace(/^[\d ]+/, ""));
      const cells = rows.map((text) => text.replace(/[-C]/g, ".").replace("H", "G").replaceAll("Y", "X"));
      return { rows, cells, routes: tests.map(({ route }) => lettersOf(directionsOf(route))) };
    };
    const [shown, hidden] = [await forms("preliminary"), await forms("final")];
    const only = (language: string, name: string) =>
      everyFile(scratch({ [name]: readFileSync(join(cwd, `handout-${language}`, name)) }));
    expect(leaksIn(only("java", "Maze.java"), [...shown.cells, ...shown.routes])).toEqual([
      ...shown.cells,
      ...shown.routes,
    ]);
    const inPage = [...shown.rows, "This is a limit of the grader"];
    for (const language of ["ts", "python"]) expect(leaksIn(only(language, "playground.html"), inPage)).toEqual(inPage);
    const longRoutes = hidden.routes.filter(
      (route) => route.length > 20 && !shown.routes.some((own) => own.includes(route)),
    );
    expect(longRoutes.length).toBeGreaterThan(0);
    for (const language of ["java", "ts", "python"]) {
      expect(
        leaksIn(everyFile(join(cwd, `handout-${language}`)), [
          ...secrets,
          ...hidden.cells,
          ...longRoutes,
          "devious hidden maze",
          ...finalMazes("mazes/chihiro").slice(0, 2),
          ...levels,
        ]),
      ).toEqual([]);
    }
  },
);

test("no byte of the students' feedback does either, inside its zip too", SOAK, async () => {
  const programs = [
    CORRECT.js.replace("{", "{ if (maze.getSize() > 12) { console.log(maze.getSize()); null.x; }"),
    "export default (m) => m.moveUp();",
  ];
  const uploads = programs.map((program, index) => [
    `student0${index}_${100 + index}_assignsubmission_file/P6.js`,
    Buffer.from(program),
  ]);
  writeFileSync(join(cwd, "moodle.zip"), zipSync(Object.fromEntries(uploads)));
  const feedbackOf = async (out: string, ...flags: string[]) => {
    await succeed("grade", "moodle.zip", "--rubric", "p6", "--out", out, ...flags);
    return [
      ...everyFile(join(cwd, out, "feedback")),
      ...Object.values(unzipSync(readFileSync(join(cwd, out, "feedback.zip")))).map((bytes) => Buffer.from(bytes)),
    ];
  };
  const secrets = [SECRET, ...finalMazes(join(cwd, "p6/private"))];
  expect(leaksIn(await feedbackOf("hidden"), secrets)).toEqual([]);
  expect(leaksIn(await feedbackOf("revealed", "--reveal"), secrets)).toEqual(secrets.slice(1));
});

test("the student's build has none of the instructor's commands, and the TS starter type-checks against its typings", async () => {
  const repository = join(cwd, "handout-ts");
  const { stdout } = await execa(process.execPath, [".mazegrade/dist/mazegrade.cjs", "--help"], { cwd: repository });
  const commands = stdout.split("\n\n").find((section) => section.startsWith("Commands:"));
  expect(commands?.match(/^ {2}\w+/gm)?.map((name) => name.trim())).toEqual([
    "test",
    "run",
    "replay",
    "sweep",
    "doctor",
    "help",
  ]);
  expect(existsSync(join(repository, ".mazegrade/dist/web/game.js"))).toBe(false);
  expect(await execa(resolve("node_modules/.bin/tsc"), { cwd: repository, reject: false })).toMatchObject({
    stdout: "",
    exitCode: 0,
  });
});

test("grade reminds an instructor who uses the public final mazes", SOAK, async () => {
  const folder = scratch({ "student01/P6.js": CORRECT.js });
  expect((await succeed("grade", folder, "--rubric", "chihiro", "--out", "public")).stderr).toContain("mazegrade new");
});

describeWith("jdk", "a Java handout of another world", () => {
  test.each([
    ["door-agent", "shortest-way-java/Agent.java", "`isLocked(row, column, door)`"],
    ["apples", "correct-java/Solver.java", "`isApple(row, column)`"],
  ])(
    "%s gives the task and the methods, and a Maze.java that compiles and costs no marks",
    SOAK,
    async (rubric, solution, method) => {
      await succeed("handout", rubric, "--out", rubric, "--language", "java");
      expect(read(rubric, "README.md")).toContain("## The task");
      expect(read(rubric, "README.md")).toContain(method);
      const name = solution.replace(/.*\//, "");
      cpSync(join("fixtures", rubric, solution), join(cwd, rubric, name));
      await execa(jdkTool(PROGRAMS.jdk ?? "", "javac"), ["-d", scratch(), name, "Maze.java"], {
        cwd: join(cwd, rubric),
      });
      expect((await succeed("test", rubric)).stdout).toContain("60/60");
    },
  );
});
