// The editor for the selected level: its name, its board and the painting tools.

import {
  type BoardCell,
  type Brush,
  brushes,
  cleared,
  painted,
  pictureOf,
  renamed,
  summaryOf,
  withoutFloating,
} from "#wasm";
import { type BoardEditor, BoardView } from "../board/view";
import { factsOf } from "../level";
import { byId, counted, onClick, setEnabled, setText } from "../ui/dom";
import { warn } from "../ui/notice";
import { BrushBox } from "./brush-box";
import type { Pack } from "./pack";
import { sentence } from "./words";

/** The toolbox also offers the colours of this many levels before and after the selected one. */
const NEARBY = 3;

export class LevelEditor implements BoardEditor {
  readonly hidesNeighbours = true;
  private readonly toolbox = new BrushBox();
  private readonly board = new BoardView(
    "design",
    this,
    byId("design-overview", HTMLCanvasElement),
  );
  private readonly name = byId("level-name", HTMLInputElement);
  private drawn = { level: "", index: -1, toml: undefined as string | undefined };

  constructor(private readonly pack: Pack) {
    let typing = Symbol();
    this.name.addEventListener("focus", () => {
      typing = Symbol();
    });
    this.name.addEventListener("input", () =>
      pack.edit(renamed(pack.level, this.name.value), typing),
    );
    onClick("level-back", () => pack.select(pack.selected - 1));
    onClick("level-on", () => pack.select(pack.selected + 1));
    onClick("design-clear", () => pack.edit(cleared(pack.level)));
    onClick("remove-floating", () => {
      pack.edit(withoutFloating(pack.level));
      byId("design-undo").focus();
    });
  }

  draw(): void {
    const { level, levels, selected } = this.pack;
    setText("level-number", `${selected + 1} of ${levels.length.toLocaleString("en")}`);
    setEnabled("level-back", selected > 0);
    setEnabled("level-on", selected < levels.length - 1);
    const { drawn } = this;
    const toml = this.pack.game?.toml;
    if (level === drawn.level && selected === drawn.index && toml === drawn.toml) return;
    if (selected !== drawn.index) this.board.resetView();
    this.drawn = { level, index: selected, toml };

    const { name } = factsOf(level);
    if (this.name.value !== name) this.name.value = name;
    const nearby = levels.slice(Math.max(0, selected - NEARBY), selected + NEARBY + 1);
    this.toolbox.show(brushes(level, nearby, toml));
    this.board.show(pictureOf(level));
    const { cells, bubbles, colours, floating, isPlayable, fault, advice } = summaryOf(level);
    const counts = `${counted(bubbles, "bubble")} in ${counted(colours, "colour")}`;
    const warning = cells > 0 && fault && `${sentence(fault)} ${advice ?? ""}`.trim();
    setText("level-status", warning || (cells > 0 ? counts : "No bubble yet"));
    byId("level-status").classList.toggle("caution", Boolean(warning));
    byId("remove-floating").hidden = floating === 0;
    setEnabled("design-clear", cells > 0);
    setEnabled("try-level", isPlayable);
  }

  isDrawing(): boolean {
    return true;
  }

  apply(cells: BoardCell[], stroke: symbol): void {
    this.paintCells(cells, this.toolbox.brush, stroke);
  }

  paint(cell: BoardCell, colour: number | undefined): void {
    const brush = colour ? this.toolbox.brushFor(colour) : "erase";
    if (brush) this.paintCells([cell], brush);
  }

  private paintCells(painting: BoardCell[], brush: Brush, stroke?: symbol): void {
    const cells = painting.map(({ row, col }): [number, number] => [row, col]);
    const isMirrored = byId("mirror", HTMLInputElement).checked;
    const { level, game } = this.pack;
    try {
      this.pack.edit(painted(level, { cells, brush, isMirrored }, game?.toml), stroke);
    } catch (error) {
      warn(sentence(`Nothing was painted: ${(error as Error).message}`));
    }
  }
}
