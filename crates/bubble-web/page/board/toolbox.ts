// The drawing tools, as one group of radio buttons. The colours on offer depend on the board.

import { nameOf } from "../ui/colours";
import { byId, make } from "../ui/dom";
import { icon } from "../ui/sprites";

const NAMED_TOOLS = ["look", "shot", "erase"] as const;
/** A number is the colour to paint with. */
export type Tool = (typeof NAMED_TOOLS)[number] | number;

export class Toolbox {
  private colours = "";

  /** Uses the elements `#name-tools` and, inside it, `#name-colours`. */
  constructor(
    private readonly name: string,
    onChange: () => void = () => {},
  ) {
    byId(`${name}-tools`).addEventListener("change", onChange);
  }

  get tool(): Tool {
    const value = byId(`${this.name}-tools`).querySelector<HTMLInputElement>(":checked")?.value;
    return NAMED_TOOLS.find((name) => name === value) ?? Number(value);
  }

  /**
   * Replaces the colour buttons, but keeps the chosen one. If no tool is chosen, picks the first.
   */
  setColours(offered: Uint8Array | number[]): void {
    const chosen = this.tool || offered[0];
    const colours = [...new Set([...offered, ...(typeof chosen === "number" ? [chosen] : [])])];
    if (colours.join() === this.colours) return;
    this.colours = colours.join();
    const buttons = colours.map((colour) => {
      const title = `Paint ${nameOf(colour)}`;
      const radio = make("input", {
        type: "radio",
        name: `${this.name}-tool`,
        value: `${colour}`,
        checked: colour === chosen,
        ariaLabel: title,
      });
      return make("label", { className: "tool colour", title }, radio, icon(colour));
    });
    byId(`${this.name}-colours`).replaceChildren(...buttons);
  }
}
