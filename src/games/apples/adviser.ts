import { type Board, boardKey, mouseOf, moved, startingBoard, walksFrom, walkTo } from "../../maze-api/apples/board.js";
import { type Cell, makeLevel } from "../../maze-api/apples/level.js";
import { stuckApples } from "../../maze-api/apples/solver/deadlocks.js";
import { solve } from "../../maze-api/apples/solver/solve.js";
import { type Direction, directionsFrom } from "../../maze-api/position.js";
import type { Owner } from "../../maze-api/scene.js";
import { solvedMoves } from "../../maze-api/world.js";
import { counted } from "../../text/words.js";
import { reachableAlong } from "./cheese.js";
import type { GameLevel } from "./game-level.js";

export interface Hint {
  readonly text: string;
  /** The moves to the next cheese, or through the next push. */
  readonly moves: readonly Direction[];
}

export interface Warning {
  readonly text: string;
  readonly apples: readonly Cell[];
}

/** The moves from the index `from` on store every apple. */
interface Plan {
  readonly moves: readonly Direction[];
  readonly from: number;
}

/** A warning is looked for after every push, so it must not be felt. For a hint or a par a player waits a moment. */
const QUICK_SEARCH = { maxSteps: 600_000 };
const LONG_SEARCH = { maxSteps: 40_000_000 };
const MEDIUM_SEARCH = { maxSteps: 8_000_000 };

/** What the solver can tell a player about one level. It keeps what it has found, so that following hints is quick. */
export class Adviser {
  /** With the fewest moves, for one player, if it could be found. */
  readonly solution: readonly Direction[] | undefined;
  readonly #plans = new Map<string, Plan>();
  /** By the apples alone, so that a mouse that has strayed can walk back to a plan's next push. */
  readonly #pushes = new Map<string, Plan & { readonly mouse: Cell }>();
  readonly #warnings = new WeakMap<Board["apples"], Warning | undefined>();

  constructor({ level, solution }: GameLevel) {
    if (level.mice.length > 1) return;
    const start = startingBoard(level);
    this.solution = solution ? directionsFrom(solution) : solvedMoves(solve(start, LONG_SEARCH));
    if (this.solution) this.#remember(start, this.solution);
  }

  /** Walking changes nothing about what can be won, so one answer serves until the next push. */
  warning(board: Board): Warning | undefined {
    if (!this.#warnings.has(board.apples)) this.#warnings.set(board.apples, this.#findWarning(board));
    return this.#warnings.get(board.apples);
  }

  hint(board: Board, player: Owner): Hint {
    const isAlone = board.mice.length === 1;
    const none = (text: string): Hint => ({ text: `Hint: ${text}`, moves: [] });
    const go = (moves: readonly Direction[], why: string): Hint => ({ text: `Hint: go ${moves[0]}${why}.`, moves });
    if (isAlone && this.warning(board)) return none("undo until the warning goes, or restart.");
    const cheese = [...walksFrom(board, player).keys()].find((cell) => board.cheese.includes(cell));
    const toCheese = cheese === undefined ? undefined : walkTo(board, cheese, player);
    if (!isAlone) {
      const moves = quickestApple(board, player);
      if (moves)
        return go(throughFirstPush(board, moves, player), `, to store an apple in ${counted(moves.length, "move")}`);
      return toCheese ? go(toCheese, ", towards the cheese") : none("no apple has a clear way to your area just now.");
    }
    const plan = this.#planFrom(board);
    if (plan === "unsolvable") return none("there is no win from here. Undo some pushes.");
    if (toCheese) return go(toCheese, ", towards the cheese");
    if (plan === "gave-up") return none("this is too hard for the solver. Ask again with more apples in store.");
    const passed = reachableAlong(board, plan);
    if (!board.cheese.every((cell) => passed.has(cell))) return none("some cheese is shut in. Free it, or undo.");
    if (plan.length === 0) return none("every apple is in store, so any step wins.");
    return go(throughFirstPush(board, plan, player), `. The apples can be stored in ${counted(plan.length, "move")}`);
  }

  #findWarning(board: Board): Warning | undefined {
    const apples = stuckApples(board);
    const isAlone = board.mice.length === 1;
    if (apples.length > 0) {
      const subject = apples.length === 1 ? "An apple" : `${apples.length} apples`;
      return { text: `${subject} can no longer be stored.${isAlone ? " Undo the push." : ""}`, apples };
    }
    if (!isAlone || this.#plans.has(boardKey(board)) || solve(board, QUICK_SEARCH).status !== "unsolvable")
      return undefined;
    return { text: "The apples can no longer all be stored. Undo the push.", apples };
  }

  /** The fewest moves where that is quick to find; failing that, any way to win. */
  #planFrom(board: Board): readonly Direction[] | "unsolvable" | "gave-up" {
    const known = this.#plans.get(boardKey(board));
    if (known) return known.moves.slice(known.from);
    const push = this.#pushes.get(applesKey(board));
    const rejoin = push && walkTo(board, push.mouse);
    let found = solve(board, rejoin ? MEDIUM_SEARCH : LONG_SEARCH);
    if (found.status === "gave-up" && push && rejoin) {
      found = { status: "solved", moves: [...rejoin, ...push.moves.slice(push.from)] };
    }
    if (found.status === "gave-up") found = solve(board, LONG_SEARCH, "any");
    if (found.status !== "solved") return found.status;
    this.#remember(board, found.moves);
    return found.moves;
  }

  #remember(start: Board, moves: readonly Direction[]): void {
    let board = start;
    for (const [from, direction] of moves.entries()) {
      const plan = { moves, from };
      this.#plans.set(boardKey(board), plan);
      const next = moved(board, direction) ?? board;
      if (next.apples !== board.apples) this.#pushes.set(applesKey(board), { ...plan, mouse: mouseOf(board) });
      board = next;
    }
  }
}

function applesKey({ apples }: Board): string {
  return apples.toSorted().join();
}

function throughFirstPush(start: Board, moves: readonly Direction[], player: Owner): readonly Direction[] {
  let board = start;
  const push = moves.findIndex((direction) => {
    board = moved(board, direction, player) ?? board;
    return board.apples !== start.apples;
  });
  return moves.slice(0, push + 1);
}

/** Tries each loose apple alone, with all else standing still. */
function quickestApple(board: Board, player: Owner): readonly Direction[] | undefined {
  const { level } = board;
  const mouse = mouseOf(board, player);
  const stores = new Map([...level.stores].filter(([, owner]) => owner === player));
  const plans = board.apples
    .filter((apple) => !level.stores.has(apple) && level.tunnels.has(apple))
    .flatMap((apple) => {
      const obstacles = [...board.apples, ...board.mice].filter((cell) => cell !== apple && cell !== mouse);
      const walls = new Set([...level.walls, ...obstacles]);
      const found = solve(
        startingBoard(makeLevel({ ...level, walls, stores, apples: [apple], mice: [mouse] })),
        QUICK_SEARCH,
      );
      return found.status === "solved" && found.moves.length > 0 ? [found.moves] : [];
    });
  return plans.sort((first, second) => first.length - second.length)[0];
}
