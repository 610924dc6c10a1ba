// A view's buttons, keys and menu commands for undo and redo.

import { byId, latinKey, onClick, setEnabled } from "../ui/dom";
import { undoInField } from "../ui/number-field";
import type { Slice } from "./slice";

type Undoable = Pick<Slice<unknown>, "canMove" | "move" | "subscribe">;

/** Connects `slice` to the buttons `#name-undo` and `#name-redo`, and to keys in `#name-view`. */
export function bindUndo(name: string, slice: Undoable): void {
  const draw = () => {
    setEnabled(`${name}-undo`, slice.canMove(-1));
    setEnabled(`${name}-redo`, slice.canMove(1));
  };
  draw();
  slice.subscribe(draw);
  onClick(`${name}-undo`, () => slice.move(-1));
  onClick(`${name}-redo`, () => slice.move(1));

  function move(event: Event, direction: -1 | 1): void {
    if (byId(`${name}-view`).hidden || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    undoInField(event.target, direction, () => slice.move(direction));
  }
  addEventListener("keydown", (event) => {
    const key = latinKey(event).toLowerCase();
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && /^[yz]$/.test(key);
    if (isShortcut) move(event, key === "y" || event.shiftKey ? 1 : -1);
  });
  // The browser's own Edit menu would undo changes to DOM nodes that the page has since replaced.
  addEventListener("beforeinput", (event) => {
    if (event.inputType === "historyUndo") move(event, -1);
    if (event.inputType === "historyRedo") move(event, 1);
  });
}
