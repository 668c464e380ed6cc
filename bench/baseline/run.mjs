// What a course script would run for one maze: node run.mjs <solver> <maze>
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [solver, file] = process.argv.slice(2);
const rows = readFileSync(file, "utf8").trim().split("\n").slice(1);
let row = rows.findIndex((cells) => cells.includes("C"));
let column = rows[row].indexOf("C");

function move(toRow, toColumn) {
  if ((rows[toRow]?.[toColumn] ?? "Y") === "Y") process.exit(1);
  [row, column] = [toRow, toColumn];
  console.log(`Moved to row ${row}, column ${column}`);
}

(await import(pathToFileURL(solver))).solve({
  getSize: () => rows.length,
  getRow: () => row,
  getColumn: () => column,
  isDone: () => rows[row][column] === "H",
  moveLeft: () => move(row, column - 1),
  moveRight: () => move(row, column + 1),
  moveUp: () => move(row - 1, column),
  moveDown: () => move(row + 1, column),
});
