// A list of levels, as buttons with a picture and stars.

import { byId, make } from "../ui/dom";
import { drawThumbnail } from "../ui/thumbnail";
import { starsLabel, starsText } from "./stars";

export interface Tile {
  level: string;
  title: string;
  /** The stars earned, or undefined while the level is being rated. */
  stars: number | undefined;
  isCurrent: boolean;
}

/** A long list gains this many tiles in each frame, so that the page stays responsive. */
const BATCH = 30;

export class Tiles {
  private readonly shown: { tile: Tile; button: HTMLButtonElement }[] = [];
  private current: HTMLElement | undefined;
  private frame = 0;
  /** Draws each tile's picture when the tile scrolls into view. */
  private readonly observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      this.observer.unobserve(target);
      const level = this.shown.find(({ button }) => button === target)?.tile.level;
      if (level) target.firstElementChild?.replaceChildren(drawThumbnail(level));
    }
  });

  constructor(
    private readonly id: string,
    private readonly choose: (index: number) => void,
  ) {}

  /** Only the tiles that differ are touched. */
  draw(tiles: Tile[]): void {
    for (const { button } of this.shown.splice(tiles.length)) {
      this.observer.unobserve(button);
      button.remove();
    }
    tiles.slice(0, this.shown.length + BATCH).forEach((tile, index) => {
      const old = this.shown[index];
      const button = old?.button ?? byId(this.id).appendChild(this.makeButton(index));
      this.shown[index] = { tile, button };
      this.update(button, tile, old?.tile);
    });
    const current = this.shown.find(({ tile }) => tile.isCurrent)?.button;
    if (current && current !== this.current) reveal(current);
    this.current = current;
    cancelAnimationFrame(this.frame);
    if (this.shown.length < tiles.length) {
      this.frame = requestAnimationFrame(() => this.draw(tiles));
    }
  }

  private makeButton(index: number): HTMLButtonElement {
    const picture = make("span", { className: "picture" });
    const number = make("span", {}, `${index + 1}`);
    return make("button", { onclick: () => this.choose(index) }, picture, number, make("span"));
  }

  private update(button: HTMLElement, { level, title, stars, isCurrent }: Tile, old?: Tile): void {
    if (old?.level !== level) this.observer.observe(button);
    if (old?.isCurrent !== isCurrent) button.ariaCurrent = isCurrent ? "true" : null;
    if (old?.title === title && old.stars === stars) return;
    Object.assign(button, { title, ariaLabel: `${title}, ${starsLabel(stars)}` });
    const className = stars ? "stars" : "stars none";
    button.lastChild?.replaceWith(make("span", { className }, starsText(stars)));
  }
}

/** Unlike `scrollIntoView`, this scrolls only the list, and leaves the field on a phone's screen. */
function reveal({ offsetParent: list, offsetTop, offsetHeight }: HTMLElement): void {
  if (!list) return;
  const top = offsetTop - list.scrollTop;
  if (top < 0 || top + offsetHeight > list.clientHeight)
    list.scrollTop = offsetTop - offsetHeight / 2;
}
