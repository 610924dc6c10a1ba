// A level is a string: the JSON of one element of a pack's `levels`. Only Rust parses it.

import { type LevelFacts, readFacts } from "#wasm";

export interface Facts extends LevelFacts {
  /** A 32-bit hash of the whole level, for noticing changes. */
  hash: number;
}

/** The size of one generation of the cache, in characters. The largest pack fits in it. */
const GENERATION_SIZE = 40e6;
/** The approximate size of a cache entry apart from its level, in characters. */
const ENTRY_OVERHEAD = 1000;

// When `recent` is full it replaces `older`. Levels that are still in use move back to `recent`, so
// only unused ones are dropped.
let recent = new Map<string, Facts>();
let older = new Map<string, Facts>();
let recentSize = 0;

/** Throws if `level` is not a level. */
export function factsOf(level: string): Facts {
  const cached = recent.get(level);
  if (cached) return cached;
  const facts = older.get(level) ?? { ...readFacts(level), hash: hashOf(level) };
  if (recentSize > GENERATION_SIZE) [older, recent, recentSize] = [recent, new Map(), 0];
  recent.set(level, facts);
  recentSize += level.length + ENTRY_OVERHEAD;
  return facts;
}

/** Validates a level in a save. It throws instead of returning false, which also fails a schema. */
export function isLevel(text: string): boolean {
  return Boolean(factsOf(text));
}

/** FNV-1a, over UTF-16 code units. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return hash >>> 0;
}
