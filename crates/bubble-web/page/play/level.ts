// A level is the JSON of one element of a pack's `levels`. Only Rust reads its board and rules.

import * as v from "valibot";
import { readLevels } from "#wasm";
import pack from "../../levels.json";
import { utf8 } from "../ui/dom";

const Fields = v.object({
  name: v.optional(v.string()),
  rules: v.optional(v.unknown()),
  board: v.array(v.string()),
});

export const OUR_LEVELS = pack.levels.map((level) => JSON.stringify(level));

const parsed = new Map<string, v.InferOutput<typeof Fields>>();

/** All but the user's own keys. It throws if `level` is not shaped like one. */
export function fieldsOf(level: string): v.InferOutput<typeof Fields> {
  const fields = parsed.get(level) ?? v.parse(Fields, JSON.parse(level));
  parsed.set(level, fields);
  return fields;
}

export function nameOf(level: string): string | undefined {
  return fieldsOf(level).name?.trim() || undefined;
}

/** Version 1 of the save held a level as Frozen Bubble's text. It throws if there is none. */
export function fromFrozenBubble(text: string): string {
  return v.parse(v.string(), readLevels(utf8(text)).levels[0]);
}
