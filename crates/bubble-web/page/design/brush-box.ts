// The editor's brushes, as one group of radio buttons.

import type { Brush, BrushButton, Kind } from "#wasm";
import { nameOf, occupied } from "../ui/colours";
import { byId, make } from "../ui/dom";
import { icon } from "../ui/sprites";

const KEYS: Record<string, Kind> = { "#": "stone", "@": "rescue", "?": "random" };

const idOf = ({ brush }: BrushButton) => JSON.stringify(brush);

export class BrushBox {
  private buttons: BrushButton[] = [];

  get brush(): Brush {
    return JSON.parse(this.chosen ?? '"erase"');
  }

  private get chosen(): string | undefined {
    return byId("design-tools").querySelector<HTMLInputElement>(":checked")?.value;
  }

  /** The brush for a typed character: a game's token, a ready brush, or else that colour. */
  brushFor(colour: number): Brush {
    const key = String.fromCharCode(colour);
    const ready = KEYS[key];
    return (
      this.buttons.find(({ token }) => token === key)?.brush ?? (ready ? { ready } : { colour })
    );
  }

  /** Replaces the buttons. A chosen colour stays on offer, unless they are a game's tokens. */
  show(offered: BrushButton[]): void {
    const { chosen } = this;
    const isOffered = chosen === '"erase"' || offered.some((button) => idOf(button) === chosen);
    const mayKeep =
      !isOffered && [...offered, ...this.buttons].every(({ token }) => token === undefined);
    const kept = this.buttons.filter((old) => mayKeep && !old.name && idOf(old) === chosen);
    const buttons = [...offered, ...kept];
    if (JSON.stringify(buttons) === JSON.stringify(this.buttons)) return;
    this.buttons = buttons;
    const labels = buttons.map((button, index) => {
      const { colour, look, name, token } = button;
      const words = [token !== undefined && `“${token}”`, name].filter(Boolean);
      const title = `Paint ${words.join(": ") || nameOf(occupied(colour))}`;
      const checked = isOffered || kept[0] ? idOf(button) === chosen : index === 0;
      const radio = make("input", { type: "radio", name: "design-tool", ariaLabel: title });
      Object.assign(radio, { value: idOf(button), checked });
      return make(
        "label",
        { className: "tool colour", title },
        radio,
        icon(occupied(colour), look),
      );
    });
    byId("design-colours").replaceChildren(...labels);
  }
}
