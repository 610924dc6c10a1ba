// The fewest shots in which each level was won. Undo does not reach them.

import * as v from "valibot";
import { Slice, warnOfOlderWork } from "../store/slice";
import { fieldsOf } from "./level";

export type Scores = Slice<Record<string, number>>;

const Shots = v.pipe(v.number(), v.integer(), v.minValue(1));
const Version1Score = v.object({ shots: Shots });

export function openScores(): Promise<Scores> {
  return Slice.open({
    name: "scores",
    schema: v.record(v.string(), Shots),
    initial: {},
    fromVersion1,
  });
}

function fromVersion1({ best = {} }: Record<string, unknown>): Record<string, number> {
  const scores: Record<string, number> = {};
  for (const [key, score] of Object.entries(v.parse(v.record(v.string(), v.unknown()), best))) {
    if (v.is(Version1Score, score)) scores[key] = score.shots;
    else warnOfOlderWork();
  }
  return scores;
}

export function bestOf(scores: Scores, level: string): number | undefined {
  return scores.state[keyOf(level)];
}

export function recordWin(scores: Scores, level: string, shots: number): void {
  if (shots >= (bestOf(scores, level) ?? Infinity)) return;
  scores.amend({ ...scores.state, [keyOf(level)]: shots });
}

const keys = new Map<string, string>();

/** A score follows a board and its rules into any file, under any name. */
function keyOf(level: string): string {
  const known = keys.get(level);
  if (known !== undefined) return known;
  const { rules, board } = fieldsOf(level);
  const [field, ...rows] = board;
  // For a Frozen Bubble level this is all of the key, as in version 1 of the save.
  const cells = rows.join("").replaceAll(" ", "").replaceAll(".", "-").replace(/\b-+$/, "");
  const isFrozenBubble = !rules && field === "12x8 alternating" && /^[-0-7]*$/.test(cells);
  const key = isFrozenBubble ? cells : JSON.stringify([rules, board]);
  keys.set(level, key);
  return key;
}
