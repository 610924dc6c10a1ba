// Small pictures of a level, with a dot for each bubble.

import { type Picture, pictureOf } from "#wasm";
import { make } from "./dom";
import { flatColour, keyOf } from "./sprites";
import { circle, contextOf } from "./surface";

const PIXELS = 128;
/** A thumbnail shows at most this many widths of a deep level, from its lowest bubble up. */
const MAX_DEPTH = 2;

/** A square canvas. In a long list, ask only for the thumbnails that are in sight. */
export function drawThumbnail(level: string): HTMLCanvasElement {
  const picture = pictureOf(level);
  const { width, rows } = picture;
  const height = (rows.filter(({ colours }) => colours.some(Boolean)).at(-1)?.y ?? 0) + 1;
  const side = Math.max(width, Math.min(height, MAX_DEPTH * width));
  const canvas = make("canvas", { width: PIXELS, height: PIXELS, ariaHidden: "true" });
  const pen = contextOf(canvas);
  pen.scale(PIXELS / side, PIXELS / side);
  pen.translate((side - width) / 2, 0.5 - Math.max(0, height - side));
  drawDots(pen, picture);
  return canvas;
}

/** Draws in the picture's own units, which are diameters. */
export function drawDots(pen: CanvasRenderingContext2D, { rows }: Picture): void {
  const fills = new Map<string, string>();
  for (const { x, y, colours, looks } of rows) {
    for (const [col, look] of looks.entries()) {
      const colour = colours[col];
      if (!colour) continue;
      const key = keyOf(colour, look);
      if (!fills.has(key)) fills.set(key, flatColour(colour, look));
      pen.fillStyle = fills.get(key) ?? "";
      circle(pen, x + col, y, 0.46);
      pen.fill();
    }
  }
}
