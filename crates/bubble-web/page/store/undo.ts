// A view's buttons and keys for undo and redo.

import { byId, onClick, setEnabled } from "../ui/dom";
import type { Slice } from "./slice";

/** The page has `#name-view`, with the buttons `#name-undo` and `#name-redo`. */
export function bindUndo<State>(name: string, slice: Slice<State>): void {
  const draw = () => {
    setEnabled(`${name}-undo`, slice.canMove(-1));
    setEnabled(`${name}-redo`, slice.canMove(1));
  };
  draw();
  slice.subscribe(draw);
  onClick(`${name}-undo`, () => slice.move(-1));
  onClick(`${name}-redo`, () => slice.move(1));
  addEventListener("keydown", (event) => {
    // A keyboard of another script has the shortcuts where a Latin one does.
    const key = (event.key > "\u024f" ? event.code.slice(3) : event.key).toLowerCase();
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && /^[yz]$/.test(key);
    if (!isShortcut || byId(`${name}-view`).hidden || document.querySelector("dialog[open]"))
      return;
    event.preventDefault();
    slice.move(key === "y" || event.shiftKey ? 1 : -1);
  });
}
