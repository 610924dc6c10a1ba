// The list of cases. Only the visible rows are in the DOM, so a long list is no slower.

import type { Explainer } from "#wasm";
import { byId, clamp, LIST_MOVES, make } from "../ui/dom";

/** The height of a row in pixels. It must match explain.css. */
const ROW_HEIGHT = 34;

export class CaseList {
  private readonly box = byId("cases");
  private count = 0;
  private selected = 0;
  private wrong = new Set<number>();

  constructor(
    private readonly explainer: Explainer,
    select: (index: number) => void,
  ) {
    this.box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.box);
    this.box.addEventListener("click", ({ target }) => {
      const row = target instanceof Element && target.closest<HTMLElement>("[role=option]");
      if (row) select(Number(row.dataset.index));
    });
    this.box.addEventListener("keydown", (event) => {
      const move = LIST_MOVES[event.key];
      if (!move) return;
      event.preventDefault();
      select(clamp(this.selected + move, 0, this.count - 1));
    });
  }

  /** Updates the list, and scrolls to the selected case. */
  show(count: number, selected: number, wrong: number[]): void {
    Object.assign(this, { count, selected, wrong: new Set(wrong) });
    byId("case-rows").style.height = `${count * ROW_HEIGHT}px`;
    const top = this.selected * ROW_HEIGHT;
    this.box.scrollTop = clamp(this.box.scrollTop, top + ROW_HEIGHT - this.box.clientHeight, top);
    this.draw();
  }

  private draw(): void {
    const first = Math.floor(this.box.scrollTop / ROW_HEIGHT);
    const end = Math.min(this.count, first + Math.ceil(this.box.clientHeight / ROW_HEIGHT) + 1);
    const rows = [];
    for (let index = first; index < end; index++) rows.push(this.row(index));
    byId("case-rows").replaceChildren(...rows);
    this.box.setAttribute("aria-activedescendant", `case-${this.selected}`);
  }

  private row(index: number): HTMLElement {
    const { rows, cols, answer } = this.explainer.listed(index);
    const row = make(
      "div",
      {
        id: `case-${index}`,
        role: "option",
        ariaSelected: `${index === this.selected}`,
        ariaPosInSet: `${index + 1}`,
        ariaSetSize: `${this.count}`,
      },
      make("span", {}, `Case ${index + 1} `),
      make("span", { className: "muted" }, `${rows}×${cols} `),
      make("span", { className: "differs" }, this.wrong.has(index) ? "✗ yours differs " : ""),
      make("b", {}, make("span", { className: "unseen" }, "answer "), `${answer}`),
    );
    row.dataset.index = `${index}`;
    row.style.top = `${index * ROW_HEIGHT}px`;
    return row;
  }
}
