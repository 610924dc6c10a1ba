// Aiming and firing, by mouse, finger or keyboard.

import { byId, hasModifier } from "../ui/dom";
import type { Point } from "../ui/surface";
import type { Arena } from "./arena";

/** Degrees for a key press, and with Shift. */
const TURN = { plain: 1, fine: 0.2 };

export interface Gunner {
  aimAt(point: Point): void;
  turnBy(degrees: number): void;
  /** Whether a finger that lifts here means to fire. */
  isInField(point: Point): boolean;
  fire(): void;
  /** By their letter. */
  shortcuts: Record<string, () => void>;
}

export function listen(arena: Arena, gunner: Gunner): void {
  const { canvas } = arena.surface;
  canvas.addEventListener("pointermove", (event) => gunner.aimAt(arena.pointOf(event)));
  canvas.addEventListener("pointerdown", (event) => {
    gunner.aimAt(arena.pointOf(event));
    if (event.pointerType === "mouse" && event.button === 0) gunner.fire();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerType !== "mouse" && gunner.isInField(arena.pointOf(event))) gunner.fire();
  });

  addEventListener("keydown", (event) => {
    if (byId("play-view").hidden || hasModifier(event)) return;
    const turn = event.shiftKey ? TURN.fine : TURN.plain;
    const isFireKey = event.key === " " || event.key === "Enter";
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      gunner.turnBy(event.key === "ArrowLeft" ? -turn : turn);
      // So that Space then fires, and does not press the button that was last used.
      canvas.focus({ preventScroll: true });
    } else if (isFireKey && (event.target === canvas || event.target === document.body)) {
      if (!event.repeat) gunner.fire();
    } else {
      gunner.shortcuts[event.key.toLowerCase()]?.();
      return;
    }
    event.preventDefault();
  });
}
