// Changes to a level's field and rules.

import { type LevelSettings, withSettings } from "#wasm";
import { factsOf } from "../level";

/** Bubbles outside a new field are cut off. Throws if the rules are not valid together. */
export function configured(level: string, change: Partial<LevelSettings>): string {
  return withSettings(level, JSON.stringify(change));
}

export function withoutLimit(level: string): string {
  return factsOf(level).settings.shot_limit ? configured(level, { shot_limit: null }) : level;
}
