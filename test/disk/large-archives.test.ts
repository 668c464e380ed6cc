import { randomBytes } from "node:crypto";
import { linkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { execaSync } from "execa";
import { zipSync } from "fflate";
import { packTar } from "modern-tar";
import { expect, test } from "vitest";
import { readContents } from "../../src/disk/contents.js";
import { archiveEntries } from "../../src/io/archive.js";
import { bytesIn, bytesOfStream, sliceOf } from "../../src/io/bytes.js";
import { pick, seededRandom } from "../../src/maze-api/random.js";
import { fileWith, gradeDownload } from "../support/course.js";
import { CORRECT } from "../support/grading.js";
import { scratch } from "../support/scratch.js";
import { SOAK } from "../support/soak.js";

const MB = 2 ** 20;
const VIDEO = randomBytes(6 * MB);
const SOURCE = Buffer.from(CORRECT.js);
const stored = (files: Record<string, Uint8Array>) => Buffer.from(zipSync(files, { level: 0 }));
const textsIn = async (path: string, bytes: Buffer, watched = bytesIn(bytes)) =>
  (await readContents([{ path, size: bytes.length, isLink: false, open: async () => watched }])).files.flatMap(
    ({ text }) => text ?? [],
  );

test("of a zip, only the directory and the source are read", async () => {
  const zip = stored({ "a.mp4": VIDEO, "P6.js": SOURCE, ".git/pack": VIDEO, "lib/b.jar": VIDEO, "c.bin": VIDEO });
  let handedOver = 0;
  const from = async (start: number) => {
    handedOver += 1024;
    return zip.subarray(start, start + 1024);
  };
  expect(await textsIn("work.zip", zip, { size: zip.length, from })).toEqual([CORRECT.js]);
  expect(handedOver).toBeLessThan(1.2 * MB);
});

test.each([1, MB - 30, MB - 10, MB, 3 * MB])("a zip opens with %i stray bytes after it", async (count) => {
  const zip = Buffer.concat([stored({ "P6.js": SOURCE }), Buffer.alloc(count)]);
  expect(await textsIn("work.zip", zip)).toEqual([CORRECT.js]);
});

test("a stream can be read at any place, and is gone through only a few times", async () => {
  let passes = 0;
  async function* open() {
    passes++;
    for (let at = 0; at < VIDEO.length; at += 50_000) yield VIDEO.subarray(at, at + 50_000);
  }
  const bytes = await bytesOfStream(open, VIDEO.length);
  const starts = Array.from({ length: 60 }, (_, index) => index * 99_991);
  for (const start of starts)
    expect(await sliceOf(bytes, start, start + 99)).toEqual(VIDEO.subarray(start, start + 99));
  expect(passes).toBe(2);
  const backwards = await Promise.all(starts.toReversed().map((start) => sliceOf(bytes, start, start + 99)));
  expect(backwards).toEqual(starts.toReversed().map((start) => VIDEO.subarray(start, start + 99)));
  expect(passes).toBeLessThan(9);
});

test("large zips inside a compressed download are graded, wherever their source lies", SOAK, async () => {
  const uploads = {
    "a_1_10_work.zip": stored({ "P6.js": SOURCE, "demo.mp4": VIDEO }),
    "b_2_11_work.zip": stored({
      "a.mp4": VIDEO,
      "in.zip": stored({ "P6.js": SOURCE, "b.mp4": VIDEO }),
      "c.mp4": VIDEO,
    }),
  };
  const download = fileWith(zipSync(uploads, { level: 1 }), "all.zip");
  expect((await gradeDownload(download)).scores).toEqual({ 1: 100, 2: 100 });
});

test("damage to a large upload is the download's, even where no source lies", SOAK, async () => {
  const download = stored({
    "a_1_10_work.zip": stored({ "P6.js": SOURCE, "demo.mp4": VIDEO }),
    "b_2_11_P6.js": SOURCE,
  });
  download[MB] ^= 1;
  expect((await gradeDownload(fileWith(download, "all.zip"))).scores).toEqual({ 1: null, 2: 100 });
});

test("a student whose folder holds only a repository's own files is still in the class", async () => {
  const download = stored({ "student01/P6.js": SOURCE, "student02/.git/HEAD": SOURCE, ".git/HEAD": SOURCE });
  expect((await gradeDownload(fileWith(download, "all.zip"))).scores).toEqual({ student01: 100, student02: 0 });
});

test("a file of a tar that was only listed can still be read, under each of its names", async () => {
  const folder = scratch({ ".old/P6.js": CORRECT.js, "demo.mp4": VIDEO });
  linkSync(join(folder, ".old/P6.js"), join(folder, "P6.js"));
  const options = { cwd: folder, encoding: "buffer", stripFinalNewline: false } as const;
  const tar = Buffer.from(execaSync("tar", ["-cf", "-", ".old", "demo.mp4", "P6.js"], options).stdout);
  expect(await textsIn("work.tar", tar)).toEqual([CORRECT.js]);
  const sizes = [];
  for await (const { read } of archiveEntries(bytesIn(tar))) sizes.push((await read()).length);
  expect(sizes).toEqual([SOURCE.length, VIDEO.length, SOURCE.length]);
});

test("a tar gives what a zip of the same files gives, whichever files lie between its sources", async () => {
  const random = seededRandom(21);
  const sizes = [0, 1, 511, 512, 3000, 70_000, 1_200_000];
  for (let round = 0; round < 12; round++) {
    const files = Object.fromEntries(
      Array.from({ length: 8 }, (_, index) => {
        const name = pick(random, [`.git/o${index}`, `v${index}.mp4`, `S${index}.js`, `in${index}.zip`]);
        const size = pick(random, sizes);
        if (name.endsWith(".zip")) return [name, stored({ "P6.js": SOURCE, "a.mp4": VIDEO.subarray(0, size) })];
        return [name, name.endsWith(".js") ? Buffer.alloc(size % 100_000, "// x\n") : VIDEO.subarray(0, size)];
      }),
    );
    const tar = await packTar(
      Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body })),
    );
    expect(await textsIn("work.tgz", gzipSync(tar, { level: 0 }))).toEqual(await textsIn("work.zip", stored(files)));
  }
});
