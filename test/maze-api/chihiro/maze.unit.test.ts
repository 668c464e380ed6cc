import { describe, expect, test } from "vitest";
import { parseChihiroMaze, printChihiroMaze } from "../../../src/maze-api/chihiro/maze.js";
import { decodeText } from "../../../src/text/decode.js";

const CLEAN = "3\nC-Y\n---\n-H-\n";
const reread = (content: string | Buffer) => printChihiroMaze(parseChihiroMaze(decodeText(Buffer.from(content))));

describe("a maze reads as the clean file does", () => {
  test.each([
    ["with CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["with CR alone", CLEAN.replaceAll("\n", "\r")],
    ["with a byte order mark", `\ufeff${CLEAN}`],
    ["in UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
    ["in UTF-16 without a mark", Buffer.from(CLEAN, "utf16le").swap16()],
    ["with blank lines around it", `\n \n${CLEAN}\n\n`],
    ["with trailing spaces and no last newline", "3 \nC-Y  \n---\t\n-H-"],
    ["in lower case", CLEAN.toLowerCase()],
    ["with spaces between cells", "3\nC - Y\n-\u00a0- -\n- H -\n"],
    ["with two numbers", "3 3\nC-Y\n---\n-H-\n"],
  ])("%s", (_, content) => expect(reread(content)).toBe(CLEAN));
});

test.each(["3 2", "2 3", "3\n2", "2\n3"])("the rows tell which of %j is the width", (header) => {
  expect(parseChihiroMaze(`${header}\nC--\n--H\n`)).toMatchObject({ width: 3, height: 2 });
});

test.each([
  ["3\nC--\n--\n-H-", 3, "this row has 2 cells, but the size says 3"],
  ["3\nC--\n---\n---", 2, "the maze has no Haku (H)"],
  ["3\nC--\n\n--C\n-H-", 4, "there is a second Chihiro (C); the first is on line 2"],
  ["3\nC--\n-H-", 3, "the maze has 2 rows, but its size says 3"],
  ["2\nC-\n-H\n--", 4, "the maze has 3 rows, but its size says 2"],
  ["2\nC-\n#H", 3, '"#" is not a cell'],
  ["C-\n-H", 1, "must start with its size"],
  ["", 1, "must start with its size"],
  ["1001\nCH", 1, "from 1 to 1000 rows and columns"],
])("%j is refused at line %i: %s", (text, line, cause) => {
  expect(() => parseChihiroMaze(text)).toThrow(
    expect.objectContaining({ line, message: expect.stringContaining(cause) }),
  );
});
