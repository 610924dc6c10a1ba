// A level's small picture.

import { Game, swatch } from "#wasm";
import { make } from "./dom";
import { STONE } from "./sprites";
import { circle, contextOf } from "./surface";

const PIXELS = 128;

/** A square canvas. In a long list, ask only for those in sight. */
export function drawThumbnail(level: string): HTMLCanvasElement {
  const game = new Game(level, 0);
  const { width, bubbles } = game.snapshot();
  game.free();
  const canvas = make("canvas", { width: PIXELS, height: PIXELS, ariaHidden: "true" });
  const side = Math.max(width, (bubbles.at(-1)?.y ?? 0) + 1);
  const pen = contextOf(canvas);
  pen.scale(PIXELS / side, PIXELS / side);
  pen.translate((side - width) / 2, 0.5);
  const fills = new Map<number, string>();
  for (const { x, y, colour, look } of bubbles) {
    if (!fills.has(colour)) fills.set(colour, look === "stone" ? STONE : swatch(colour).fill);
    pen.fillStyle = fills.get(colour) ?? "";
    circle(pen, x, y, 0.46);
    pen.fill();
  }
  return canvas;
}
