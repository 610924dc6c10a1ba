// Number fields. A value takes effect as it is typed, so neither a click elsewhere nor a reload can
// lose it.

import { warn } from "./notice";

/** Applies a value, and returns the reason if it cannot. An empty field gives 0. */
export type ApplyNumber = (value: number, gesture: symbol) => string | undefined;

export class NumberField {
  /** The edit in progress. All of its values make one undo step. */
  private edit: { gesture: symbol; before: string; refusal?: string } | undefined;
  private isApplying = false;

  constructor(
    private readonly input: HTMLInputElement,
    private readonly apply: ApplyNumber,
  ) {
    input.addEventListener("input", () => this.applyTyped());
    input.addEventListener("blur", () => this.finish());
    input.addEventListener("keydown", ({ key }) => key === "Enter" && this.finish());
  }

  /** Shows the stored value. Text that is being typed stays, unless something else changed it. */
  show(value: string): void {
    if (value === this.input.defaultValue) return;
    this.input.defaultValue = value;
    if (this.isApplying) return;
    this.input.value = value;
    this.edit = undefined;
  }

  private applyTyped(): void {
    const { input } = this;
    this.edit ??= { gesture: Symbol(), before: input.defaultValue };
    const { edit } = this;
    this.isApplying = true;
    edit.refusal = input.validationMessage || this.apply(Number(input.value), edit.gesture);
    // On the way to an invalid 101, the valid values 1 and 10 have been applied.
    if (edit.refusal) this.apply(Number(edit.before), edit.gesture);
    this.isApplying = false;
  }

  private finish(): void {
    const { input, edit } = this;
    this.edit = undefined;
    if (!edit?.refusal) return;
    input.value = input.defaultValue;
    warn(`${input.ariaLabel ?? input.labels?.[0]?.textContent} was not changed. ${edit.refusal}`);
  }
}

function isNumberField(target: EventTarget | null): target is HTMLInputElement {
  return target instanceof HTMLInputElement && target.type === "number";
}

/**
 * The focused number field's value before anything was typed there, and the value that undo
 * replaced.
 */
let focused: { before: string; isEdited?: boolean; undone?: string } = { before: "" };

function watch(target: EventTarget | null): void {
  if (isNumberField(target)) focused = { before: target.value };
}

addEventListener("focusin", ({ target }) => watch(target));
addEventListener("input", () => {
  focused.isEdited = true;
});
// The wheel would step the focused field's value, where the user means to scroll.
addEventListener("wheel", ({ target }) => isNumberField(target) && target.blur());

/**
 * Undoes (-1) or redoes (1) what was typed in a number field since it took the focus. If nothing
 * was, or `input` is no such field, it calls `otherwise`.
 */
export function undoInField(
  input: EventTarget | null,
  direction: -1 | 1,
  otherwise: () => void,
): void {
  if (!isNumberField(input) || !focused.isEdited) {
    otherwise();
    watch(input);
    return;
  }
  const value = direction < 0 ? focused.before : focused.undone;
  if (value === undefined || value === input.value) return;
  focused.undone = direction < 0 ? input.value : undefined;
  input.value = value;
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}
