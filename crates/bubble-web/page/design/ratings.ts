// The pack's ratings, which the worker finds in the background.

import type { Rating } from "#wasm";
import type { Job, Progress } from "../jobs/messages";
import type { Jobs } from "../jobs/queue";
import { factsOf } from "../level";
import { byId } from "../ui/dom";

export const BOTS = ["expert", "casual"] as const;
export type Bot = (typeof BOTS)[number];

export class Ratings {
  constructor(private readonly jobs: Jobs) {}

  /** The bot that the list and the curve go by. */
  get packBot(): Bot {
    return byId("pack-bot", HTMLSelectElement).value === "casual" ? "casual" : "expert";
  }

  job(level: string, bot = this.packBot): Job {
    return [bot, factsOf(level).rated];
  }

  /** Undefined until it is done. */
  of(level: string, bot = this.packBot): Progress<Rating> | undefined {
    return this.jobs.get(bot, factsOf(level).rated);
  }

  /** From easy to hard, as `rate --sort` has it. */
  compare(a: string, b: string): number {
    const first = difficulty(this.of(a)?.value);
    const second = difficulty(this.of(b)?.value);
    return first.median - second.median || second.won - first.won || first.par - second.par;
  }
}

/** What was not found counts as hardest. */
function difficulty(rating: Rating | undefined): { median: number; won: number; par: number } {
  const most = Number.MAX_SAFE_INTEGER;
  return { median: rating?.median ?? most, won: rating?.won ?? 0, par: rating?.par ?? most };
}

export function shareWon({ won, games }: Rating): string {
  return `${Math.round((100 * won) / games)}%`;
}

/** Each length of a won game, with the percentage of all games that were won within it. */
export function winCurve({ wins, games }: Rating): { shots: number; percent: number }[] {
  let won = 0;
  return wins.map(([shots, count]) => {
    won += count;
    return { shots, percent: (100 * won) / games };
  });
}

/** The fewest shots within which `percent` of the games were won. */
export function shotsToWin(rating: Rating, percent: number): number | undefined {
  return winCurve(rating).find((point) => point.percent >= percent)?.shots;
}
