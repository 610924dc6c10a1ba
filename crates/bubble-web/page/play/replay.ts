import { Game } from "bubble-game";
import { startGame } from "#wasm";

/** A number is a shot's angle. */
export type Move = number | "swap";

/** Everything that is needed to replay a game. */
export interface SavedGame {
  level: string;
  seed: number;
  moves: Move[];
}

/** Throws if the level or a move is impossible. */
export function replay({ level, seed, moves }: SavedGame): Game {
  const game = Game.restore(startGame(level, seed));
  for (const move of moves) {
    if (move === "swap") game.swap();
    else game.fire(move);
  }
  return game;
}
