// A board that can be pointed at, drawn on, zoomed and panned, by pointer or by keyboard.

import { type BoardCell, type Neighbourhood, type Picture, pointAt } from "#wasm";
import { nameOf } from "../ui/colours";
import { byId, clamp, hasModifier, latinKey, prefersReducedMotion, setText } from "../ui/dom";
import { type Point, Surface } from "../ui/surface";
import { Camera } from "./camera";
import { drawBoard, drawPointer } from "./draw";
import { listen } from "./gestures";
import { Overview } from "./overview";

const CHANGE_MS = 380;
/** Larger boards are not animated, because their cells are too small for motion to be seen. */
const MAX_ANIMATED_CELLS = 1500;
/** The rows down and the columns right by which each key moves the cursor. */
const CURSOR_MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface BoardEditor {
  /** Whether to outline only the cell under the pointer, without its neighbours. */
  hidesNeighbours?: boolean;
  isDrawing(): boolean;
  /** Applies the current tool to `cells`. All calls for one stroke have the same `stroke`. */
  apply(cells: BoardCell[], stroke: symbol): void;
  /** Paints a cell with the colour of a typed character, or erases it if `colour` is undefined. */
  paint(cell: BoardCell, colour: number | undefined): void;
  onZoom?(camera: Camera): void;
}

export class BoardView {
  private readonly board: Surface;
  /** A second canvas for the pointer's outline, so that moving it does not redraw the board. */
  private readonly overlay: Surface;
  private readonly camera: Camera;
  private readonly overview: Overview | undefined;
  private picture: Picture | undefined;
  private pointed: Neighbourhood | undefined;
  private change: { from: Picture; start: number } | undefined;
  /** Whether the user has panned or zoomed to a point since the whole board was last shown. */
  private hasPanned = false;

  /**
   * Uses the canvases `#name-board` and `#name-pointer`, and describes the current cell in
   * `#name-cell`. With a canvas for an `overview`, deep boards scroll.
   */
  constructor(
    private readonly name: string,
    private readonly editor: BoardEditor,
    overview?: HTMLCanvasElement,
  ) {
    this.board = new Surface(byId(`${name}-board`, HTMLCanvasElement), (pen) => this.draw(pen));
    this.overlay = new Surface(byId(`${name}-pointer`, HTMLCanvasElement), (pen) => {
      if (this.pointed) drawPointer(pen, this.camera, this.pointed);
    });
    this.camera = new Camera(this.board, overview !== undefined);
    this.overview = overview && new Overview(overview, this.camera, (y) => this.centreOn(y));
    listen(this.overlay, {
      isDrawing: () => editor.isDrawing(),
      isZoomed: () => this.camera.isZoomed,
      scrollsOnWheel: () => this.camera.isDeep && this.camera.isZoomed,
      point: (at) => this.point(at && this.find(this.camera.toBoard(at))),
      stroke: (from, to, stroke) => {
        this.holdStill();
        editor.apply(this.cellsAlong(from, to), stroke);
      },
      pan: (right, down) => {
        this.hasPanned = true;
        this.camera.panBy(right, down);
        this.redraw();
      },
      zoom: (factor, fixed) => this.zoomBy(factor, fixed),
    });
    const { canvas } = this.overlay;
    canvas.addEventListener("keydown", (event) => {
      if (!hasModifier(event) && this.press(latinKey(event))) event.preventDefault();
    });
    canvas.addEventListener("focus", () => {
      if (canvas.matches(":focus-visible")) this.moveCursor(0, 0);
    });
    canvas.addEventListener("blur", () => this.point(undefined));
  }

  show(picture: Picture | undefined, isNextStep = false): void {
    const isSmall = picture && picture.width * picture.rows.length <= MAX_ANIMATED_CELLS;
    const from = isNextStep && isSmall && !prefersReducedMotion() ? this.picture : undefined;
    this.change = from && { from, start: performance.now() };
    this.picture = picture;
    this.camera.setBoard({
      width: picture?.width ?? 1,
      height: (picture?.rows.at(-1)?.y ?? 0) + 1,
    });
    this.point(this.pointed && this.find(this.pointed.cell));
    this.redraw();
  }

  /** Zooms around `fixed`. Without it, centres on the current cell or on the shot. */
  zoomBy(factor: number, fixed?: Point): void {
    this.hasPanned = fixed !== undefined || (this.hasPanned && this.camera.isZoomed);
    const focus = this.pointed?.cell ?? (this.hasPanned ? undefined : this.picture?.shot);
    const middle = { x: this.board.width / 2, y: this.board.height / 2 };
    this.camera.zoomBy(factor, fixed ?? middle);
    if (focus && !fixed) {
      const { x, y } = this.camera.toScreen(focus);
      this.camera.panBy(middle.x - x, middle.y - y);
    }
    this.redraw();
  }

  /** Goes back to the default zoom. */
  resetView(): void {
    this.hasPanned = false;
    this.camera.reset();
    this.redraw();
  }

  /** Fixes the board on the screen until the stroke ends, whatever text wraps around it meanwhile. */
  private holdStill(): void {
    const { canvas } = this.overlay;
    if (canvas.style.position) return;
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const place = (style: string) => {
      for (const surface of [this.board, this.overlay]) surface.canvas.style.cssText = style;
    };
    place(`position: fixed; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`);
    canvas.addEventListener("lostpointercapture", () => place(""), { once: true });
  }

  private centreOn(y: number): void {
    const [top, bottom] = this.camera.inView;
    this.camera.panBy(0, ((top + bottom) / 2 - y) * this.camera.scale);
    this.point(undefined);
    this.redraw();
  }

  private redraw(): void {
    this.overview?.show(this.picture);
    this.board.invalidate();
    this.overlay.invalidate();
  }

  private draw(pen: CanvasRenderingContext2D): void {
    this.camera.settle();
    this.overlay.canvas.classList.toggle("zoomed", this.camera.isZoomed);
    this.editor.onZoom?.(this.camera);
    if (!this.picture) return;
    const progress = this.change ? (performance.now() - this.change.start) / CHANGE_MS : 1;
    const change = this.change && progress < 1 ? { from: this.change.from, progress } : undefined;
    drawBoard(pen, this.board, this.camera, this.picture, change);
    if (change) this.board.invalidate();
  }

  private find({ x, y }: Point): Neighbourhood | undefined {
    const found = this.picture && pointAt(this.picture.shape, x, y);
    return found && this.editor.hidesNeighbours ? { ...found, neighbours: [] } : found;
  }

  /** The cells on the line between two screen points, so that a quick stroke skips none. */
  private cellsAlong(from: Point, to: Point): BoardCell[] {
    const [a, b] = [this.camera.toBoard(from), this.camera.toBoard(to)];
    const steps = Math.max(1, Math.ceil(2 * Math.hypot(b.x - a.x, b.y - a.y)));
    const cells = new Map<string, BoardCell>();
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      const cell = this.find({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share })?.cell;
      if (cell) cells.set(`${cell.row},${cell.col}`, cell);
    }
    return [...cells.values()];
  }

  private point(pointed: Neighbourhood | undefined): void {
    this.pointed = pointed;
    this.overlay.invalidate();
    setText(`${this.name}-cell`, pointed ? this.describe(pointed) : "");
  }

  private describe({ cell, neighbours }: Neighbourhood): string {
    const row = this.picture?.rows[cell.row];
    const [look, wave] = [row?.looks[cell.col], row?.waves[cell.col]];
    const facts = [nameOf(row?.colours[cell.col] ?? 0, look)];
    if (typeof look === "string" && look !== "plain" && look !== facts[0]) facts.push(look);
    if (wave !== undefined) facts.push(`wave ${wave}`);
    const places = neighbours.map(({ row, col }) => `(${row + 1},${col + 1})`).join(" ");
    const itself = `Row ${cell.row + 1}, column ${cell.col + 1}: ${facts.join(", ")}.`;
    return places ? `${itself} Neighbours: ${places}` : itself;
  }

  private moveCursor(down: number, right: number): void {
    const { rows = [], shot } = this.picture ?? {};
    const firstInView = rows.findIndex(({ y }) => y >= this.camera.inView[0]);
    const { row, col } = this.pointed?.cell ?? shot ?? { row: firstInView, col: 0 };
    const first = rows[clamp(row + down, 0, rows.length - 1)];
    if (!first) return;
    const x = first.x + clamp(col + right, 0, first.colours.length - 1);
    this.camera.reveal({ x, y: first.y });
    this.point(this.find({ x, y: first.y }));
    this.redraw();
  }

  /** Handles a key. Returns whether the board uses that key. */
  private press(key: string): boolean {
    const [move, cell] = [CURSOR_MOVES[key], this.pointed?.cell];
    if (move) this.moveCursor(...move);
    else if (key === "+" || key === "=") this.zoomBy(1.5);
    else if (key === "-") this.zoomBy(1 / 1.5);
    else if (!cell) return false;
    else if (key === " " || key === "Enter") this.editor.apply([cell], Symbol());
    else if (["Delete", "Backspace", "E"].includes(key)) this.editor.paint(cell, undefined);
    else if (/^[a-z0-9#@?]$/.test(key)) this.editor.paint(cell, key.charCodeAt(0));
    else return false;
    return true;
  }
}
