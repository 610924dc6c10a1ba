// Which part of a board is on the screen. The board's own unit is a bubble's diameter.

import { clamp } from "../ui/dom";
import type { Point } from "../ui/surface";

export interface Size {
  width: number;
  height: number;
}

/** Pixels kept clear for the numbers of rows and columns. */
export const MARGIN = { left: 30, top: 34, right: 14, bottom: 12 };
const LARGEST_FIT = 120;
const LARGEST_ZOOM = 90;

export class Camera {
  /** Pixels to a diameter. */
  scale = 1;
  /** 1 shows the whole board. */
  private zoom = 1;
  /** Where the board's top left corner is. */
  private corner: Point = { x: 0, y: 0 };
  private board: Size = { width: 1, height: 1 };

  constructor(private readonly screen: Size) {}

  get isZoomed(): boolean {
    return this.zoom > 1;
  }

  get canZoom(): boolean {
    return this.scale < LARGEST_ZOOM - 0.5;
  }

  /** A board of another size is shown whole. */
  setBoard(board: Size): void {
    if (board.width !== this.board.width || board.height !== this.board.height) this.zoom = 1;
    this.board = board;
    this.settle();
  }

  toScreen({ x, y }: Point): Point {
    return { x: this.corner.x + x * this.scale, y: this.corner.y + (y + 0.5) * this.scale };
  }

  toBoard({ x, y }: Point): Point {
    return { x: (x - this.corner.x) / this.scale, y: (y - this.corner.y) / this.scale - 0.5 };
  }

  /** What is at `fixed` stays there. */
  zoomBy(factor: number, fixed: Point): void {
    const held = this.toBoard(fixed);
    this.zoom *= factor;
    this.settle();
    const moved = this.toScreen(held);
    this.panBy(fixed.x - moved.x, fixed.y - moved.y);
  }

  panBy(right: number, down: number): void {
    this.corner = { x: this.corner.x + right, y: this.corner.y + down };
    this.settle();
  }

  /** Pans just enough to show a point of the board. */
  reveal(point: Point): void {
    const [{ x, y }, { width, height }, room] = [this.toScreen(point), this.screen, this.scale];
    this.panBy(
      clamp(x, MARGIN.left + room, width - room) - x,
      clamp(y, MARGIN.top + room, height - room) - y,
    );
  }

  /** Brings the zoom within its limits, and centres the board or keeps its edges off the screen. */
  settle(): void {
    const width = Math.max(1, this.screen.width - MARGIN.left - MARGIN.right);
    const height = Math.max(1, this.screen.height - MARGIN.top - MARGIN.bottom);
    const fit = Math.min(width / this.board.width, height / this.board.height, LARGEST_FIT);
    this.zoom = clamp(this.zoom, 1, LARGEST_ZOOM / fit);
    this.scale = fit * this.zoom;
    const place = (corner: number, start: number, spare: number) =>
      spare >= 0 ? start + spare / 2 : clamp(corner, start + spare, start);
    this.corner = {
      x: place(this.corner.x, MARGIN.left, width - this.board.width * this.scale),
      y: place(this.corner.y, MARGIN.top, height - this.board.height * this.scale),
    };
  }
}
