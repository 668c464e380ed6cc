import { storedCount } from "../../maze-api/apples/board.js";
import type { Owner, PieceKind } from "../../maze-api/scene.js";
import { counted } from "../../text/words.js";
import { type Game, winnerOf } from "./game.js";
import type { PlayScreen } from "./screen.js";

export type Fact = readonly [label: string, value: string];

interface PlayerStatus {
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

export const LEGEND: readonly { name: string; kind: PieceKind; isStored?: boolean; isOwned?: boolean }[] = [
  { name: "wall", kind: "wall" },
  { name: "mouse", kind: "mouse", isOwned: true },
  { name: "apple", kind: "apple" },
  { name: "storage place", kind: "store", isOwned: true },
  { name: "stored apple", kind: "apple", isStored: true },
  { name: "cheese", kind: "cheese" },
];

export type Result = NonNullable<PlayScreen["result"]>;

interface Facts {
  readonly par?: number;
  readonly isNewBest: boolean;
  /** Absent after the last level. */
  readonly nextNumber?: number;
}

export function resultOf(game: Game, facts: Facts): Result {
  const headline = `Level ${game.entry.number} completed`;
  const lines = [
    (game.players.length === 1 ? alone(game, facts) : together(game)) + (facts.isNewBest ? " A new best!" : ""),
  ];
  return facts.nextNumber === undefined
    ? { headline: `${headline}. GAME IS OVER!`, lines: [...lines, "Game Over"], next: "finish" }
    : { headline, lines, next: `play level ${facts.nextNumber}` };
}

function alone({ moves: [moves = 0], hasCheated, start }: Game, { par }: Facts): string {
  const score = `Your score is ${counted(moves, "move")}`;
  if (hasCheated) return `${score}, with the cheat.`;
  if (par === undefined) return `${score}.`;
  if (moves === par) return `${score}: it cannot be done in fewer!`;
  return `${score}. Par${start.cheese.length > 0 ? ", without cheese," : ""} is ${par}.`;
}

function together(game: Game): string {
  const [fewer = 0, more = 0] = [storedCount(game.board, 0), storedCount(game.board, 1)].sort((a, b) => a - b);
  const winner = winnerOf(game);
  if (winner === undefined) return `A draw, with ${counted(more, "apple")} each.`;
  return `${game.players[winner]} wins, by ${counted(more, "apple")} to ${fewer}.`;
}
