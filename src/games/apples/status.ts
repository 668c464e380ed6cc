import { storedCount } from "../../maze-api/apples/board.js";
import type { Owner } from "../../maze-api/scene.js";
import type { PlayScreen } from "./screen.js";

export type Fact = readonly [label: string, value: string];

export interface PlayerStatus {
  readonly name: string;
  /** Only where two play. */
  readonly owner?: Owner;
  readonly hasTurn: boolean;
  readonly facts: readonly Fact[];
}

/** The figures that are always on screen. */
export function statusOf({ game, bests, par, result }: PlayScreen): { players: PlayerStatus[]; level: Fact[] } {
  const { board } = game;
  const players = game.players.map((name, index): PlayerStatus => {
    const owner = game.players.length > 1 ? (index as Owner) : undefined;
    const facts: Fact[] = [
      ["Moves", String(game.moves[index])],
      ["Apples in store", `${storedCount(board, owner)} of ${board.apples.length}`],
      ["Best score", String(bests[index])],
    ];
    return { name, owner, hasTurn: owner === game.turn && !result, facts };
  });
  const level: Fact[] = [];
  if (game.start.cheese.length > 0) level.push(["Cheese left", String(board.cheese.length)]);
  if (game.players.length === 1)
    level.push([level.length > 0 ? "Par without cheese" : "Par", String(par ?? "unknown")]);
  return { players, level };
}
