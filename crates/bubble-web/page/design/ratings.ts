// The pack's ratings, which a worker computes in the background.

import type { Bot, Rating } from "#wasm";
import type { Job, Progress } from "../jobs/messages";
import type { Jobs } from "../jobs/queue";
import { factsOf } from "../level";
import { byId } from "../ui/dom";
import type { KeptFields } from "./kept-fields";
import type { Pack } from "./pack";

export const BOTS: Bot[] = ["expert", "casual"];

export class Ratings {
  constructor(
    private readonly jobs: Jobs,
    pack: Pack,
    fields: KeptFields,
  ) {
    // The list opens on the bot that the pack's targets name. The user can then choose the other.
    let named = pack.bot;
    const follow = () => {
      named = pack.bot;
      if (named) fields.amend({ ...fields.state, "pack-bot": named });
    };
    pack.onReplace(follow);
    pack.slice.onUserChange(() => pack.bot !== named && follow());
  }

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
export function marginOfError({ wonInterval: interval }: Rating): string {
  return interval ? `${Math.floor(interval[0])}–${Math.ceil(interval[1])}` : "";
}

/** The fewest shots within which a whole `percent` of the games were won. */
export function shotsToWin({ limits }: Rating, percent: number): number | undefined {
  return limits[percent] ?? undefined;
}
