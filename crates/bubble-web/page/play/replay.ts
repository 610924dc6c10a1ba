import { Game } from "#wasm";
import type { SavedGame } from "./state";

/** Throws if the level or a move is impossible. */
export function replay({ level, seed, moves }: SavedGame): Game {
  const game = new Game(level, seed);
  for (const move of moves) {
    if (move === "swap") game.swap();
    else game.fire(move);
  }
  return game;
}
