// Aiming and firing, by mouse, finger or keyboard.

import { byId, hasModifier, latinKey } from "../ui/dom";
import type { Point } from "../ui/surface";
import type { LiveGame } from "./live-game";
import { frameOf, nextPlace } from "./scenery";

/** The degrees that one press of an arrow key turns the cannon, without and with Shift. */
const TURN = { plain: 1, fine: 0.2 };

export function bindPointer(live: LiveGame, fire: () => void, swap: () => void): void {
  const { arena } = live;
  const { canvas } = arena.surface;
  /** The finger that fires when it is lifted. A second finger cancels the shot. */
  let finger: number | undefined;
  let wasOnSwap = false;
  const isOnSwap = (event: MouseEvent) => {
    const { game } = live;
    const { x, y } = arena.pointOf(event);
    const isNear = (bubble: Point) => Math.abs(x - bubble.x) < 0.8 * frameOf(game).zoom;
    const isOnFloor = y > game.field.cannon.y - 0.4;
    return (
      game.rules.may_swap === true && isOnFloor && [nextPlace(game), game.field.cannon].some(isNear)
    );
  };
  addEventListener("pointerdown", (event) => {
    wasOnSwap = isOnSwap(event);
    finger = event.isPrimary && event.target === canvas ? event.pointerId : undefined;
    if (finger === undefined || wasOnSwap) return;
    live.aimAt(event);
    if (event.pointerType === "mouse" && event.button === 0) fire();
  });
  canvas.addEventListener("click", (event) => wasOnSwap && isOnSwap(event) && swap());
  // The pointer also enters without moving, when the ending card closes under it.
  for (const type of ["pointermove", "pointerenter"] as const) {
    canvas.addEventListener(type, (event) => {
      if (event.isPrimary && !isOnSwap(event)) live.aimAt(event);
    });
  }
  canvas.addEventListener("pointerleave", () => {
    live.pointer = undefined;
  });
  canvas.addEventListener("pointerup", (event) => {
    const isAbove = arena.pointOf(event).y < live.game.field.cannon.y && !isOnSwap(event);
    if (event.pointerType !== "mouse" && event.pointerId === finger && isAbove) fire();
  });
}

/** Binds the keyboard. The keys of `shortcuts` are in lower case. */
export function bindKeys(
  live: LiveGame,
  fire: () => void,
  shortcuts: Record<string, () => void>,
): void {
  const { canvas } = live.arena.surface;
  let fireKey = "";
  // After a click on a button, Space must fire and not press that button again.
  byId("play-view").addEventListener("click", ({ detail }) => {
    if (detail > 0)
      (byId("ending").hidden ? canvas : byId("ending")).focus({ preventScroll: true });
  });
  addEventListener("keydown", (event) => {
    if (byId("play-view").hidden || hasModifier(event)) return;
    const { target } = event;
    const key = latinKey(event);
    if (target instanceof HTMLInputElement) return;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      live.turnBy((key === "ArrowLeft" ? -1 : 1) * (event.shiftKey ? TURN.fine : TURN.plain));
      // Move the focus, so that Space fires instead of pressing the button that was last used.
      canvas.focus({ preventScroll: true });
    } else if (key !== " " && key !== "Enter") {
      // A held key would fill the history with swaps.
      if (!event.repeat || key === "u") shortcuts[key.toLowerCase()]?.();
      return;
    } else if (target === byId("ending")) {
      const primary = byId("ending").querySelector<HTMLElement>(".primary");
      // The card ignores clicks and the fire key for a second, because they were meant as shots.
      const isNew = primary && getComputedStyle(primary).pointerEvents === "none";
      if (key === "Enter" && !(isNew && fireKey === key) && !event.repeat) primary?.click();
    } else if (target === canvas || target === document.body) {
      fireKey = key;
      if (!event.repeat) fire();
    } else return;
    event.preventDefault();
  });
}
