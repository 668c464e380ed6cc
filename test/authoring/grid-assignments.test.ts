import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { jdkTool } from "../../src/languages/java/jdk.js";
import { mazegrade } from "../support/cli.js";
import { filesIn } from "../support/course.js";
import { describeWith, PROGRAMS } from "../support/programs.js";
import { rubricWith } from "../support/rubrics.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

async function succeed(cwd: string, ...args: string[]) {
  const result = await mazegrade(args, { cwd });
  expect(result.exitCode, result.stdout + result.stderr).toBe(0);
  return result;
}

async function scoreIn(handout: string) {
  const { stdout } = await execa("node", [".mazegrade/dist/mazegrade.cjs", "test", "--format", "json"], {
    cwd: handout,
    reject: false,
  });
  const { score, maxScore } = JSON.parse(stdout);
  return `${score}/${maxScore}`;
}

/** As an IDE would, with no grader. */
function compileAll(folder: string) {
  const sources = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    /^[^.].*\.java$/.test(name),
  );
  return execa(jdkTool(PROGRAMS.jdk, "javac"), ["-d", scratch(), ...sources], { cwd: folder });
}

async function scoreOnGradescope(cwd: string, rubric: string, work: string) {
  await succeed(cwd, "handout", rubric, "--for", "gradescope", "--out", "upload");
  const root = scratch({ "submission_metadata.json": JSON.stringify({ created_at: "2030-01-01T00:00:00Z" }) });
  await execa("chmod", ["755", root]);
  writeFiles(join(root, "source"), unzipSync(readFileSync(join(cwd, "upload/autograder.zip"))));
  cpSync(work, join(root, "submission"), { recursive: true });
  cpSync(join(root, "source/run_autograder"), join(root, "run_autograder"));
  await execa("bash", [join(root, "run_autograder")], { cwd: root });
  return JSON.parse(readFileSync(join(root, "results/results.json"), "utf8")).score;
}

describeWith("jdk", "assignments in a grid", () => {
  test.each(["snake", "wall-follower", "path-finder"])(
    "%s goes through new, verify, handout and Gradescope",
    SOAK,
    async (name) => {
      const cwd = scratch();
      await succeed(cwd, "new", "own", "--from", name, "--secret", "a");
      expect((await succeed(cwd, "verify", "own")).stderr).toBe("");
      const secrets = Object.values(filesIn(join(cwd, "own/private"))).map(String);
      expect(secrets).toHaveLength(5);
      for (const language of ["java", "ts", "js"]) {
        const handout = join(cwd, language);
        await succeed(cwd, "handout", "own", "--out", language, "--language", language);
        const files = filesIn(handout);
        expect(
          Object.keys(files).filter((path) => /reference|private/.test(path) || secrets.includes(String(files[path]))),
        ).toEqual([]);
        expect(await scoreIn(handout)).toBe("10/60");
        if (language === "java") await compileAll(handout);
        cpSync(`fixtures/${name}/correct-${language}`, handout, { recursive: true });
        expect(await scoreIn(handout)).toBe("60/60");
      }
      expect(await scoreOnGradescope(cwd, "own", `fixtures/${name}/correct-java`)).toBe(100);
    },
  );

  test.each([
    ["docs/cheese", "class/student01", "70/70", 100],
    ["test/courses/robot-controller", "right", "20/20", 20],
    ["test/courses/found-haku", "right", "60/60", 100],
  ])(
    "the handout of %s compiles by itself, and it and Gradescope give a solution full marks",
    SOAK,
    async (rubric, work, visible, score) => {
      const cwd = scratch();
      await succeed(cwd, "handout", resolve(rubric), "--out", "handout");
      cpSync(join(rubric, work), join(cwd, "handout"), { recursive: true });
      await compileAll(join(cwd, "handout"));
      expect(await scoreIn(join(cwd, "handout"))).toBe(visible);
      expect(await scoreOnGradescope(cwd, resolve(rubric), join(rubric, work))).toBe(score);
    },
  );
});

test("a handout allows files, though only a final test made them possible", SOAK, async () => {
  const tests = [
    { id: "shown", points: 1, maze: "maze.txt" },
    { id: "last", points: 1, maze: "maze.txt", stage: "final", args: ["a"] },
  ];
  const solver =
    'export default (m) => { require("fs").writeFileSync("log", ""); m.moveRight(); m.moveDown(); m.moveDown(); m.moveRight(); };';
  const cwd = rubricWith({ tests, languages: ["js"], starters: ["Solver.js"] }, { "Solver.js": solver });
  await succeed(cwd, "handout", ".", "--out", "handout");
  expect(await scoreIn(join(cwd, "handout"))).toBe("1/1");
});

test("a handout has the files and outputs of its own tests, and none of a final one", SOAK, async () => {
  const testOf = (id: string) => ({
    id,
    points: 1,
    args: [`${id}.txt`],
    inputFiles: [`in/${id}.txt`],
    checks: [{ check: "prints", file: `out/${id}.txt` }],
  });
  const tests = [
    testOf("shown"),
    { ...testOf("SECRET"), stage: "final" },
    { id: "last", points: 1, maze: "maze.txt", stage: "final" },
  ];
  const texts = Object.fromEntries(
    ["in", "out"].flatMap((folder) => ["shown", "SECRET"].map((id) => [`${folder}/${id}.txt`, `${id} text`])),
  );
  const solver = 'console.log(require("fs").readFileSync(process.argv[2], "utf8"));';
  const keys = {
    access: "file",
    tests,
    checks: [{ check: "prints", text: "SECRET" }],
    languages: ["js"],
    starters: ["Solver.js"],
  };
  const cwd = rubricWith(keys, { ...texts, "Solver.js": solver });
  expect((await succeed(cwd, "new", "copy", "--from", ".")).stderr).toContain("The mazes of last are not new");
  await succeed(cwd, "handout", "copy", "--out", "handout");
  const files = Object.entries(filesIn(join(cwd, "handout"))).filter(([path]) => !path.startsWith(".mazegrade/dist"));
  expect(files.filter((file) => `${file}`.includes("SECRET"))).toEqual([]);
  expect(await scoreIn(join(cwd, "handout"))).toBe("1/1");
});
