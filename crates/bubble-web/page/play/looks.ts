// How a game's colours are drawn and named under its rules.

import type { Colour, Game } from "bubble-game";
import { type Look, looksIn } from "#wasm";
import { nameOf, parseColour } from "../ui/colours";
import { icon } from "../ui/sprites";

const cache = new WeakMap<Game, Look[]>();

export function lookOf(game: Game, colour: Colour): Look {
  if (!cache.has(game)) cache.set(game, looksIn(game.save()));
  return cache.get(game)?.[parseColour(colour) & 0xff] ?? "plain";
}

export function iconOf(game: Game, colour: Colour): HTMLCanvasElement {
  return icon(parseColour(colour), lookOf(game, colour));
}

export function bubbleName(game: Game, colour: Colour): string {
  const look = lookOf(game, colour);
  return look === "rescue" ? "chick" : nameOf(parseColour(colour), look);
}
