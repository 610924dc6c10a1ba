// Changes to a level's field and rules.

import { type LevelSettings, withSettings } from "#wasm";

/** Bubbles outside a new field are cut off. Throws if the rules are not valid together. */
export function configured(level: string, change: Partial<LevelSettings>): string {
  return withSettings(level, JSON.stringify(change));
}
