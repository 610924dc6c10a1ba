import { byId } from "../ui/dom";

/** A modal dialog, whose `data-closes` button closes it. */
export function dialogById(id: string): HTMLDialogElement {
  const dialog = byId(id, HTMLDialogElement);
  dialog.querySelector("[data-closes]")?.addEventListener("click", () => dialog.close());
  // Keep Ctrl+Z for the dialog's own fields, so that it does not undo changes to the pack.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  return dialog;
}
