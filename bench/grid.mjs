// How long a student waits for `mazegrade test` on one large grid, and how that grows with the number of cells.
// Build first. Usage: node bench/grid.mjs
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { makeGridMaze } from "../dist/index.js";
import { BARE_ENV, BIN, median, scratchFolder } from "./measuring.mjs";

const ROUNDS = 5;
/** Each has ten times the cells of the one before. */
const SIDES = [95, 300, 949];

/** It asks about all four neighbours of each cell that it reaches, and then walks the way. */
const ASKING = `import java.util.*;
public class PathFinder {
  static final int[] DOWN = {-1, 1, 0, 0}, ACROSS = {0, 0, -1, 1};
  public static void main(String[] args) {
    Maze maze = new Maze(args[0]);
    int[][] distance = new int[maze.getHeight()][maze.getWidth()];
    Deque<int[]> pending = new ArrayDeque<>(List.of(new int[] {maze.getGoalRow(), maze.getGoalColumn()}));
    distance[maze.getGoalRow()][maze.getGoalColumn()] = 1;
    while (!pending.isEmpty()) {
      int[] here = pending.remove();
      for (int way = 0; way < 4; way++) {
        int row = here[0] + DOWN[way], column = here[1] + ACROSS[way];
        if (maze.isWall(row, column) || distance[row][column] > 0) continue;
        distance[row][column] = distance[here[0]][here[1]] + 1;
        pending.add(new int[] {row, column});
      }
    }
    while (!maze.isDone()) {
      int row = maze.getRow(), column = maze.getColumn(), nearer = distance[row][column] - 1;
      if (distance[row - 1][column] == nearer) maze.moveUp();
      else if (distance[row + 1][column] == nearer) maze.moveDown();
      else if (distance[row][column - 1] == nearer) maze.moveLeft();
      else maze.moveRight();
    }
  }
}`;

const WAYS = {
  "through isWall": { solver: ASKING, keys: { fullView: true } },
  "from a file": {
    solver: readFileSync("fixtures/path-finder/correct-java/PathFinder.java", "utf8"),
    keys: { access: "file", answer: { as: "letters" } },
  },
};

console.log(`Node ${process.versions.node}, ${cpus().length} x ${cpus()[0].model}; medians of ${ROUNDS}`);
const folder = scratchFolder();
try {
  for (const kind of ["loops", "perfect"]) {
    for (const [name, way] of Object.entries(WAYS)) {
      const times = SIDES.map((side) => medianMs(side, kind, way));
      const growth = (index) => (index > 0 ? ` (${(times[index] / times[index - 1]).toFixed(1)} times)` : "");
      console.log(
        `${kind}, ${name}: ${SIDES.map((side, index) => `${side} by ${side} ${times[index]} ms${growth(index)}`).join(", ")}`,
      );
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}

function medianMs(side, kind, { solver, keys }) {
  const tests = [{ id: "large", points: 1, maze: "maze.txt", checks: ["reaches-goal", "few-turns"] }];
  const rubric = { world: "grid", grid: { header: ["height", "width"] }, files: ["PathFinder"], tests, ...keys };
  writeFileSync(join(folder, "mazegrade.yaml"), JSON.stringify(rubric));
  writeFileSync(
    join(folder, "maze.txt"),
    `${side} ${side}\n${makeGridMaze({ width: side, height: side, kind, seed: 1 })}`,
  );
  writeFileSync(join(folder, "PathFinder.java"), solver);
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    // It throws unless the program gets full marks.
    execFileSync(process.execPath, [BIN, "test", join(folder, "PathFinder.java")], { env: BARE_ENV });
    return performance.now() - start;
  });
  return Math.round(median(times));
}
