// The built-in levels, and those of old saves.

import * as v from "valibot";
import { readLevels } from "#wasm";
import pack from "../../levels.json";
import { utf8 } from "../ui/dom";

export const OUR_LEVELS = pack.levels.map((level) => JSON.stringify(level));

/**
 * Converts a level from Frozen Bubble's text, as version 1 of the save stored it. Throws if there
 * is no level.
 */
export function fromFrozenBubble(text: string): string {
  return v.parse(v.string(), readLevels(utf8(text), 1).levels[0]);
}
