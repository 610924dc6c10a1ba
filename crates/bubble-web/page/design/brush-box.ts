// The editor's brushes, as one group of radio buttons.

import type { Brush, BrushButton, Kind } from "#wasm";
import { nameOf, occupied } from "../ui/colours";
import { byId, make } from "../ui/dom";
import { icon } from "../ui/sprites";

const KEYS: Record<string, Kind> = { "#": "stone", "@": "rescue", "?": "random" };

/** What each ready brush paints, and after a colon what that does. */
const TITLES: Record<Kind, string> = {
  stone: "stones: they never pop",
  rescue: "rescues: stones that must be dropped to win",
  random: "random cells: each gets a colour of the palette when a game starts",
  bomb: "bombs: a touch blasts the cells around one",
  line_blast: "line blasts: a touch blasts the row",
  wildcard: "wildcards: they match any colour",
  ice: "ice: it covers a bubble until a group pops beside it",
};

const idOf = ({ brush }: BrushButton) => JSON.stringify(brush);

export class BrushBox {
  private buttons: BrushButton[] = [];

  get brush(): Brush {
    return JSON.parse(this.chosen ?? '"erase"');
  }

  private get chosen(): string | undefined {
    return byId("design-tools").querySelector<HTMLInputElement>(":checked")?.value;
  }

  /** The brush for a typed character. In a game, a letter or a digit must be a token or its cell. */
  brushFor(colour: number): Brush | undefined {
    const key = String.fromCharCode(colour);
    const tokens = this.buttons.filter(({ token }) => token !== undefined);
    const own =
      tokens.find(({ token }) => token === key) ?? tokens.find((it) => it.colour === colour);
    const ready = KEYS[key];
    return own?.brush ?? (ready ? { ready } : tokens[0] ? undefined : { colour });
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
      const { brush, colour, look, name, token } = button;
      const cell = token === undefined ? nameOf(occupied(colour)) : `“${token}”`;
      const ready = typeof brush === "object" && "ready" in brush && TITLES[brush.ready];
      const title = `Paint ${ready || (name ? `${cell}: ${name}` : cell)}`;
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
