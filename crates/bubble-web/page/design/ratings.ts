// The pack's ratings, which a worker computes in the background.

import type { Rating } from "#wasm";
import type { Job, Progress } from "../jobs/messages";
import type { Jobs } from "../jobs/queue";
import { factsOf } from "../level";
import { byId } from "../ui/dom";

export const BOTS = ["expert", "casual"] as const;
export type Bot = (typeof BOTS)[number];

export class Ratings {
  constructor(private readonly jobs: Jobs) {}

  /** The bot whose ratings the list and the curve show. */
  get packBot(): Bot {
    return byId("pack-bot", HTMLSelectElement).value === "casual" ? "casual" : "expert";
  }

  job(level: string, bot = this.packBot): Job {
    return [bot, factsOf(level).rated];
  }

  /** A level's rating, or undefined while it is pending. */
  of(level: string, bot = this.packBot): Progress<Rating> | undefined {
    return this.jobs.get(bot, factsOf(level).rated);
  }

  /** Orders levels from easy to hard, as `rate --sort` does. Those with no rating come last. */
  compare(a: string, b: string): number {
    const key = (level: string) => this.of(level)?.value?.difficulty ?? Number.MAX_VALUE;
    return Math.sign(key(a) - key(b));
  }
}

/** The 95% confidence interval of the share won, rounded outwards, such as "57–76". */
export function marginOfError({ won_interval: interval }: Rating): string {
  return interval ? `${Math.floor(interval[0])}–${Math.ceil(interval[1])}` : "";
}

/** The fewest shots within which a whole `percent` of the games were won. */
export function shotsToWin({ limits }: Rating, percent: number): number | undefined {
  return limits[percent] ?? undefined;
}
