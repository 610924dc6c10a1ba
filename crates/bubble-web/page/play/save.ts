// The stored format of the game, the scores and the level being designed.
// Every version must load for good. tests/data/save-v1.json pins this one.

import { Level, Match } from "#wasm";

const VERSION = 1;

export interface Score {
  shots: number;
  stars: number;
}

/** A game is its level, seed and angles: the core plays them the same in every release. */
export interface SavedGame {
  level: string;
  /** Its place among our levels and then the file's. It tells apart two that are the same. */
  place: number;
  seed: number;
  angles: number[];
}

export interface Save {
  version: typeof VERSION;
  game?: SavedGame;
  /** By `scoreKey`, so a score follows its level into any file. */
  best: Record<string, Score>;
  file?: { name: string; levels: string[] };
  draft?: string;
}

export function emptySave(): Save {
  return { version: VERSION, best: {} };
}

/** A level's cells in reading order, up to its last bubble. */
export function scoreKey(level: string): string {
  return level.replace(/\s/g, "").replace(/-+$/, "");
}

/** Throws if the level or a shot is impossible. */
export function replay({ level: text, seed, angles }: Omit<SavedGame, "place">): Match {
  const level = new Level(text);
  const match = new Match(level, seed);
  level.free();
  for (const angle of angles) match.fire(angle);
  return match;
}

/** Keeps each part that is sound. If any is not, `fault` says why. */
export function readSave(json: string): { save: Save; fault?: string } {
  const save = emptySave();
  const stored: unknown = attempt(() => JSON.parse(json));
  if (!isObject(stored) || !isCount(stored.version)) return { save, fault: "is damaged" };
  if (stored.version !== VERSION) return { save, fault: "is from another version of this page" };

  const { game, best, file, draft } = stored;
  const scores = isObject(best) ? Object.entries(best) : [];
  for (const [key, score] of scores) if (isScore(score)) save.best[key] = score;
  if (isGame(game)) save.game = game;
  if (isFile(file)) save.file = file;
  if (isLevel(draft)) save.draft = draft;
  const keptScores = isObject(best) && Object.keys(save.best).length === scores.length;
  const keptRest = save.game === game && save.file === file && save.draft === draft;
  return keptScores && keptRest ? { save } : { save, fault: "is partly damaged" };
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function isCount(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0;
}

function isScore(value: unknown): value is Score {
  return isObject(value) && isCount(value.shots) && isCount(value.stars) && value.stars <= 3;
}

function isLevel(value: unknown): value is string {
  const level = typeof value === "string" ? attempt(() => new Level(value)) : undefined;
  level?.free();
  return level !== undefined;
}

function isFile(value: unknown): value is Save["file"] {
  if (!isObject(value) || typeof value.name !== "string") return false;
  return Array.isArray(value.levels) && value.levels.every(isLevel);
}

function isGame(value: unknown): value is SavedGame {
  if (!isObject(value)) return false;
  const { level, place, seed, angles } = value;
  if (!isLevel(level) || !isCount(place) || !isCount(seed) || !Array.isArray(angles)) return false;
  const match = angles.every(Number.isFinite) && attempt(() => replay({ level, seed, angles }));
  if (match) match.free();
  return Boolean(match);
}
