// The fewest shots in which each level was won, and the stars that they earned. Undo does not
// affect them. A score follows a board and its rules into any file, under any name.

import * as v from "valibot";
import { factsOf } from "../level";
import { Slice, warnOfOlderWork } from "../store/slice";

/** A number for each level, by the level's score key. */
type ByLevel = Record<string, number>;

const Count = v.pipe(v.number(), v.integer(), v.minValue(1));
const Version1Score = v.object({ shots: Count });

export class Scores {
  static async open(): Promise<Scores> {
    const schema = v.record(v.string(), Count);
    return new Scores(
      await Slice.open({ name: "scores", schema, initial: {}, fromVersion1 }),
      await Slice.open<ByLevel>({ name: "stars", schema, initial: {} }),
    );
  }

  private constructor(
    private readonly shots: Slice<ByLevel>,
    /** Stars need a rating, which takes a while, so the latest are stored. */
    private readonly stars: Slice<ByLevel>,
  ) {}

  subscribe(draw: () => void): void {
    for (const slice of [this.shots, this.stars]) slice.subscribe(draw);
  }

  bestOf(level: string): number | undefined {
    return this.shots.state[factsOf(level).scoreKey];
  }

  /** 0 if the level was never won, and undefined if it was won but has never been rated. */
  starsOf(level: string): number | undefined {
    return this.bestOf(level) ? this.stars.state[factsOf(level).scoreKey] : 0;
  }

  recordWin(level: string, shots: number): void {
    if (shots >= (this.bestOf(level) ?? Infinity)) return;
    // The stored stars are those of the old best score.
    const { [factsOf(level).scoreKey]: _, ...others } = this.stars.state;
    this.stars.amend(others);
    set(this.shots, level, shots);
  }

  recordStars(level: string, stars: number): void {
    if (stars !== this.starsOf(level)) set(this.stars, level, stars);
  }
}

function set(slice: Slice<ByLevel>, level: string, value: number): void {
  slice.amend({ ...slice.state, [factsOf(level).scoreKey]: value });
}

function fromVersion1({ best = {} }: Record<string, unknown>): ByLevel {
  const scores: ByLevel = {};
  for (const [key, score] of Object.entries(v.parse(v.record(v.string(), v.unknown()), best))) {
    if (v.is(Version1Score, score)) scores[key] = score.shots;
    else warnOfOlderWork();
  }
  return scores;
}
