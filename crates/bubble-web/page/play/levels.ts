// The levels on offer, ours and then a file's, and the buttons that choose one.

import { contentsOf, Level, levelsOf, swatch } from "#wasm";
import { byId, counted, make, setText, utf8 } from "../ui/dom";
import { tell, warn } from "../ui/notice";
import { describeProblem } from "../ui/problem";
import { circle, contextOf } from "../ui/surface";
import names from "./level-names.txt";
import ours from "./levels.txt";
import type { Store } from "./store";

const MAX_FILE = { megabytes: 1, levels: 1000 };
const THUMBNAIL = { width: 128, height: 128 };

export function starsText(stars: number): string {
  return "★".repeat(stars).padEnd(3, "☆");
}

export class Levels {
  private readonly ours = levelsOf(utf8(ours));
  private readonly names = names.split("\n");
  private readonly thumbnails = this.ours.map(thumbnail);

  constructor(
    private readonly store: Store,
    private readonly choose: (place: number) => void,
  ) {}

  get all(): string[] {
    return [...this.ours, ...(this.store.save.file?.levels ?? [])];
  }

  /** A level of the player's own design has a place past the end. */
  placeOf(level: string, likely: number): number {
    const place = this.all[likely] === level ? likely : this.all.indexOf(level);
    return place < 0 ? this.all.length : place;
  }

  title(place: number): string {
    if (place >= this.all.length) return "Your level";
    if (place < this.ours.length) return `${place + 1}. ${this.names[place]}`;
    return `Level ${place - this.ours.length + 1} of ${this.store.save.file?.name}`;
  }

  /** Takes in a file, and gives the place of its first level. It reports any problem. */
  open(name: string, text: Uint8Array): number | undefined {
    if (text.length > MAX_FILE.megabytes * 1e6) {
      warn(`${name} is over the limit of ${MAX_FILE.megabytes} MB for a level file.`);
      return undefined;
    }
    const [found, [problem]] = [levelsOf(text), contentsOf(text).problems];
    const levels = found.slice(0, MAX_FILE.levels);
    const opened = `${counted(levels.length, "level")} of ${name}`;
    const details = problem ? describeProblem(problem) : "";
    if (levels.length === 0) {
      warn(`No Frozen Bubble level could be read from ${name}.`, details);
      return undefined;
    }
    if (found.length > levels.length)
      warn(`Opened the first ${opened}, which is the page’s limit.`);
    else if (problem && problem.severity !== "note") warn(`Opened ${opened}.`, details);
    else tell(`Opened ${opened}.`);
    this.store.update({ file: { name, levels } });
    return this.ours.length;
  }

  show(current: number): void {
    const buttons = this.all.map((level, place) => {
      const stars = this.store.best(level)?.stars ?? 0;
      const number = place < this.ours.length ? place + 1 : place + 1 - this.ours.length;
      return make(
        "button",
        {
          title: this.title(place),
          ariaLabel: `${this.title(place)}, ${counted(stars, "star")}`,
          ariaCurrent: place === current ? "true" : null,
          onclick: () => this.choose(place),
        },
        this.thumbnails[place] ?? "",
        make("span", {}, `${number}`),
        make("span", { className: stars ? "stars" : "stars none" }, starsText(stars)),
      );
    });
    byId("our-levels").replaceChildren(...buttons.slice(0, this.ours.length));
    byId("file-levels").replaceChildren(...buttons.slice(this.ours.length));
    setText("file-name", this.store.save.file?.name ?? "");
  }
}

function thumbnail(text: string): HTMLCanvasElement {
  const level = new Level(text);
  const { rows, cols } = level.picture();
  level.free();
  const canvas = make("canvas", THUMBNAIL);
  const pen = contextOf(canvas);
  pen.scale(THUMBNAIL.width / cols, THUMBNAIL.width / cols);
  for (const { x, y, colours } of rows) {
    colours.forEach((colour, col) => {
      circle(pen, x + col, y + 0.5, 0.46);
      pen.fillStyle = colour ? swatch(colour).fill : "transparent";
      pen.fill();
    });
  }
  return canvas;
}
