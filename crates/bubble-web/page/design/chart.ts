// The share of games that each bot wins within each number of shots.

import type { Bot, Rating } from "#wasm";
import { byId } from "../ui/dom";
import { FONT, Surface, theme } from "../ui/surface";
import { shotsToWin } from "./ratings";

type Pen = CanvasRenderingContext2D;

export interface Plot {
  /** Each bot's rating of the level. */
  curves: { bot: Bot; rating: Rating }[];
  /** The level's shot limit, or 0 for none. */
  limit: number;
  /** The target win rate, in percent. */
  wanted: number | undefined;
}

/** The space around the plot, in pixels. */
const MARGIN = { left: 36, top: 18, right: 10, bottom: 18 };
const MAX_TICKS = 6;
const MIN_SHOTS = 10;

export class Chart {
  private readonly surface = new Surface(byId("rating-chart", HTMLCanvasElement), (pen) =>
    this.paint(pen),
  );
  private plot: Plot = { curves: [], limit: 0, wanted: undefined };
  /** The maximum of the x axis. It is kept while a rating is pending, so the axis does not jump. */
  private maxShots = MIN_SHOTS;

  draw(plot: Plot): void {
    this.plot = plot;
    const lengths = plot.curves.flatMap(({ rating }) => rating.winCurve.map(([shots]) => shots));
    const longest = lengths.length > 0 ? Math.max(...lengths) : this.maxShots;
    const needed = Math.max(MIN_SHOTS, longest, Math.min(plot.limit, 3 * longest));
    this.maxShots = tickStep(needed) * Math.ceil(needed / tickStep(needed));
    this.surface.canvas.ariaLabel = describe(plot);
    this.surface.invalidate();
  }

  private x(shots: number): number {
    const width = this.surface.width - MARGIN.left - MARGIN.right;
    return MARGIN.left + (width * shots) / this.maxShots;
  }

  private y(percent: number): number {
    const height = this.surface.height - MARGIN.top - MARGIN.bottom;
    return MARGIN.top + height * (1 - percent / 100);
  }

  private paint(pen: Pen): void {
    this.paintAxes(pen);
    for (const { bot, rating } of this.plot.curves) {
      pen.beginPath();
      let y = this.y(0);
      pen.moveTo(this.x(0), y);
      for (const [shots, percent] of rating.winCurve) {
        pen.lineTo(this.x(shots), y);
        y = this.y(percent);
        pen.lineTo(this.x(shots), y);
      }
      pen.lineTo(this.x(this.maxShots), y);
      const isExpert = bot === "expert";
      pen.setLineDash(isExpert ? [] : [5, 2]);
      pen.strokeStyle = isExpert ? theme().accent : theme().caution;
      Object.assign(pen, { lineWidth: 2, lineJoin: "round" }).stroke();
    }
    if (this.plot.limit > 0) this.paintLimit(pen);
  }

  private paintAxes(pen: Pen): void {
    const { wanted } = this.plot;
    const [left, right] = [this.x(0), this.x(this.maxShots)];
    Object.assign(pen, { font: `11px ${FONT}`, textAlign: "right", textBaseline: "middle" });
    for (const percent of [0, 50, 100]) {
      const y = Math.round(this.y(percent));
      pen.fillStyle = theme().line;
      pen.fillRect(left, y, right - left, 1);
      pen.fillStyle = theme().muted;
      pen.fillText(`${percent}%`, left - 5, y);
    }
    for (let x = left; wanted && x < right; x += 4)
      pen.fillRect(x, Math.round(this.y(wanted)), 1, 1);
    pen.textAlign = "center";
    for (let shots = 0; shots <= this.maxShots; shots += tickStep(this.maxShots)) {
      pen.fillText(`${shots}`, this.x(shots), this.y(0) + 11);
    }
  }

  /** Draws the shot limit, and fades the curves beyond it, since those games would be lost. */
  private paintLimit(pen: Pen): void {
    const { limit } = this.plot;
    const x = Math.round(this.x(Math.min(limit, this.maxShots)));
    const [top, bottom] = [this.y(100), this.y(0)];
    Object.assign(pen, { fillStyle: theme().card, globalAlpha: 0.65 });
    pen.fillRect(x + 1, top - 2, this.surface.width, bottom - top + 4);
    Object.assign(pen, { fillStyle: theme().ink, globalAlpha: 1, font: `600 11px ${FONT}` });
    if (limit <= this.maxShots) pen.fillRect(x, top - 4, 1, bottom - top + 4);
    const label = limit <= this.maxShots ? `limit ${limit}` : `limit ${limit} →`;
    pen.fillText(label, Math.min(x, this.surface.width - pen.measureText(label).width / 2), 7);
  }
}

/** The distance between ticks: 1, 2 or 5 times a power of ten. */
function tickStep(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most / MAX_TICKS));
  return power * ([1, 2, 5].find((step) => most <= step * power * MAX_TICKS) ?? 10);
}

function describe({ curves, limit }: Plot): string {
  const sentences = curves.map(({ bot, rating }) => {
    const points = [25, 50, 75, 100].flatMap((percent) => {
      const shots = shotsToWin(rating, percent);
      return shots === undefined ? [] : [`${percent}% within ${shots}`];
    });
    return `The ${bot} bot wins ${points.join(", ") || "under 25%"}.`;
  });
  const ending = limit > 0 ? `The shot limit is ${limit}.` : "There is no shot limit.";
  return ["Games won, by shots.", ...sentences, ending].join(" ");
}
