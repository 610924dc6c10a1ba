// The pack's curve, in the order of play. It shows the two figures that decide the order of
// difficulty: the share of games won with its confidence interval, and below that the median shots.
// A level's target for that bot is a thin line.

import type { Rating } from "#wasm";
import { factsOf } from "../level";
import { byId, onClick, setEnabled, setText } from "../ui/dom";
import { tell } from "../ui/notice";
import { FONT, Surface, theme } from "../ui/surface";
import type { Pack } from "./pack";
import type { Ratings } from "./ratings";

/** These sizes are in pixels. */
const AXIS_WIDTH = 42;
const WIDEST_BAR = 32;
const SHORTEST_BAR = 2;
const STRIP_GAP = 8;
const MARK_HEIGHT = 2;

type Pen = CanvasRenderingContext2D;

export class Curve {
  private readonly surface = new Surface(byId("curve", HTMLCanvasElement), (pen) =>
    this.paint(pen),
  );
  /** Null for a level that cannot be rated, and undefined until the level is rated. */
  private points: (Rating | null | undefined)[] = [];
  /** Each level's target win rate, if it has one for the bot on show. */
  private targets: (number | null)[] = [];

  constructor(
    private readonly pack: Pack,
    private readonly ratings: Ratings,
  ) {
    this.surface.canvas.addEventListener("click", (event) => {
      pack.select(Math.floor((this.surface.pointOf(event).x - AXIS_WIDTH) / this.barWidth));
    });
    onClick("pack-sort", () => {
      pack.sort((a, b) => ratings.compare(a, b));
      tell("The levels are in order, from easy to hard.");
    });
  }

  draw(): void {
    const { levels } = this.pack;
    const bot = this.ratings.packBot;
    this.points = levels.map((level) => {
      const rating = this.ratings.of(level, bot);
      return rating && (rating.value ?? null);
    });
    this.targets = levels.map((level) => {
      const { target, target_bot } = factsOf(level).settings;
      return target_bot === bot ? target : null;
    });
    const rated = this.points.filter((point) => point !== undefined).length;
    const isComplete = rated === levels.length;
    setEnabled("pack-sort", isComplete && levels.length > 1);
    const progress = `${rated.toLocaleString("en")} rated so far`;
    setText("pack-sort", isComplete || levels.length === 1 ? "Order by difficulty" : progress);
    const [first, last] = [0, -1].map((at) => describe(this.points.at(at), this.targets.at(at)));
    this.surface.canvas.ariaLabel = `The pack’s curve. First level: ${first}. Last level: ${last}.`;
    this.surface.invalidate();
  }

  private get barWidth(): number {
    return Math.min(WIDEST_BAR, (this.surface.width - AXIS_WIDTH) / this.points.length);
  }

  private get stripHeight(): number {
    return Math.floor((this.surface.height - STRIP_GAP) / 2);
  }

  private paint(pen: Pen): void {
    const medians = this.points.map((point) => point?.median ?? 0);
    const maxShots = 5 * Math.ceil(Math.max(1, ...medians) / 5);
    this.paintAxis(pen, 0, "100%", "won");
    this.paintAxis(pen, this.surface.height - this.stripHeight, `${maxShots}`, "shots");
    for (const index of this.points.keys()) this.paintLevel(pen, index, maxShots, false);
    this.paintLevel(pen, this.pack.selected, maxShots, true);
  }

  private paintAxis(pen: Pen, top: number, maximum: string, name: string): void {
    const bottom = top + this.stripHeight - 1;
    Object.assign(pen, { font: `11px ${FONT}`, textAlign: "right", fillStyle: theme().muted });
    pen.fillText(maximum, AXIS_WIDTH - 5, top + 9);
    pen.fillText(name, AXIS_WIDTH - 5, bottom - 2);
    pen.fillStyle = theme().line;
    for (const y of [top, bottom]) pen.fillRect(AXIS_WIDTH, y, this.surface.width, 1);
  }

  private paintLevel(pen: Pen, index: number, maxShots: number, isSelected: boolean): void {
    const { barWidth, stripHeight } = this;
    const { accent, danger, muted } = theme();
    const point = this.points[index];
    const gap = barWidth >= 4 ? Math.min(2, barWidth / 4) : 0;
    const width = Math.max(isSelected ? 2 : 0, barWidth - gap);
    const left = Math.min(AXIS_WIDTH + index * barWidth, this.surface.width - width);
    // A level that was never won, or cannot be rated, has a red bar of full height.
    const median = point === undefined ? 0 : (point?.median ?? null);
    const bar = Math.max(SHORTEST_BAR, (stripHeight * (median ?? maxShots)) / maxShots);
    pen.fillStyle = median === null ? danger : point ? accent : muted;
    pen.globalAlpha = isSelected ? 1 : 0.4;
    pen.fillRect(left, this.surface.height - bar, width, bar);

    const y = (percent: number) => (stripHeight - MARK_HEIGHT) * (1 - percent / 100);
    const target = this.targets[index];
    if (target) {
      pen.save();
      Object.assign(pen, { fillStyle: theme().ink, globalAlpha: 1 });
      pen.fillRect(left - gap / 2, Math.round(y(target)), width + gap, 1);
      pen.restore();
    }

    if (!point?.wonInterval) return;
    const [low, high] = point.wonInterval;
    pen.globalAlpha = isSelected ? 0.45 : 0.2;
    pen.fillRect(left, y(high), width, y(low) - y(high) + MARK_HEIGHT);
    pen.globalAlpha = isSelected ? 1 : 0.7;
    pen.fillRect(left, y(point.percentWon ?? 0), width, MARK_HEIGHT);
  }
}

function describe(rating: Rating | null | undefined, target: number | null | undefined): string {
  const text = rating ? `${rating.shareWon} won, median ${rating.median ?? "none"}` : "not rated";
  return target ? `${text}, target ${target}%` : text;
}
