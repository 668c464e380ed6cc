import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { execaNode } from "execa";
import { expect, test } from "vitest";
import { GameFiles } from "../../../src/games/apples/game-files.js";
import { FolderStore } from "../../../src/games/disk/folder-store.js";
import { picture, SHIPPED, sit, TWO_PUSHES } from "../../support/apples.js";
import { scratch } from "../../support/scratch.js";
import { SOAK } from "../../support/soak.js";

const sitIn = (folder: string, name = "Ann") => sit([TWO_PUSHES], { name }, new FolderStore(folder));
const read = (folder: string, file: string) => readFileSync(join(folder, file), "utf8");

test("a plain name is its files' name, and nothing else is left in the folder", () => {
  const folder = join(scratch(), "new", "data");
  sitIn(folder).press("s", "right", "right");
  expect(readdirSync(folder).sort()).toEqual(["Ann.sav", "Ann.txt", "bestScores.txt"]);
});

test("no name reaches another's file, even on a disk that ignores case", () => {
  const names = [
    ...["Ann", "ann", "ANN", "Аnn", "Ａnn", "Änn", "änn", "Ann.", "Ann.txt", "Ann:x", "小明", "\u212aim", "kim", "Kim"],
    ...[
      "../x",
      "..",
      "/x",
      "a\\b",
      "-rf",
      "bestScores",
      "bestscores",
      "CON",
      "nul",
      "COM1",
      "con.txt",
      ".lock-1",
      "__proto__",
    ],
  ];
  const root = scratch();
  const folder = join(root, "data");
  for (const [index, name] of names.entries()) {
    const seat = sitIn(folder, name);
    seat.press("s");
    seat.walk(`${"ud".repeat(index)}RR`);
  }
  const files = readdirSync(folder);
  expect(readdirSync(root)).toEqual(["data"]);
  expect(new Set(files.map((file) => file.normalize("NFKC").toLowerCase())).size).toBe(2 * names.length + 1);
  expect(files.filter((file) => /^(con|nul|com1)\.|^[-.]|[:\\]/i.test(file))).toEqual([]);
  const gameFiles = new GameFiles(new FolderStore(folder));
  for (const [index, name] of names.entries()) {
    expect([gameFiles.scoresOf(name), gameFiles.savedGame(name)?.players]).toEqual([
      [{ level: "test1", name, moves: 2 * index + 2 }],
      [name],
    ]);
  }
});

test.each([
  ["Ann.txt", "mazegrade scores 1\ntest1 -4 Ann\n", "is damaged"],
  ["bestScores.txt", "mazegrade scores 1\n\0\0\0", "is damaged"],
  ["bestScores.txt", "mazegrade scores 2\n", "is from a newer mazegrade"],
  ["Ann.sav", '{"version": 1, "key": "lev', "is damaged"],
  [
    "Ann.sav",
    JSON.stringify({ version: 1, key: "a", number: 1, text: TWO_PUSHES, players: ["Ann"], cheese: [], actions: "l" }),
    "is damaged",
  ],
  ["Ann.sav", '{"version": 2, "key": "a"}', "is from a newer mazegrade"],
])("%s holding %j is set aside with a message, beside an earlier one", (file, content, cause) => {
  const folder = scratch({ [file]: content, [`${file}.damaged`]: "earlier" });
  const seat = sitIn(folder);
  const said = [seat.said, ...["s", "right", "right"].map((key) => seat.press(key) && seat.said)];
  expect(said).toContain(`${file} ${cause}, and was set aside as ${file}.damaged-2.`);
  expect([read(folder, `${file}.damaged`), read(folder, `${file}.damaged-2`)]).toEqual(["earlier", content]);
  expect(seat.play.bests).toEqual([2]);
});

test.each([
  ["Ann.txt", "Buy milk.\n"],
  ["Ann.txt", ""],
  ["bestScores.txt", "\0\0\0"],
  ["Ann.sav", "null"],
  ["Ann.sav", '{"version": 2, "hero": "of another game"}'],
  ["Ann.sav/inside", "a folder"],
])("the user's own %s, holding %j, is left alone, and the game keeps its records beside it", (file, content) => {
  const folder = scratch({ [file]: content });
  const seat = sitIn(folder);
  const said = [seat.said, ...["s", "right", "right"].map((key) => seat.press(key) && seat.said)];
  expect(said.join().match(/is not a file of this game, and is left alone/g)).toHaveLength(1);
  expect([read(folder, file), readdirSync(folder).length]).toEqual([content, 4]);
  rmSync(join(folder, file.split("/")[0]), { recursive: true });
  const gameFiles = new GameFiles(new FolderStore(folder));
  expect([gameFiles.scoresOf("Ann"), gameFiles.table("test1")[0].name, gameFiles.savedGame("Ann")?.players]).toEqual([
    [{ level: "test1", name: "Ann", moves: 2 }],
    "Ann",
    ["Ann"],
  ]);
});

test("records that Notepad saved are not damaged", () => {
  const seat = sitIn(scratch({ "Ann.txt": "\ufeffmazegrade scores 1\r\n\r\ntest1  7 Ann \r\n" }));
  expect([seat.play.bests, seat.said]).toEqual([[7], ""]);
});

test("where nothing can be written, the game says so and goes on", () => {
  const seat = sitIn(join(scratch({ file: "" }), "file", "data"));
  seat.press("s");
  expect(seat.said).toMatch(/^The game was not saved\. .*a file, not a folder/);
  seat.walk("RR");
  expect([seat.said.includes("The score was not kept"), seat.play.result?.headline]).toEqual([
    true,
    expect.stringContaining("completed"),
  ]);
});

test("games that are open at once lose none of each other's records", SOAK, async () => {
  const folder = scratch();
  const script = join(scratch(), "record.mjs");
  const contents = `
    import { GameFiles } from "./apples/game-files.js";
    import { FolderStore } from "./disk/folder-store.js";
    const [folder, name] = process.argv.slice(2);
    const gameFiles = new GameFiles(new FolderStore(folder));
    for (let level = 0; level < 25; level++) gameFiles.record({ level: "level" + level, name, moves: 10 });
    console.log(gameFiles.takeNotices().join());`;
  buildSync({
    stdin: { contents, resolveDir: resolve("src/games") },
    bundle: true,
    platform: "node",
    format: "esm",
    outfile: script,
  });
  const runs = await Promise.all(["a", "b", "c"].map((name) => execaNode(script, [folder, name])));
  expect(runs.map(({ stdout }) => stdout)).toEqual(["", "", ""]);
  expect(read(folder, "bestScores.txt").match(/ 10 [abc]$/gm)).toHaveLength(75);
});

test("the kept save and records of version 1 still open", () => {
  const folder = scratch();
  cpSync("test/stored/apples-v1", folder, { recursive: true });
  const seat = sit(SHIPPED, { name: "student01", startAt: undefined }, new FolderStore(folder));
  seat.press("1");
  expect([picture(seat.play.game.board)[2], seat.play.game.moves, seat.play.bests]).toEqual(["# @O+*#", [3], [12]]);
  seat.press("b");
  expect(seat.session.screen.scores[0]).toMatchObject({ name: "student02", moves: 9 });
});
