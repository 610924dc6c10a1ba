// The built-in levels, and those of old saves.

import * as v from "valibot";
import { readLevels } from "#wasm";
import pack from "../../levels.json";
import { utf8 } from "../ui/dom";

export const OUR_LEVELS = pack.levels.map((level) => JSON.stringify(level));

/** Version 1 of the save held a level as Frozen Bubble's text. It throws if there is none. */
export function fromFrozenBubble(text: string): string {
  return v.parse(v.string(), readLevels(utf8(text)).levels[0]);
}
