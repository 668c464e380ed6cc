import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { BIN, mazegrade } from "./support/cli.js";
import { describeWith } from "./support/programs.js";
import { scratch } from "./support/scratch.js";
import { SOAK } from "./support/soak.js";

const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
const STUDENTS_PAGE = "docs/students.md";

const tokensOf = (page: string) => new MarkdownIt().parse(readFileSync(page, "utf8"), {});
const inlineTokensOf = (page: string) => tokensOf(page).flatMap(({ children }) => children ?? []);

function commandsOf(page: string) {
  return tokensOf(page)
    .filter(({ type, info }) => type === "fence" && info === "sh")
    .flatMap(({ content }) => content.replaceAll("\\\n", "").split("\n"))
    .filter((line) => line.startsWith("mazegrade "));
}

function linksOf(page: string) {
  return inlineTokensOf(page)
    .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
    .map((link) => decodeURI(String(link)))
    .filter((link) => !/^[a-z]+:/.test(link));
}

/** As GitHub makes them of headings. */
function anchorsOf(page: string) {
  return tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === "heading_open")
    .map(({ children }) => (children ?? []).map(({ content }) => content).join(""))
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
}

function resolves(page: string, link: string) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (anchor === undefined || anchorsOf(target).includes(anchor));
}

function runLine(line: string, cwd: string, bin = BIN) {
  const script = `mazegrade() { "$NODE" "$BIN" "$@"; }\n${line}`;
  const env = { NODE: process.execPath, BIN: bin };
  const options = { cwd, env, all: true, reject: false, stdin: "ignore" } as const;
  if (!line.startsWith("mazegrade review")) return execa("sh", ["-c", script], options);
  // The marking app runs until it is stopped, and has started well when its address answers.
  const app = execa(process.execPath, [bin, ...line.split(" ").slice(1)], options);
  app.stdout.once("data", async (address) => app.kill((await fetch(String(address).trim())).ok ? "SIGINT" : "SIGKILL"));
  return app;
}

describeWith("jdk", "the commands", () => {
  const pages = PAGES.filter((page) => page !== STUDENTS_PAGE && commandsOf(page).length > 0);

  test.each(pages)("of %s work, one after another", SOAK, async (page) => {
    const cwd = scratch();
    for (const folder of ["docs", "fixtures", "mazes", "rubrics"])
      cpSync(folder, join(cwd, folder), { recursive: true });
    for (const line of commandsOf(page)) {
      const { exitCode, all } = await runLine(line, cwd);
      expect(exitCode, `${line}\n${all}`).toBe(0);
    }
  });

  test("of the students' guide work in a handout, and find a mistake that its tests miss", SOAK, async () => {
    const cwd = join(scratch(), "handout");
    await mazegrade(["handout", "chihiro", "--out", cwd, "--language", "java"]);
    const solution = readFileSync("fixtures/chihiro/correct-java/P6.java", "utf8");
    writeFileSync(
      join(cwd, "P6.java"),
      solution.replace(/(moveUp\(\);\s+)if \(maze.isDone\(\)\) return;/, "$1maze.isDone();"),
    );
    const inline = inlineTokensOf(STUDENTS_PAGE).flatMap(({ type, content }) =>
      type === "code_inline" ? content : [],
    );
    // Watching never ends, and has tests of its own.
    const lines = [...inline.filter((code) => /^mazegrade (?!.*--watch)/.test(code)), ...commandsOf(STUDENTS_PAGE)];
    expect(lines.length).toBeGreaterThanOrEqual(10);
    for (const line of lines) {
      const { exitCode, all } = await runLine(line, cwd, ".mazegrade/dist/mazegrade.cjs");
      expect(exitCode, `${line}\n${all}`).toBe(/sweep|fail\.txt/.test(line) ? 1 : 0);
    }
  });
});

describeWith("jdk", "the failure that is shown", () => {
  test.each(["README.md", STUDENTS_PAGE])("in %s is what the command prints", SOAK, async (page) => {
    const shown = tokensOf(page).find(({ type, content }) => type === "fence" && content.startsWith("FAIL"));
    const { stdout } = await mazegrade(["test", "fixtures/chihiro/goes-up-for-down", "--rubric", "chihiro"]);
    expect(stdout).toContain(shown.content);
  });
});

test.each(PAGES)("the tables of %s fit an editor's window", (page) => {
  const rows = readFileSync(page, "utf8").match(/^\|.*/gm) ?? [];
  expect(rows.filter((row) => row.length > 120)).toEqual([]);
});

describe("the links", () => {
  test.each(PAGES)("of %s lead to files and headings that exist", (page) => {
    expect(linksOf(page).filter((link) => !resolves(page, link))).toEqual([]);
  });

  test("of the README lead to every page", () => {
    const linked = linksOf("README.md").map((link) => link.split("#")[0]);
    expect(PAGES.filter((page) => !linked.includes(page))).toEqual(["README.md"]);
  });
});
