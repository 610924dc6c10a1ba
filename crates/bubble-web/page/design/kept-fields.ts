// Saves the values of fields marked `data-kept`. They are preferences: they survive a reload, but
// are not part of the pack or of its undo history.

import * as v from "valibot";
import { Slice } from "../store/slice";

export type Field = HTMLInputElement | HTMLSelectElement;
/** The saved values, by the id of each field. */
export type KeptFields = Slice<Record<string, string | boolean>>;

export function isCheckbox(field: Field): field is HTMLInputElement {
  return field.type === "checkbox";
}

export async function keepFields(): Promise<KeptFields> {
  const schema = v.record(v.string(), v.union([v.string(), v.boolean()]));
  const slice: KeptFields = await Slice.open({ name: "design-fields", schema, initial: {} });
  for (const field of document.querySelectorAll<Field>("[data-kept]")) {
    const draw = () => {
      const value = slice.state[field.id];
      if (value === undefined) return;
      if (isCheckbox(field)) field.checked = value === true;
      else if (field.value !== value) field.value = `${value}`;
    };
    draw();
    slice.subscribe(draw);
    field.addEventListener("input", () => {
      slice.amend({ ...slice.state, [field.id]: isCheckbox(field) ? field.checked : field.value });
    });
  }
  return slice;
}
