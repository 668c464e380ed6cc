import { join } from "node:path";
import { expect, test } from "vitest";
import { readTextFile } from "../../src/io/text.js";
import { decodeText } from "../../src/text/decode.js";
import { scratch } from "../support/scratch.js";

const TEXT = "title: café\n2\nC-\nH-\n";
const WINDOWS = TEXT.replaceAll("\n", "\r\n");

test.each([
  ["UTF-8 with a mark", Buffer.from(`\ufeff${WINDOWS}`)],
  ["UTF-16, as PowerShell's > writes it", Buffer.from(`\ufeff${WINDOWS}`, "utf16le")],
  ["UTF-16 with no mark", Buffer.from(TEXT, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(WINDOWS, "latin1")],
  ["old Mac line ends", Buffer.from(TEXT.replaceAll("\n", "\r"))],
  ["a DOS file that ends in Ctrl-Z", Buffer.from(`${WINDOWS}\x1a`)],
])("%s gives the plain text", (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test("rich text is refused by name", () => {
  const file = join(scratch({ "maze.txt": "{\\rtf1\\ansi\n2\\\nC-\\\nH-}" }), "maze.txt");
  expect(() => readTextFile(file, 1000)).toThrow("Save it as plain text");
});
