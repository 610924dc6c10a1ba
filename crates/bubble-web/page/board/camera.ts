// The zoom and scroll position of a board. Board coordinates are in bubble diameters.

import { clamp } from "../ui/dom";
import type { Point } from "../ui/surface";

export interface Size {
  width: number;
  height: number;
}

/** The space reserved for row and column numbers, in pixels. */
export const MARGIN = { left: 30, top: 34, right: 14, bottom: 12 };
const LARGEST_FIT = 120;
const LARGEST_ZOOM = 90;
/** The pixels per diameter at which a deep board opens, if its width fits. */
const DEEP_SCALE = 38;
/** A board is deep if it is this many diameters high, and this many times as high as it is wide. */
const DEEP = { height: 16, ratio: 1.3 };

export class Camera {
  /** Pixels per diameter. */
  scale = 1;
  /** 1 shows the whole board. Undefined is the default, which follows the size of the screen. */
  private zoom: number | undefined;
  /** The scale that shows the whole board. */
  private fit = 1;
  /** The position of the board's top left corner on the screen. */
  private corner: Point = { x: 0, y: 0 };
  private board: Size = { width: 1, height: 1 };

  /** With `scrollsDeepBoards`, a deep board opens with large cells instead of being shown whole. */
  constructor(
    private readonly screen: Size,
    private readonly scrollsDeepBoards: boolean,
  ) {}

  get isZoomed(): boolean {
    return this.scale > this.fit;
  }

  get isDeep(): boolean {
    const { width, height } = this.board;
    return this.scrollsDeepBoards && height >= DEEP.height && height >= DEEP.ratio * width;
  }

  /** The top and the bottom of the part of the board that is in view. */
  get inView(): [top: number, bottom: number] {
    const at = (y: number) => this.toBoard({ x: 0, y }).y;
    return [at(MARGIN.top), at(this.screen.height - MARGIN.bottom)];
  }

  get canZoom(): boolean {
    return this.scale < LARGEST_ZOOM - 0.5;
  }

  /** A board of another size gets the default zoom. */
  setBoard(board: Size): void {
    const isResized = board.width !== this.board.width || board.height !== this.board.height;
    if (isResized) this.zoom = undefined;
    this.board = board;
    this.settle();
  }

  /** Goes back to the default zoom, and to the ceiling. */
  reset(): void {
    this.zoom = undefined;
    this.corner = { x: MARGIN.left, y: MARGIN.top };
    this.settle();
  }

  toScreen({ x, y }: Point): Point {
    return { x: this.corner.x + x * this.scale, y: this.corner.y + (y + 0.5) * this.scale };
  }

  toBoard({ x, y }: Point): Point {
    return { x: (x - this.corner.x) / this.scale, y: (y - this.corner.y) / this.scale - 0.5 };
  }

  /** Zooms around the screen point `fixed`. */
  zoomBy(factor: number, fixed: Point): void {
    const held = this.toBoard(fixed);
    this.zoom = (factor * this.scale) / this.fit;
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

  /**
   * Clamps the zoom. A board that fits is centred, and a larger one cannot be panned past its
   * edges.
   */
  settle(): void {
    const width = Math.max(1, this.screen.width - MARGIN.left - MARGIN.right);
    const height = Math.max(1, this.screen.height - MARGIN.top - MARGIN.bottom);
    const fit = Math.min(width / this.board.width, height / this.board.height, LARGEST_FIT);
    const byDefault = this.isDeep ? Math.min(DEEP_SCALE, width / this.board.width) : fit;
    const wanted = this.zoom === undefined ? byDefault : fit * this.zoom;
    this.fit = fit;
    this.scale = clamp(wanted, fit, LARGEST_ZOOM);
    const place = (corner: number, start: number, spare: number) =>
      spare >= 0 ? start + spare / 2 : clamp(corner, start + spare, start);
    this.corner = {
      x: place(this.corner.x, MARGIN.left, width - this.board.width * this.scale),
      y: place(this.corner.y, MARGIN.top, height - this.board.height * this.scale),
    };
  }
}
