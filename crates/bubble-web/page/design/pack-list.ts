// The list of levels. Only the visible rows are in the DOM, so a long list is no slower.

import { summaryOf } from "#wasm";
import { factsOf } from "../level";
import { byId, clamp, LIST_MOVES, make, onClick, setEnabled, setText } from "../ui/dom";
import { drawThumbnail } from "../ui/thumbnail";
import type { Pack } from "./pack";
import { marginOfError, type Ratings } from "./ratings";

/** The height of a row. It must match design-pack.css. */
const ROW_REMS = 3.5;
const DRAGGED = "application/x-bubble-level";

interface ListRow {
  level: string;
  fault: string | undefined;
  element: HTMLElement;
  details: HTMLElement;
}

export class PackList {
  private readonly box = byId("pack-list");
  private readonly rows = new Map<number, ListRow>();
  /** The selection that was last scrolled into view. The list scrolls only when that changes. */
  private revealed = { index: -1, level: "" };
  private rowHeight = 0;

  constructor(
    private readonly pack: Pack,
    private readonly ratings: Ratings,
    redraw: () => void,
  ) {
    this.box.addEventListener("scroll", redraw);
    new ResizeObserver(() => {
      this.rowHeight = ROW_REMS * parseFloat(getComputedStyle(document.documentElement).fontSize);
      this.revealed.index = -1;
      redraw();
    }).observe(this.box);
    this.box.addEventListener("keydown", (event) => {
      const move = LIST_MOVES[event.key];
      if (move && event.altKey) this.moveTo(pack.selected + move);
      else if (move) pack.select(pack.selected + move);
      else if (event.key === "Delete") this.remove();
      else return;
      event.preventDefault();
    });
    onClick("level-add", () => this.announce("Added", () => pack.addBlank()));
    onClick("level-copy", () => this.announce("Copied as", () => pack.copy()));
    onClick("level-up", () => this.moveTo(pack.selected - 1));
    onClick("level-down", () => this.moveTo(pack.selected + 1));
    onClick("level-delete", () => this.remove());
  }

  /** The levels whose rows are visible. */
  get visibleLevels(): string[] {
    return [...this.rows.values()].map(({ level }) => level);
  }

  draw(): void {
    const { levels, selected } = this.pack;
    setEnabled("level-up", selected > 0);
    setEnabled("level-down", selected < levels.length - 1);
    byId("pack-rows").style.height = `${levels.length * ROW_REMS}rem`;
    this.reveal();

    const first = Math.floor(this.box.scrollTop / (this.rowHeight || 1));
    const count = Math.ceil(this.box.clientHeight / (this.rowHeight || Infinity)) + 1;
    // Keep the selected row in the DOM, because screen readers and dragging refer to it.
    const indices = new Set([...Array.from({ length: count }, (_, row) => first + row), selected]);
    for (const [index, { level, element }] of this.rows) {
      if (indices.has(index) && levels[index] === level) continue;
      element.remove();
      this.rows.delete(index);
    }
    for (const index of indices) {
      const level = levels[index];
      if (level) this.drawRow(this.rows.get(index) ?? this.addRow(index, level), index);
    }
    this.box.setAttribute("aria-activedescendant", `pack-level-${selected}`);
  }

  private reveal(): void {
    const { selected: index, level } = this.pack;
    if (index === this.revealed.index && level === this.revealed.level) return;
    this.revealed = { index, level };
    const top = index * this.rowHeight;
    this.box.scrollTop = clamp(
      this.box.scrollTop,
      top + this.rowHeight - this.box.clientHeight,
      top,
    );
  }

  private addRow(index: number, level: string): ListRow {
    const details = make("span", { className: "details" });
    const name = make("bdi", {}, factsOf(level).name.trim() || `Level ${index + 1}`);
    const element = make(
      "div",
      { id: `pack-level-${index}`, role: "option", ariaPosInSet: `${index + 1}`, draggable: true },
      make("span", { className: "number" }, `${index + 1} `),
      drawThumbnail(level),
      make("span", { className: "words" }, name, " ", details),
    );
    element.style.top = `${index * ROW_REMS}rem`;
    element.onclick = () => this.pack.select(index);
    this.allowDragging(element, index);

    const next = Math.min(...[...this.rows.keys()].filter((other) => other > index));
    byId("pack-rows").insertBefore(element, this.rows.get(next)?.element ?? null);
    const row = { level, fault: summaryOf(level).fault, element, details };
    this.rows.set(index, row);
    return row;
  }

  private drawRow({ level, fault, element, details }: ListRow, index: number): void {
    element.ariaSelected = `${index === this.pack.selected}`;
    element.ariaSetSize = `${this.pack.levels.length}`;
    const text = fault ?? this.describeRating(level);
    if (details.textContent !== text) details.textContent = text;
    details.classList.toggle("caution", fault !== undefined);
  }

  private describeRating(level: string): string {
    const rating = this.ratings.of(level);
    if (!rating?.value) return rating ? "no rating" : "rating…";
    const { median, percentWon } = rating.value;
    if (median === null) return percentWon === null ? "no game finished" : "never won";
    return `${rating.value.shareWon} won (${marginOfError(rating.value)}) · median ${median}`;
  }

  private allowDragging(row: HTMLElement, index: number): void {
    row.ondragstart = ({ dataTransfer }) => {
      dataTransfer?.setData(DRAGGED, "level");
      this.pack.select(index);
    };
    row.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes(DRAGGED)) return;
      event.preventDefault();
      row.dataset.drop = index > this.pack.selected ? "below" : "above";
    };
    row.ondragleave = () => delete row.dataset.drop;
    row.ondrop = (event) => {
      if (!event.dataTransfer?.types.includes(DRAGGED)) return;
      event.preventDefault();
      delete row.dataset.drop;
      this.moveTo(index);
    };
  }

  private moveTo(place: number): void {
    this.announce("Moved to", () => this.pack.moveTo(place));
  }

  private remove(): void {
    this.announce("Deleted. Now on", () => this.pack.remove());
  }

  private announce(verb: string, change: () => void): void {
    change();
    setText("pack-said", `${verb} level ${this.pack.selected + 1} of ${this.pack.levels.length}.`);
  }
}
