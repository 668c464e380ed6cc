import type { Budget } from "./budget.js";
import { type Puzzle, type Spot, WALL } from "./grid.js";
import { DEAD, Heuristic } from "./heuristic.js";
import { BACKWARD, FORWARD, type Node, Nodes, type Side } from "./nodes.js";
import { type Placing, Placings } from "./placings.js";
import { OUT_OF_REACH, Walker } from "./walker.js";

/**
 * Pushes from the start and pulls from the end until no shorter meeting is possible (bidirectional A*).
 * A node's key is twice its moves, plus its placing's bias going forward and minus it going backward, so the keys of
 * two nodes that meet sum to twice their moves. Going one way, it is plain A*.
 */
export class Search {
  readonly #puzzle: Puzzle;
  readonly #budget: Budget;
  readonly #heuristic: Heuristic;
  readonly #placings: Placings;
  readonly #nodes: Nodes;
  readonly #walker: Walker;
  /** The placing that is being expanded. */
  readonly #apples: Int32Array;
  readonly #hasApple: Uint8Array;
  #best = { moves: OUT_OF_REACH, forward: 0, backward: 0 };

  constructor(puzzle: Puzzle, budget: Budget) {
    const { grid, apples, mouse, symmetries } = puzzle;
    this.#puzzle = puzzle;
    this.#budget = budget;
    this.#heuristic = new Heuristic(puzzle, budget);
    this.#placings = new Placings(this.#heuristic.usable, symmetries, budget);
    this.#nodes = new Nodes(budget);
    this.#walker = new Walker(grid);
    this.#apples = new Int32Array(apples.length);
    this.#hasApple = new Uint8Array(grid.size);
    const { startBias, isTwoWay } = this.#heuristic;
    if (startBias === DEAD) return;
    this.#root(FORWARD, apples, startBias, [mouse]);
    const beside = grid.stores.flatMap((store) => [0, 1, 2, 3].map((way) => grid.step(store, way)));
    const ends = beside.filter((spot) => spot !== WALL && !grid.isStore[spot]);
    if (isTwoWay) this.#root(BACKWARD, grid.stores, -startBias, ends);
  }

  /** Where the apples are at the start and after each push of a shortest solution, if there is one. */
  run(): Spot[][] | undefined {
    const nodes = this.#nodes;
    const { isTwoWay } = this.#heuristic;
    while (nodes.waiting(FORWARD) > 0 && (!isTwoWay || nodes.waiting(BACKWARD) > 0)) {
      const bound = isTwoWay ? nodes.leastKey(FORWARD) + nodes.leastKey(BACKWARD) : 0;
      // A longer walk before a push cannot be part of anything shorter than the best meeting so far.
      const maxWalk = this.#best.moves - 1 - Math.ceil(bound / 2);
      if (isTwoWay ? maxWalk < 0 : this.#best.forward !== 0) break;
      this.#budget.check();
      const side = isTwoWay && nodes.waiting(BACKWARD) < nodes.waiting(FORWARD) ? BACKWARD : FORWARD;
      this.#expand(side, nodes.take(side), maxWalk);
    }
    const { forward, backward } = this.#best;
    return forward ? [...this.#lineOf(forward).reverse(), ...this.#lineOf(backward).slice(1)] : undefined;
  }

  #root(side: Side, apples: readonly Spot[], bias: number, mice: readonly Spot[]): void {
    this.#placings.want(apples);
    const placing = this.#placings.find() || this.#placings.add(bias);
    for (const mouse of mice) this.#reach(side, placing, mouse, 0, 0);
  }

  #expand(side: Side, node: Node, maxWalk: number): void {
    const apples = this.#apples;
    const hasApple = this.#hasApple;
    const { distances } = this.#walker;
    const { grid } = this.#puzzle;
    const { isUsable } = this.#heuristic;
    const moves = this.#nodes.movesOf(node);
    for (let apple = 0; apple < apples.length; apple++) hasApple[apples[apple] ?? WALL] = 0;
    this.#placings.open(this.#nodes.placingOf(node), apples);
    for (let apple = 0; apple < apples.length; apple++) hasApple[apples[apple] ?? WALL] = 1;
    this.#heuristic.reset();
    this.#budget.steps += this.#walker.walk(this.#nodes.mouseOf(node), hasApple) + 4 * apples.length;
    if (!this.#compareWithSiblings(side, node)) return;
    for (let apple = 0; apple < apples.length; apple++) {
      const from = apples[apple] ?? WALL;
      for (let way = 0; way < 4; way++) {
        const to = grid.step(from, way);
        const walk = distances[side === FORWARD ? grid.step(from, way ^ 1) : to] ?? OUT_OF_REACH;
        if (walk > maxWalk || !isUsable[to] || hasApple[to]) continue;
        const mouse = side === FORWARD ? from : grid.step(to, way);
        if (mouse === WALL || (side === BACKWARD && hasApple[mouse])) continue;
        const placing = this.#placingAfter(side, apple, to, mouse);
        if (placing !== 0) this.#reach(side, placing, mouse, moves + walk + 1, node);
      }
    }
  }

  /** Meets the other side, and drops the nodes that a walk reaches as soon. False if this one need not be expanded. */
  #compareWithSiblings(side: Side, node: Node): boolean {
    const nodes = this.#nodes;
    const placing = nodes.placingOf(node);
    const moves = nodes.movesOf(node);
    if (!this.#heuristic.isTwoWay && this.#placings.biasOf(placing) === 0)
      this.#best = { moves, forward: node, backward: 0 };
    let isNeeded = true;
    for (let other = this.#placings.firstNodeOf(placing); other !== 0; other = nodes.siblingOf(other)) {
      const walk = this.#walker.distances[nodes.mouseOf(other)] ?? OUT_OF_REACH;
      if (other === node || walk === OUT_OF_REACH) continue;
      const theirs = nodes.movesOf(other);
      if (nodes.sideOf(other) === side) {
        if (moves + walk <= theirs) nodes.close(other);
        else if (theirs + walk <= moves) isNeeded = false;
      } else if (moves + walk + theirs < this.#best.moves) {
        const [forward, backward] = side === FORWARD ? [node, other] : [other, node];
        this.#best = { moves: moves + walk + theirs, forward, backward };
      }
    }
    return isNeeded;
  }

  /** 0 for a deadlock. */
  #placingAfter(side: Side, apple: number, to: Spot, mouse: Spot): Placing {
    const placings = this.#placings;
    const from = this.#apples[apple] ?? WALL;
    if (side === FORWARD && this.#heuristic.freezes(from, to, this.#hasApple)) return 0;
    this.#budget.steps += 20;
    placings.toggle(from);
    placings.toggle(to);
    const isPossible = this.#heuristic.tableFor(side)?.allows(mouse, this.#apples, apple, to, placings.wanted) ?? true;
    const placing = isPossible
      ? placings.find() || placings.add(this.#heuristic.biasAfter(this.#apples, apple, to))
      : 0;
    placings.toggle(from);
    placings.toggle(to);
    return placing === 0 || placings.biasOf(placing) === DEAD ? 0 : placing;
  }

  /** A placing that is its own mirror image gets the mouse in each of its places, or the two sides might miss each other. */
  #reach(side: Side, placing: Placing, mouse: Spot, moves: number, parent: Node): void {
    for (let { turns } = this.#placings; turns !== 0; turns &= turns - 1) {
      this.#addNode(
        side,
        placing,
        this.#puzzle.symmetries[31 - Math.clz32(turns & -turns)]?.[mouse] ?? WALL,
        moves,
        parent,
      );
    }
  }

  #addNode(side: Side, placing: Placing, mouse: Spot, moves: number, parent: Node): void {
    const nodes = this.#nodes;
    let first = this.#placings.firstNodeOf(placing);
    // Siblings lie all over the memory, so the tag saves much: with a new one there is none to look for.
    let other = this.#placings.tag(placing, mouse + 16 * side) ? first : 0;
    for (let before = 0; other !== 0; before = other, other = nodes.siblingOf(other)) {
      if (nodes.mouseOf(other) !== mouse || nodes.sideOf(other) !== side) continue;
      if (nodes.movesOf(other) <= moves) return;
      nodes.close(other);
      if (before === 0) first = nodes.siblingOf(other);
      else nodes.dropSiblingOf(before);
      break;
    }
    const bias = this.#placings.biasOf(placing);
    const key = 2 * moves + (side === FORWARD ? bias : -bias);
    this.#placings.setFirstNode(placing, nodes.add(side, key, placing, mouse, moves, parent, first));
  }

  #lineOf(last: Node): Spot[][] {
    const line: Spot[][] = [];
    for (let node = last; node !== 0; node = this.#nodes.parentOf(node)) {
      this.#placings.open(this.#nodes.placingOf(node), this.#apples);
      line.push([...this.#apples]);
    }
    return line;
  }
}
