// What the tools above the board do to the selected case.

import type { Cell, Explainer } from "#wasm";
import type { Camera } from "../board/camera";
import { Toolbox } from "../board/toolbox";
import type { Editor } from "../board/view";
import { byId, onClick, randomSeed, setEnabled } from "../ui/dom";
import { tell } from "../ui/notice";

export class Drawing implements Editor {
  readonly toolbox: Toolbox;
  private readonly rows = byId("rows", HTMLInputElement);
  private readonly cols = byId("cols", HTMLInputElement);

  constructor(
    private readonly explainer: Explainer,
    private readonly onEdit: () => void,
    onToolChange: () => void,
  ) {
    this.toolbox = new Toolbox("explain", () => {
      byId("explain-pointer").classList.toggle("drawing", this.isDrawing());
      onToolChange();
    });
    onClick("random", () => this.edit(() => explainer.randomise(randomSeed())));
    for (const field of [this.rows, this.cols]) {
      field.addEventListener("change", () => this.resize());
    }
  }

  showSize(): void {
    const { rows, cols } = this.explainer.listed(this.explainer.selected);
    [this.rows.value, this.cols.value] = [`${rows}`, `${cols}`];
  }

  isDrawing(): boolean {
    return this.toolbox.tool !== "look";
  }

  apply(cells: Cell[], isNew: boolean): void {
    const { tool } = this.toolbox;
    if (tool === "look") return;
    const use = ({ row, col }: Cell) =>
      tool === "shot"
        ? this.explainer.moveShot(row, col)
        : this.explainer.paint(row, col, tool === "erase" ? undefined : tool);
    this.edit(() => cells.map(use).includes(true), isNew);
  }

  paint({ row, col }: Cell, colour: number | undefined): void {
    this.edit(() => this.explainer.paint(row, col, colour));
  }

  onZoom(camera: Camera): void {
    setEnabled("zoom-in", camera.canZoom);
    setEnabled("zoom-out", camera.isZoomed);
    setEnabled("zoom-fit", camera.isZoomed);
  }

  private resize(): void {
    if (this.rows.validity.valid && this.cols.validity.valid) {
      this.edit(() => this.explainer.resize(this.rows.valueAsNumber, this.cols.valueAsNumber));
    } else {
      tell(`A board has ${this.rows.min} to ${this.rows.max} rows, and as many columns.`);
      this.showSize();
    }
  }

  private edit(change: () => boolean, isNew = true): void {
    if (isNew) this.explainer.checkpoint();
    if (change()) this.onEdit();
  }
}
