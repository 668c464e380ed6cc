import { randomBytes } from "node:crypto";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { zipSync } from "fflate";
import { ZipFile } from "yazl";
import { chihiroClass, SOLVERS } from "./classes.mjs";
import { generatedClass } from "./independent-solutions.mjs";

const MB = 2 ** 20;

/** For 300 students this comes to 1 GB. */
function bulkOf(index, noise) {
  const objects = Array.from({ length: 200 }, (_, at) => [`.git/objects/${at}`, noise.subarray(at, at + 1024)]);
  const videoMb = index % 100 === 0 ? 60 : index % 10 === 0 ? 20 : 0;
  return [...objects, ["lib/tests.jar", noise.subarray(0, MB)], ["demo.mp4", noise.subarray(0, videoMb * MB)]];
}

/** Each student has a folder in the download, or else a zip that the download compresses once more. */
export async function writeDownload(file, size, { layout, isBulky }) {
  const noise = randomBytes(60 * MB);
  const zip = new ZipFile();
  const written = pipeline(zip.outputStream, createWriteStream(file));
  for (const [index, code] of chihiroClass("js", size).entries()) {
    const id = `student${String(index).padStart(4, "0")}`;
    const files = [...(isBulky ? bulkOf(index, noise) : []), [`src/${SOLVERS.js.name}`, Buffer.from(code)]];
    const own = () => Buffer.from(zipSync(Object.fromEntries(files), { level: 0 }));
    if (layout === "folders")
      for (const [path, bytes] of files) zip.addBuffer(bytes, `${id}/${path}`, { compress: false });
    else zip.addBuffer(own(), `${id}_${10_000 + index}_${880_000 + index}_work.zip`, { compressionLevel: 1 });
  }
  zip.end();
  await written;
}

/** A Canvas download of JS solutions that were each written in a way of their own, with its gradebook. */
export function canvasClass(size) {
  const students = generatedClass({ size, copies: 5, faultyShare: 0.3 });
  const uploads = students.map(({ id, source }, index) => [
    `${id}_${index % 10 === 0 ? "LATE_" : ""}${10_000 + index}_${880_000 + index}_P6.js`,
    Buffer.from(source),
  ]);
  const rows = students.map(({ id }, index) => `${id},${10_000 + index},Lab,\n`);
  return {
    zip: zipSync(Object.fromEntries(uploads)),
    gradebook: `Student,ID,Section,P6 (1)\nPoints Possible,,,100\n${rows.join("")}`,
  };
}
