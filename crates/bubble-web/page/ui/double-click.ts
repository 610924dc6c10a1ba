// A button can vanish or be covered when it is clicked, as a dialog's does. The second click of a
// double click would then land on whatever took its place, so that click is discarded.

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PIXELS = 24;

export function guardDoubleClicks(): void {
  let first: { button: Element; click: MouseEvent } | undefined;
  /** The latest press, if it came right after `first` and the button was no longer there. */
  let stray: PointerEvent | undefined;

  function isStray(press: PointerEvent): boolean {
    if (!first) return false;
    const { clientX, clientY, timeStamp } = first.click;
    return (
      press.timeStamp - timeStamp < DOUBLE_CLICK_MS &&
      Math.hypot(press.clientX - clientX, press.clientY - clientY) < DOUBLE_CLICK_PIXELS &&
      !first.button.contains(document.elementFromPoint(clientX, clientY))
    );
  }

  function filter(event: MouseEvent): void {
    const { type, target, detail } = event;
    if (type === "pointerdown" && event instanceof PointerEvent) {
      stray = isStray(event) ? event : undefined;
    }
    // A click by keyboard has a count of 0.
    if (type === "click" && detail === 0) return;
    // A canvas acts on the press, which has no click count yet. A mouse's click does have one.
    const isSecond = target instanceof HTMLCanvasElement || stray?.pointerType !== "mouse";
    if (stray && (isSecond || detail > 1)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (type === "click") {
      const button = target instanceof Element && target.closest("button");
      first = button ? { button, click: event } : undefined;
    }
  }

  for (const type of ["pointerdown", "mousedown", "pointerup", "click"] as const) {
    addEventListener(type, filter, { capture: true });
  }
}
