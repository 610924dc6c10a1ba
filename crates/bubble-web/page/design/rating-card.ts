// The selected level's rating. The table has the same figures as `rate`. The chart and the
// suggested shot limits come from the same games, played with no shot limit.

import { type Bot, type Rating, summaryOf } from "#wasm";
import type { Job } from "../jobs/messages";
import { factsOf } from "../level";
import { byId, counted, onClick, setEnabled, setText } from "../ui/dom";
import { Chart } from "./chart";
import { configured } from "./level";
import type { Pack } from "./pack";
import { BOTS, marginOfError, type Ratings, shotsToWin } from "./ratings";
import { sentence } from "./words";

export class RatingCard {
  private readonly chart = new Chart();
  private readonly winRate = byId("win-rate", HTMLInputElement);
  private drawn = { level: "", isPlayable: false };

  constructor(
    private readonly pack: Pack,
    private readonly ratings: Ratings,
  ) {
    for (const bot of BOTS) {
      onClick(`${bot}-limit`, () => {
        const target = { target: this.wanted, target_bot: bot };
        pack.edit(configured(pack.level, { ...target, shot_limit: this.limitFor(bot) }));
      });
    }
  }

  /** The rating jobs that the card needs. */
  get jobs(): Job[] {
    return BOTS.map((bot) => this.ratings.job(this.drawn.level, bot));
  }

  draw(): void {
    const { level } = this.pack;
    if (level !== this.drawn.level) {
      this.drawn = { level, isPlayable: summaryOf(level).isPlayable };
      const { target } = factsOf(level).settings;
      if (target) this.winRate.value = `${Math.round(target)}`;
    }
    const isBusy = this.drawn.isPlayable && BOTS.some((bot) => !this.ratings.of(level, bot));
    byId("rating").ariaBusy = `${isBusy}`;
    const expert = this.rating(level, "expert");
    setText("rating-par", expert ? (expert.par ?? "–") : isBusy ? "…" : "–");
    setEnabled("watch-par", Boolean(expert?.shots.length));
    setEnabled("why", this.drawn.isPlayable);
    setText("rating-text", isBusy ? "Rating this level…" : this.summary());
    setText("rating-said", isBusy ? "" : this.spoken());
    for (const bot of BOTS) this.drawBot(bot, isBusy ? "…" : "–");

    const curves = BOTS.flatMap((bot) => {
      const rating = this.rating(level, bot);
      return rating ? [{ bot, rating }] : [];
    });
    this.chart.draw({
      curves,
      limit: factsOf(level).settings.shot_limit ?? 0,
      wanted: this.wanted,
    });
  }

  private drawBot(bot: Bot, unknown: string): void {
    const rating = this.rating(this.drawn.level, bot);
    setText(`${bot}-median`, rating ? (rating.median ?? "–") : unknown);
    setText(`${bot}-won`, rating ? rating.shareWon : unknown);
    setText(`${bot}-margin`, rating ? marginOfError(rating) : "");
    const limit = this.limitFor(bot);
    const isOutOfReach = this.wanted && rating;
    const text = limit
      ? `Allow ${counted(limit, "shot")}`
      : isOutOfReach
        ? "Out of reach"
        : unknown;
    setText(`${bot}-limit`, text);
    setEnabled(`${bot}-limit`, Boolean(limit));
    byId(`${bot}-limit`).ariaLabel = `${text}, for the ${bot} bot to win ${this.winRate.value}%`;
  }

  private summary(): string {
    if (!this.drawn.isPlayable) {
      const { fault, advice } = summaryOf(this.drawn.level);
      return `No rating: the level has ${fault}. ${advice}`;
    }
    const { value, error } = this.ratings.of(this.drawn.level, "expert") ?? {};
    if (!value) return sentence(`No rating: ${error}`);
    if (value.whyNoPar) return `No par: ${value.whyNoPar}.`;
    return `Each bot plays ${value.games} games. Under the share won is its 95% confidence interval.`;
  }

  private spoken(): string {
    const expert = this.rating(this.drawn.level, "expert");
    if (!expert) return this.summary();
    return `Par ${expert.par ?? "none"}. The expert wins ${expert.shareWon}, median ${expert.median ?? "none"}.`;
  }

  private get wanted(): number | undefined {
    return this.winRate.validity.valid ? this.winRate.valueAsNumber : undefined;
  }

  private limitFor(bot: Bot): number | undefined {
    const rating = this.rating(this.drawn.level, bot);
    return rating && this.wanted ? shotsToWin(rating, this.wanted) : undefined;
  }

  private rating(level: string, bot: Bot): Rating | undefined {
    return this.drawn.isPlayable ? this.ratings.of(level, bot)?.value : undefined;
  }
}
