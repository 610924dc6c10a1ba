// A strip beside a deep board that shows all of it. It works as the board's scroll bar.

import type { Picture } from "#wasm";
import { Surface, theme } from "../ui/surface";
import { drawDots } from "../ui/thumbnail";
import type { Camera } from "./camera";

/** The pixels kept clear around the picture, for the frame. */
const PADDING = 2;
/** The picture is stretched vertically to fill the strip, but by no more than this factor. */
const MAX_STRETCH = 2.5;

export class Overview {
  private readonly surface: Surface;
  private picture: Picture | undefined;

  /** `centreOn` scrolls the board to a height, in diameters. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly camera: Camera,
    centreOn: (y: number) => void,
  ) {
    this.surface = new Surface(canvas, (pen) => this.draw(pen));
    const follow = (event: PointerEvent) => {
      centreOn((this.surface.pointOf(event).y - PADDING) / this.scale.y - 0.5);
    };
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      follow(event);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) follow(event);
    });
  }

  show(picture: Picture | undefined): void {
    this.picture = picture;
    this.surface.canvas.hidden = !this.camera.isDeep;
    this.surface.invalidate();
  }

  /** The height of the whole board, in diameters. */
  private get depth(): number {
    return (this.picture?.rows.at(-1)?.y ?? 0) + 1;
  }

  /** Pixels per diameter. */
  private get scale(): { x: number; y: number } {
    const x = (this.surface.width - 2 * PADDING) / (this.picture?.width ?? 1);
    return { x, y: Math.min(MAX_STRETCH * x, (this.surface.height - 2 * PADDING) / this.depth) };
  }

  private draw(pen: CanvasRenderingContext2D): void {
    if (!this.picture) return;
    const { scale } = this;
    const { width, height } = this.surface;
    pen.fillStyle = theme().line;
    pen.fillRect(0, 0, width, this.depth * scale.y + 2 * PADDING);
    pen.save();
    pen.transform(scale.x, 0, 0, scale.y, PADDING, PADDING + 0.5 * scale.y);
    drawDots(pen, this.picture);
    pen.restore();

    const [top = 0, bottom = 0] = this.camera.inView.map((y) => PADDING + (y + 0.5) * scale.y);
    Object.assign(pen, { fillStyle: theme().card, globalAlpha: 0.55 });
    pen.fillRect(0, 0, width, top);
    pen.fillRect(0, bottom, width, height);
    Object.assign(pen, { strokeStyle: theme().accent, lineWidth: 2, globalAlpha: 1 });
    pen.strokeRect(1, top - 1, width - 2, bottom - top + 2);
  }
}
