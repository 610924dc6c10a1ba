// Translates mouse, pen and touch events on a board into pointing, strokes, pans and zooms.

import type { Point, Surface } from "../ui/surface";

/** How far a finger may move, in pixels, and still count as a tap. */
const TOUCH_SLOP = 10;
/** The second finger of a pinch lands within this time of the first. */
const PINCH_MS = 100;

export interface Gestures {
  /** Whether dragging with one pointer draws. If not, it pans. */
  isDrawing(): boolean;
  isZoomed(): boolean;
  /** Whether a plain wheel scrolls the board. If not, it zooms. */
  scrollsOnWheel(): boolean;
  point(at: Point | undefined): void;
  /** Reports one segment of a stroke. All segments of a stroke have the same `id`. */
  stroke(from: Point, to: Point, id: symbol): void;
  pan(right: number, down: number): void;
  zoom(factor: number, fixed: Point): void;
}

export function listen(surface: Surface, gestures: Gestures): void {
  const { canvas } = surface;
  const pressed = new Map<number, Point>();
  let mode: "pan" | "draw" | "undecided" = "pan";
  let stroke = Symbol();
  let pressedAt = 0;
  /** Where a lone finger came down, for as long as it may still be a tap. */
  let tap: Point | undefined;

  canvas.addEventListener("pointerdown", (event) => {
    const at = surface.pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, at);
    const isTouch = event.pointerType === "touch";
    tap = isTouch && pressed.size === 1 ? at : undefined;
    // A finger points at a cell only by tapping or drawing, and not by a swipe or a pinch.
    gestures.point(isTouch ? undefined : at);
    const draws = pressed.size === 1 && event.button === 0 && gestures.isDrawing();
    // A finger may be the first of a pinch, so it draws only once it moves or lifts.
    mode = !draws ? "pan" : isTouch ? "undecided" : "draw";
    stroke = Symbol();
    pressedAt = event.timeStamp;
    if (mode === "draw") gestures.stroke(at, at, stroke);
  });

  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pressed.get(event.pointerId), surface.pointOf(event)];
    const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
    if (tap && Math.hypot(to.x - tap.x, to.y - tap.y) >= TOUCH_SLOP) tap = undefined;
    if (mode === "undecided" && from) {
      const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
      if (Math.hypot(across, down) < TOUCH_SLOP) return;
      // A vertical swipe scrolls a zoomed board, or else the page if that can scroll.
      const canScroll = gestures.isZoomed() || getComputedStyle(canvas).touchAction !== "none";
      if (canScroll && across < 1.5 * down) mode = "pan";
      else if (event.timeStamp - pressedAt < PINCH_MS) return;
    }
    if (from) pressed.set(event.pointerId, to);
    if (from && other) {
      const span = ({ x, y }: Point) => Math.max(1, Math.hypot(x - other.x, y - other.y));
      gestures.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
      gestures.zoom(span(to) / span(from), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    } else if (from && mode === "pan") {
      gestures.pan(to.x - from.x, to.y - from.y);
    } else if (from) {
      if (mode === "undecided") gestures.stroke(from, from, stroke);
      mode = "draw";
      gestures.stroke(from, to, stroke);
    }
    if (event.pointerType !== "touch" || mode === "draw") gestures.point(to);
  });

  canvas.addEventListener("pointerup", (event) => {
    const at = pressed.get(event.pointerId);
    pressed.delete(event.pointerId);
    if (at && tap) gestures.point(tap);
    if (!at || mode !== "undecided") return;
    const to = surface.pointOf(event);
    gestures.stroke(at, at, stroke);
    if (Math.hypot(to.x - at.x, to.y - at.y) >= TOUCH_SLOP) gestures.stroke(at, to, stroke);
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") gestures.point(undefined);
  });

  canvas.addEventListener(
    "wheel",
    (event) => {
      // A plain wheel scrolls the page if that is possible. A touchpad pinch arrives as Ctrl+wheel.
      const pageScrolls = document.documentElement.scrollHeight > innerHeight;
      if (!event.ctrlKey && pageScrolls && !gestures.isZoomed()) return;
      event.preventDefault();
      if (!event.ctrlKey && gestures.scrollsOnWheel()) {
        gestures.pan(-event.deltaX, -event.deltaY);
        gestures.point(surface.pointOf(event));
        return;
      }
      const steps = Math.max(-1, Math.min(1, -event.deltaY / 40));
      gestures.zoom(1.3 ** steps, surface.pointOf(event));
    },
    { passive: false },
  );
}
