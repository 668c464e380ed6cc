import { cached } from "../text/maps.js";
import { DIRECTIONS, type Direction, OPPOSITE } from "./position.js";
import { moveCall } from "./route.js";
import type { MazeFile } from "./trace.js";
import { openMaze } from "./worlds.js";

const MAX_GRAPH_STATES = 100_000;

export class GraphTooLargeError extends Error {}

interface MoveRules<State> {
  /** Nothing where the move would not succeed. */
  after(state: State, direction: Direction): State | undefined;
  keyOf(state: State): string | number;
  isDone(state: State): boolean;
}

/** The states that moves lead to, by numbers, of which the start's is 0. Each move is worked out once, when it is first needed. */
export class MoveGraph<State = unknown> {
  readonly states: State[];
  readonly #rules: MoveRules<State>;
  readonly #numbers = new Map<string | number, number>();
  readonly #next = new Map<number, readonly (number | undefined)[]>();

  constructor(start: State, rules: MoveRules<State>) {
    this.states = [start];
    this.#rules = rules;
    this.#numbers.set(rules.keyOf(start), 0);
  }

  isDone(node: number): boolean {
    return this.#rules.isDone(this.states[node] as State);
  }

  next(node: number, direction: Direction): number | undefined {
    const all = cached(this.#next, node, () => DIRECTIONS.map((way) => this.#numberAfter(node, way)));
    return all[DIRECTIONS.indexOf(direction)];
  }

  /** Each state that is reached, nearest first, with what gives the way to it. */
  *breadthFirst({ allows, keyOf = (node) => node }: SearchOptions = {}): Generator<Reached> {
    const reached = new Map<unknown, Reached>([[keyOf(0), { node: 0, moves: 0 }]]);
    for (const from of reached.values()) {
      yield from;
      for (const direction of DIRECTIONS) {
        const node = this.next(from.node, direction);
        if (node === undefined || reached.has(keyOf(node)) || allows?.(from.node, direction, node) === false) continue;
        reached.set(keyOf(node), { node, moves: from.moves + 1, last: { from, direction } });
      }
    }
  }

  shortestWay(options: SearchOptions = {}): Direction[] | undefined {
    for (const reached of this.breadthFirst(options)) {
      if (!(options.isGoal?.(reached.node) ?? this.isDone(reached.node))) continue;
      const way: Direction[] = [];
      for (let { last } = reached; last; last = last.from.last) way.push(last.direction);
      return way.reverse();
    }
    return undefined;
  }

  /** Each move of a depth-first search, up to the goal. It goes back where it finds nothing new. */
  *depthFirst(order: readonly Direction[]): Generator<{ from: number; direction: Direction; isBack: boolean }> {
    const seen = new Set([0]);
    const path: { node: number; by?: Direction }[] = [{ node: 0 }];
    for (let top = path.at(-1); top && !this.isDone(top.node); top = path.at(-1)) {
      const from = top.node;
      const direction = order.find((way) => !seen.has(this.next(from, way) ?? 0));
      if (direction) {
        const node = this.next(from, direction) ?? 0;
        seen.add(node);
        path.push({ node, by: direction });
      } else path.pop();
      const way = direction ?? (top.by && OPPOSITE[top.by]);
      if (way) yield { from, direction: way, isBack: !direction };
    }
  }

  #numberAfter(node: number, direction: Direction): number | undefined {
    const state = this.#rules.after(this.states[node] as State, direction);
    if (state === undefined) return undefined;
    if (this.states.length >= MAX_GRAPH_STATES) throw new GraphTooLargeError();
    return cached(this.#numbers, this.#rules.keyOf(state), () => this.states.push(state) - 1);
  }
}

export interface SearchOptions {
  allows?(from: number, direction: Direction, to: number): boolean;
  /** What the search remembers a state by. */
  readonly keyOf?: (node: number) => unknown;
  isGoal?(node: number): boolean;
}

interface Reached {
  readonly node: number;
  readonly moves: number;
  readonly last?: { readonly from: Reached; readonly direction: Direction };
}

const graphs = new WeakMap<MazeFile, MoveGraph>();

/** The graph of a maze under its own world's rules, which is shared by all who ask. */
export function graphOf(maze: MazeFile): MoveGraph {
  const { world, start } = openMaze(maze);
  const rules: MoveRules<unknown> = {
    after(before: unknown, direction: Direction): unknown {
      const { state, move } = world.step(before, moveCall(direction));
      return move?.outcome === "walk" || move?.outcome === "push" ? state : undefined;
    },
    keyOf: (state: unknown): string =>
      world
        .scene(state)
        .pieces.map(({ kind, row, column }) => `${kind} ${row} ${column}`)
        .sort()
        .join(),
    isDone: (state: unknown): boolean => world.isDone(state),
  };
  return cached(graphs, maze, () => new MoveGraph(start, rules));
}
