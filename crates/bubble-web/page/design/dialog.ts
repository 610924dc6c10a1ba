import { byId } from "../ui/dom";

/** A modal dialog, whose `data-closes` button closes it. */
export function dialogById(id: string): HTMLDialogElement {
  const dialog = byId(id, HTMLDialogElement);
  dialog.querySelector("[data-closes]")?.addEventListener("click", () => dialog.close());
  // Ctrl+Z here belongs to the dialog's fields, not to the pack behind it.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  return dialog;
}
