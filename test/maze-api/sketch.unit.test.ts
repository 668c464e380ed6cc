import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { painted, resized, sketcherFor } from "../../src/maze-api/sketch.js";
import type { MazeFile } from "../../src/maze-api/trace.js";
import { openMaze } from "../../src/maze-api/worlds.js";

const read = (path: string) => readFileSync(`mazes/${path}`, "utf8");
const corners = { start: { row: 0, column: 0 }, goal: { row: -1, column: -1 } };
const MODELS: Omit<MazeFile, "name">[] = [
  { world: "chihiro", text: read("chihiro/Maze1.txt") },
  { world: "doors", text: read("door-agent/Doors2.txt") },
  { world: "apples", text: read("apples/puzzle3.maz") },
  {
    world: "grid",
    text: "3 2\nS.o\n..G\n",
    grid: { cells: { ".": "open", o: "wall", S: "start", G: "goal" }, header: ["width", "height"] },
  },
  { world: "grid", text: "0,1,0\n0,0,0\n", grid: { cells: { 0: "open", 1: "wall", 2: "hazard" }, ...corners } },
];

function sceneOf(maze: MazeFile) {
  const { world, start } = openMaze(maze);
  return world.scene(start);
}

describe.each(MODELS.map((model) => ({ ...model, name: "own.txt" })))("a drawing of a $world maze %#", (model) => {
  const sketcher = sketcherFor(model);
  const scene = sceneOf(model);
  const reread = (drawn: typeof scene) => sceneOf({ ...model, text: sketcher.print(drawn) });

  test("is written as the maze that it is", () => {
    expect(reread(scene)).toEqual(scene);
  });

  test("is still a maze when it is made larger, and the same one when it is made smaller again", () => {
    const size = { width: scene.width + 2, height: scene.height + 2 };
    const larger = reread(resized(scene, size, sketcher));
    expect(larger).toMatchObject(size);
    expect(sketcher.print(reread(resized(larger, { width: scene.width, height: scene.height }, sketcher)))).toBe(
      sketcher.print(scene),
    );
  });

  test("has what each brush put there", () => {
    const cell = { row: scene.height - 1, column: scene.width - 1 };
    const roomy = reread(resized(scene, { width: scene.width + 2, height: scene.height + 2 }, sketcher));
    const place = model.world === "apples" ? cell : { row: cell.row + 1, column: cell.column + 1 };
    // One more apple than there are storage places is no level.
    for (const brush of sketcher.brushes.filter(({ name }) => name !== "apple")) {
      const { scenery, pieces, locks, width } = reread(painted(roomy, place, brush));
      const there = [...scenery, ...pieces].filter(({ row, column }) => row === place.row && column === place.column);
      expect([there.map(({ kind }) => kind), locks?.[place.row * width + place.column] || undefined]).toEqual([
        brush.kinds,
        brush.door,
      ]);
    }
  });
});
