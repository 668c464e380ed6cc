import { storedCount } from "../../maze-api/apples/board.js";
import { counted } from "../../text/words.js";
import { type Game, winnerOf } from "./game.js";
import type { PlayScreen } from "./screen.js";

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
