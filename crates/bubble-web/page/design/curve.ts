// The pack's curve: a bar for each level's median, in the order of play.

import { byId, onClick, setEnabled, setText } from "../ui/dom";
import { tell } from "../ui/notice";
import { FONT, Surface, theme } from "../ui/surface";
import type { Pack } from "./pack";
import type { Ratings } from "./ratings";

/** In pixels. */
const AXIS_WIDTH = 24;
const WIDEST_BAR = 32;
const STUB = 2;

export class Curve {
  private readonly surface = new Surface(byId("curve", HTMLCanvasElement), (pen) =>
    this.paint(pen),
  );
  /** Null where the bot never won, and undefined until the level is rated. */
  private medians: (number | null | undefined)[] = [];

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
    this.medians = levels.map((level) => {
      const rating = this.ratings.of(level, bot);
      return rating && (rating.value?.median ?? null);
    });
    const rated = this.medians.filter((median) => median !== undefined).length;
    const isComplete = rated === levels.length;
    setEnabled("pack-sort", isComplete && levels.length > 1);
    const progress = `${rated.toLocaleString("en")} rated so far`;
    setText("pack-sort", isComplete || levels.length === 1 ? "Order by difficulty" : progress);
    const [first, last] = [this.medians[0] ?? "unknown", this.medians.at(-1) ?? "unknown"];
    this.surface.canvas.ariaLabel = `The pack’s curve. Its first median is ${first}, and its last ${last}.`;
    this.surface.invalidate();
  }

  private get barWidth(): number {
    return Math.min(WIDEST_BAR, (this.surface.width - AXIS_WIDTH) / this.medians.length);
  }

  private paint(pen: CanvasRenderingContext2D): void {
    const { medians, barWidth } = this;
    const { width, height } = this.surface;
    const { accent, danger, line, muted } = theme();
    const most = 5 * Math.ceil(Math.max(1, ...medians.map((median) => median ?? 0)) / 5);
    Object.assign(pen, { font: `11px ${FONT}`, textAlign: "right", fillStyle: muted });
    pen.fillText(`${most}`, AXIS_WIDTH - 5, 9);
    pen.fillText("0", AXIS_WIDTH - 5, height - 1);
    pen.fillStyle = line;
    for (const y of [0, height - 1]) pen.fillRect(AXIS_WIDTH, y, width, 1);

    const gap = barWidth >= 4 ? Math.min(2, barWidth / 4) : 0;
    const bar = (index: number, leastWidth: number) => {
      const median = medians[index];
      const top = median === null ? height : Math.max(STUB, (height * (median ?? 0)) / most);
      const left = Math.min(AXIS_WIDTH + index * barWidth, width - leastWidth);
      pen.fillStyle = median === null ? danger : median === undefined ? muted : accent;
      pen.fillRect(left, height - top, Math.max(leastWidth, barWidth - gap), top);
    };
    pen.globalAlpha = 0.4;
    for (const index of medians.keys()) bar(index, 0);
    pen.globalAlpha = 1;
    bar(this.pack.selected, 2);
  }
}
