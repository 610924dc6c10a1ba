// The field for a rule that is a set of colours: a checkbox for each colour on offer.

import { colourChoices } from "#wasm";
import { isSpecial, nameOf, occupied } from "../ui/colours";
import { make } from "../ui/dom";
import { icon } from "../ui/sprites";

export class ColourSetField {
  /** The rule's key in a pack. */
  readonly key: string;
  /** The choices on show, as JSON. Most strokes leave them as they are. */
  private shown = "";

  /** `element` names the rule in `data-colours`, and ends each colour's label with `data-meaning`. */
  constructor(
    private readonly element: HTMLElement,
    onChange: (key: string, colours: string) => void,
  ) {
    this.key = element.dataset.colours ?? "";
    element.addEventListener("change", () => {
      onChange(this.key, this.boxes.map((box) => (box.checked ? box.value : "")).join(""));
    });
  }

  show(level: string): void {
    const choices = colourChoices(level, this.key);
    if (JSON.stringify(choices) === this.shown) return;
    this.shown = JSON.stringify(choices);
    const focused = this.element.querySelector<HTMLInputElement>(":focus")?.value;
    const labels = choices.map(({ colour, spelled, look, isChosen }) => {
      const title = `${nameOf(occupied(colour), isSpecial(look) ? look : "plain")} ${this.element.dataset.meaning}`;
      const box = make("input", { type: "checkbox", value: spelled, checked: isChosen });
      box.ariaLabel = title;
      return make("label", { className: "tool colour", title }, box, icon(occupied(colour), look));
    });
    this.element.replaceChildren(...labels);
    this.boxes.find(({ value }) => value === focused)?.focus();
  }

  private get boxes(): HTMLInputElement[] {
    return [...this.element.querySelectorAll("input")];
  }
}
