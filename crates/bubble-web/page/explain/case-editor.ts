// Applies the drawing tools and the size fields to the selected case.

import type { BoardCell, CaseSummary, Explainer } from "#wasm";
import type { Camera } from "../board/camera";
import { Toolbox } from "../board/toolbox";
import type { BoardEditor } from "../board/view";
import { byId, onClick, randomSeed, setEnabled } from "../ui/dom";
import { NumberField } from "../ui/number-field";

export class CaseEditor implements BoardEditor {
  private readonly toolbox: Toolbox;
  private readonly rows = this.sizeField("rows");
  private readonly cols = this.sizeField("cols");

  /**
   * `edit` calls `change` with the selected case's index, and saves the result if it returns true.
   */
  constructor(
    private readonly explainer: Explainer,
    private readonly edit: (change: (index: number) => boolean, stroke?: symbol) => void,
    onToolChange: () => void,
  ) {
    this.toolbox = new Toolbox("explain", () => {
      byId("explain-pointer").classList.toggle("drawing", this.isDrawing());
      onToolChange();
    });
    onClick("random", () => edit((index) => explainer.randomise(index, randomSeed())));
  }

  show({ rows, cols }: CaseSummary, palette: Uint8Array): void {
    this.rows.show(`${rows}`);
    this.cols.show(`${cols}`);
    this.toolbox.setColours(palette);
  }

  isDrawing(): boolean {
    return this.toolbox.tool !== "look";
  }

  apply(cells: BoardCell[], stroke: symbol): void {
    const { tool } = this.toolbox;
    if (tool === "look") return;
    const use = (index: number, { row, col }: BoardCell) =>
      tool === "shot"
        ? this.explainer.moveShot(index, row, col)
        : this.explainer.paint(index, row, col, typeof tool === "number" ? tool : undefined);
    this.edit((index) => cells.map((cell) => use(index, cell)).includes(true), stroke);
  }

  paint({ row, col }: BoardCell, colour: number | undefined): void {
    this.edit((index) => this.explainer.paint(index, row, col, colour));
  }

  onZoom(camera: Camera): void {
    setEnabled("zoom-in", camera.canZoom);
    setEnabled("zoom-out", camera.isZoomed);
    setEnabled("zoom-fit", camera.isZoomed);
  }

  private sizeField(side: "rows" | "cols"): NumberField {
    return new NumberField(byId(side, HTMLInputElement), (value, gesture) => {
      this.edit((index) => {
        const size = this.explainer.listed(index);
        size[side] = value;
        return this.explainer.resize(index, size.rows, size.cols);
      }, gesture);
      return undefined;
    });
  }
}
