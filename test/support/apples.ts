import fc from "fast-check";
import type { SaveStore } from "../../src/games/apples/game-files.js";
import { keyFor } from "../../src/games/apples/keys.js";
import type { PlayScreen } from "../../src/games/apples/screen.js";
import { Session, type Setup } from "../../src/games/apples/session.js";
import { shippedLevels } from "../../src/games/disk/level-entries.js";
import { type Board, isCleared, moved, sceneOf, startingBoard } from "../../src/maze-api/apples/board.js";
import { parseLevel } from "../../src/maze-api/apples/level-file.js";
import { DIRECTIONS, directionsFrom } from "../../src/maze-api/position.js";
import { symbolOf } from "../../src/maze-api/scene.js";

export const SHIPPED = shippedLevels();
export const TWO_PUSHES = "#######\n#     #\n#@O + #\n#     #\n#######\n";

export const boardOf = (text: string) => startingBoard(parseLevel(text));

/** The board as rows of symbols. */
export function picture(board: Board) {
  const scene = sceneOf(board);
  const rows = Array.from({ length: scene.height }, () => Array(scene.width).fill(" "));
  for (const piece of [...scene.scenery, ...scene.pieces]) rows[piece.row][piece.column] = symbolOf(piece);
  return rows.map((row) => row.join("").trimEnd());
}

export function memoryStore(files = new Map<string, string>()): SaveStore & { files: Map<string, string> } {
  return {
    files,
    fileOf: (player, ending) => player + ending,
    read: (file) => files.get(file),
    write: (file, text) => void files.set(file, text),
    has: (file) => files.has(file),
    rename(file, name) {
      files.set(name, files.get(file) ?? "");
      files.delete(file);
    },
    alone: (work) => work(),
  };
}

/** A session, by default Ann's with no cheese on the first of `levels`, with short ways to drive and read it. */
export function sit(levels: string[] | typeof SHIPPED, setup: Partial<Setup> = {}, saves: SaveStore = memoryStore()) {
  const entries = levels.map((level, index) =>
    typeof level === "string" ? { key: `test${index + 1}`, number: index + 1, text: level } : level,
  );
  const session = new Session({ levels: entries, name: "Ann", startAt: 0, seed: 1, hasCheese: false, ...setup }, saves);
  const seat = {
    session,
    get play() {
      if (session.screen.kind !== "play") throw new Error(`The screen is ${JSON.stringify(session.screen)}`);
      return session.screen as PlayScreen;
    },
    get said() {
      return session.messages.map(({ text }) => text).join("\n");
    },
    /** Gives the sounds of the last key. */
    press: (...keys: string[]) => keys.map((key) => session.press(key)).at(-1),
    type: (text: string) => seat.press(...text, "enter"),
    walk: (lurd: string) =>
      directionsFrom(lurd)
        .map((way) => session.press(keyFor(way, seat.play.game.turn)))
        .at(-1),
    /** Follows hints to the end of the level, and gives the keys that it took. */
    followHints() {
      const keys: string[] = [];
      while (!seat.play.result) {
        seat.press("h");
        const moves = seat.play.hint?.moves ?? [];
        if (moves.length === 0 || keys.length > 2000) throw new Error(`The hints lead nowhere: ${seat.said}`);
        keys.push(...moves);
        seat.press(...moves);
      }
      return keys;
    },
  };
  return seat;
}

/** The yardstick for the solver: every position, one move at a time, with nothing left out. */
export function fewestByBreadthFirst(start: Board) {
  const queue: [Board, number][] = [[start, 0]];
  const seen = new Set<string>();
  for (const [board, moves] of queue) {
    if (isCleared(board)) return moves;
    for (const next of DIRECTIONS.flatMap((way) => moved(board, way) ?? [])) {
      const key = `${next.mice} ${next.apples.toSorted()}`;
      if (!seen.has(key)) queue.push([next, moves + 1]);
      seen.add(key);
    }
  }
  return undefined;
}

/** Small rooms in XSB, some with spare stores and some mirrored. Apples favour the middle, so many can be solved. */
export const smallLevel = fc
  .record({
    width: fc.integer({ min: 4, max: 6 }),
    height: fc.integer({ min: 3, max: 5 }),
    apples: fc.integer({ min: 1, max: 3 }),
    spare: fc.constantFrom(0, 0, 0, 1, 2),
    walls: fc.nat(4),
    mirror: fc.constantFrom("none", "none", "left-right", "turned"),
    ranks: fc.noBias(fc.array(fc.nat(1000), { minLength: 90, maxLength: 90 })),
  })
  .map(({ width, height, apples, spare, walls, mirror, ranks }) => {
    const cells = Array.from({ length: width * height }, (_, cell) => cell);
    const isRim = (cell: number) => cell < width || cell >= width * (height - 1) || (cell + 1) % width < 2;
    const twin = (cell: number) =>
      mirror === "none" ? cell : mirror === "turned" ? cells.length - 1 - cell : cell + width - 1 - 2 * (cell % width);
    const some = (from: number[], count: number, offset: number, rimCost: number) => {
      const rank = (cell: number) => ranks[cell + offset] + (isRim(cell) ? rimCost : 0);
      const chosen = from
        .toSorted((a, b) => rank(a) - rank(b))
        .slice(0, mirror === "none" ? count : Math.ceil(count / 3));
      return chosen.flatMap((cell) => [cell, twin(cell)]);
    };
    const solid = some(cells, walls, 0, -200);
    const open = cells.filter((cell) => !solid.includes(cell));
    const [boxes, goals] = [some(open, apples, 30, 900), some(open, apples + spare, 60, 0)];
    const [mouse] = some(
      open.filter((cell) => !boxes.includes(cell)),
      1,
      15,
      0,
    );
    const symbol = (cell: number) =>
      solid.includes(cell)
        ? "#"
        : (cell === mouse ? "@+" : boxes.includes(cell) ? "$*" : " .")[Number(goals.includes(cell))];
    const rows =
      cells
        .map(symbol)
        .join("")
        .match(new RegExp(`.{${width}}`, "g")) ?? [];
    return ["#".repeat(width), ...rows, "#".repeat(width)].map((row) => `#${row}#\n`).join("");
  })
  .filter((text) => {
    try {
      return !isCleared(boardOf(text));
    } catch {
      return false;
    }
  });
