import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { readContents } from "../src/disk/contents.js";
import { bytesIn } from "../src/io/bytes.js";
import { safeFileName } from "../src/io/digest.js";
import { decodeText } from "../src/text/decode.js";
import { InputError } from "../src/text/errors.js";
import { printable } from "../src/text/printable.js";
import { CORRECT, grade, loadRubric, SAMPLE_MAZE } from "./support/grading.js";
import { damaged } from "./support/mazes.js";
import { describeWith } from "./support/programs.js";
import { scratch } from "./support/scratch.js";
import { SOAK } from "./support/soak.js";

// Damaged mazes and levels are in the contract suite, maze-api/worlds.test.ts.

const RUBRIC = `extends: chihiro
deadline: { due: "2015-03-09 18:00", lateUntil: "2015-03-09 23:59", timeZone: America/Denver, latePenaltyPercent: 20 }
limits: { fuel: 100000 }
route:
  - { name: left, repeat: [left] }
tests:
  - { id: a, points: 10, checks: [compiles, { check: has-files, weight: 2 }] }
  - id: b
    points: 2.5
    maze: m.txt
    needs: [a]
`;

test("a damaged rubric loads, or is refused with its file and line", SOAK, async () => {
  const file = join(scratch({ "m.txt": "2\nHC\n--" }), "r.yaml");
  const property = fc.asyncProperty(damaged(RUBRIC), async (text) => {
    writeFileSync(file, text);
    await loadRubric(file).catch((error) => {
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/\.(yaml|txt):\d+: \S/);
    });
  });
  await fc.assert(property, { numRuns: 400 });
});

test("a damaged zip gives its true contents or a flaw, never other text", SOAK, async () => {
  const zip = zipSync({ "a/P6.js": Buffer.from(CORRECT.js), "m.txt": Buffer.from(SAMPLE_MAZE) });
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.nat(zip.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 }),
    async (edits) => {
      const bytes = Buffer.from(zip);
      for (const [at, value] of edits) bytes[at] = value;
      const { files } = await readContents([
        { path: "a.zip", size: bytes.length, isLink: false, open: async () => bytesIn(bytes) },
      ]);
      for (const { text, flaw } of files) if (text !== undefined && !flaw) expect(text).toBe(CORRECT.js);
    },
  );
  await fc.assert(property, { numRuns: 1000 });
});

test("any bytes decode to text with plain line ends, and any text prints without control codes", () => {
  fc.assert(fc.property(fc.uint8Array(), (bytes) => !decodeText(bytes).includes("\r")));
  fc.assert(fc.property(fc.string({ unit: "binary" }), (text) => !/[^\P{Cc}\n\t]/u.test(printable(text))));
});

test("different names never share a file, even where the disk ignores case, and none leaves its folder", () => {
  const name = fc.oneof(
    fc.string({ unit: "binary", maxLength: 80 }),
    fc.constantFrom("con", "CON", "a", "A", "../a", "é", "e\u0301", "", "."),
  );
  const property = fc.property(fc.uniqueArray(name), (names) => {
    const files = names.map(safeFileName);
    expect(new Set(files.map((file) => file.normalize("NFD").toLowerCase())).size).toBe(names.length);
    for (const file of files) expect(file).toMatch(/^(?!con$)[\p{L}\p{N}_~-]+$/u);
  });
  fc.assert(property);
});

function neverAnError(rubric: string, folder: string, names: string[], numRuns: number) {
  test(`damaged ${names[0]} gets a mark, never an error of ours`, SOAK, async () => {
    const files = Object.fromEntries(
      names.map((name) => [name, readFileSync(join("fixtures", rubric, folder, name), "utf8")]),
    );
    const cheap = join(scratch({ "r.yaml": `extends: ${rubric}\nlimits: { fuel: 400000, moves: 300 }` }), "r.yaml");
    const property = fc.asyncProperty(damaged(files[names[0]]), async (text) => {
      expect(
        (await grade({ ...files, [names[0]]: text }, cheap)).tests.filter(({ status }) => status === "error"),
      ).toEqual([]);
    });
    await fc.assert(property, { numRuns });
  });
}

neverAnError("chihiro", "correct-ts", ["P6.ts"], 150);
neverAnError("door-maze", "correct-js-reads-n", ["GameController.js", "MGMain.js", "GenericTile.js"], 100);
describeWith("jdk", "Java", () => {
  neverAnError("chihiro", "correct-java", ["P6.java"], 40);
  neverAnError("door-maze", "correct-fixed-n", ["GameController.java", "MGMain.java", "GenericTile.java"], 25);
});
