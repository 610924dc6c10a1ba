// Play's part of the save. A game is stored as its level, seed and moves, which the core replays
// identically in every release.

import * as v from "valibot";
import { isLevel } from "../level";
import { Places } from "../store/places";
import { Slice, warnOfOlderWork } from "../store/slice";
import { randomSeed } from "../ui/dom";
import { fromFrozenBubble, OUR_LEVELS } from "./level";
import { replay, type SavedGame } from "./replay";

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const Level = v.pipe(v.string(), v.check(isLevel));
const Place = v.object({ list: v.picklist(["ours", "file", "design", "link"]), index: Count });
const Move = v.union([v.number(), v.literal("swap")]);
const Game = v.object({ level: Level, seed: Count, moves: v.array(Move) });
const File = v.object({ name: v.string(), levels: v.array(Level) });
const State = v.object({ file: v.optional(File), place: Place, game: Game });

export type Place = v.InferOutput<typeof Place>;
export type PlayState = v.InferOutput<typeof State>;
/** A link's level and Design's each have a game of their own. Only the own place has a file. */
export type PlayPlaces = Places<PlayState, "link" | "design">;

export function newGame(level: string): SavedGame {
  return { level, seed: randomSeed(), moves: [] };
}

export function firstGame(): PlayState {
  return { place: { list: "ours", index: 0 }, game: newGame(OUR_LEVELS[0] ?? "") };
}

function isPlayable({ game }: Pick<PlayState, "game">): boolean {
  replay(game);
  return true;
}

export async function openPlay(): Promise<PlayPlaces> {
  const schema = v.pipe(State, v.check<PlayState>(isPlayable));
  const slice = await Slice.open({ name: "play", schema, initial: firstGame(), fromVersion1 });
  // Version 1 kept no history, but its shots could be undone.
  const { state } = slice;
  if (!slice.canMove(-1) && !slice.canMove(1) && state.game.moves.length > 0) {
    const after = (count: number) => ({ ...state.game, moves: state.game.moves.slice(0, count) });
    slice.amend({ ...state, game: after(0) });
    for (const index of state.game.moves.keys()) slice.commit({ ...state, game: after(index + 1) });
  }
  const beside = (name: string) =>
    Slice.open({ name: `play-${name}`, schema, initial: firstGame(), isPerTab: true });
  return new Places("play", {
    own: slice,
    link: await beside("link"),
    design: await beside("design"),
  });
}

const Version1Level = v.pipe(v.string(), v.transform(fromFrozenBubble));
const Version1File = v.object({ name: v.string(), levels: v.array(Version1Level) });
const Version1Game = v.object({
  level: Version1Level,
  place: Count,
  seed: Count,
  angles: v.array(v.number()),
});
/** The number of built-in levels in version 1, which numbered a file's levels after them. */
const VERSION_1_LEVELS = 16;

/** Migrates a save of version 1. If the file or the game is damaged, the other is still kept. */
function fromVersion1(save: Record<string, unknown>): PlayState {
  const file = salvage(() => v.parse(v.optional(Version1File), save.file));
  const played = salvage((): PlayState | undefined => {
    if (save.game === undefined) return undefined;
    const { level, place, seed, angles } = v.parse(Version1Game, save.game);
    const game = { level, seed, moves: angles };
    replay(game);
    const index = place - VERSION_1_LEVELS;
    if (index < 0) return { place: { list: "ours", index: place }, game };
    return { place: { list: file?.levels[index] === level ? "file" : "design", index }, game };
  });
  return { file, ...(played ?? firstGame()) };
}

function salvage<Part>(read: () => Part): Part | undefined {
  try {
    return read();
  } catch {
    warnOfOlderWork();
    return undefined;
  }
}
