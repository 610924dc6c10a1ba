// What the whole pack's list needs to know of each level. It is read once for each.

import * as v from "valibot";
import { canonicalLevel, withSettings } from "#wasm";

/** The keys and defaults of a pack's `rules`. */
const Rules = v.object({
  min_group: v.optional(v.number(), 3),
  may_swap: v.optional(v.boolean(), false),
  redeal: v.optional(v.boolean(), false),
  stones: v.optional(v.string(), ""),
  pressure: v.optional(v.string(), "ceiling"),
  pressure_every: v.optional(v.number(), 9),
  misses_only: v.optional(v.boolean(), false),
  shot_limit: v.optional(v.number(), 0),
});

export type Settings = v.InferOutput<typeof Rules> & { rows: number; cols: number; layout: string };

export interface Facts {
  name: string;
  settings: Settings;
  /** The level with only what its rating depends on, so that a new name keeps the rating. */
  rated: string;
}

const MAX_REMEMBERED = 20_000;
const remembered = new Map<string, Facts>();

/** `level` is as the module wrote it. */
export function factsOf(level: string): Facts {
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  const facts = remembered.get(level) ?? read(level);
  remembered.set(level, facts);
  return facts;
}

function read(level: string): Facts {
  const { name = "", rules, board } = JSON.parse(level);
  const [, rows, cols, layout = ""] = /^(\d+)x(\d+) (.*)/.exec(board[0]) ?? [];
  const settings = {
    rows: Number(rows),
    cols: Number(cols),
    layout,
    ...v.parse(Rules, rules ?? {}),
  };
  return { name, settings, rated: JSON.stringify({ rules, board }) };
}

/** Throws unless `text` is a level. */
export function checked(text: string): string {
  return remembered.has(text) ? text : canonicalLevel(text);
}

function modelOf({ rows, cols, layout, ...rules }: Settings): string {
  return JSON.stringify({ rules, board: [`${rows}x${cols} ${layout}`] });
}

/** A level with no bubble and no shot limit, but the same field and other rules. */
export function blankLike(level: string): string {
  return canonicalLevel(modelOf({ ...factsOf(level).settings, shot_limit: 0 }));
}

/** Bubbles that fall outside a new field are cut off. */
export function configured(level: string, change: Partial<Settings>): string {
  return withSettings(level, modelOf({ ...factsOf(level).settings, ...change }));
}

export function withoutLimit(level: string): string {
  return factsOf(level).settings.shot_limit ? configured(level, { shot_limit: 0 }) : level;
}
