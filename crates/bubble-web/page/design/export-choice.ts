// One of Save's formats that cannot hold every pack. It says what would be lost, and then saves only
// if the user agrees to that.

import type { Exported } from "#wasm";
import { byId, setText } from "../ui/dom";
import { firstFew, sentence } from "./words";

export class ExportChoice {
  readonly button: HTMLButtonElement;
  private readonly agrees: HTMLInputElement;
  /** The files that the button saves. */
  result: Exported | undefined;

  /** Uses the button `#id`, and `#id-text`, `#id-drop` and `#id-drop-text` beside it. */
  constructor(private readonly id: string) {
    this.button = byId(id, HTMLButtonElement);
    this.agrees = byId(`${id}-drop`, HTMLInputElement);
    this.agrees.addEventListener("change", () => {
      this.button.disabled = !this.agrees.checked;
    });
  }

  prepare(write: () => Exported, describe: (result: Exported) => string): void {
    try {
      this.result = write();
      const { loss, notes } = this.result;
      const lines = [
        loss ? sentence(loss) : describe(this.result),
        ...firstFew(notes).map(sentence),
      ];
      setText(`${this.id}-text`, lines.join(" "));
    } catch (error) {
      this.result = undefined;
      setText(`${this.id}-text`, sentence(`Not for this pack: ${(error as Error).message}`));
    }
    const dropped = (this.result?.dropped ?? []).map((rule) => `“${rule}”`).join(", ");
    setText(`${this.id}-drop-text`, `Save anyway, and give up ${dropped}`);
    this.agrees.checked = false;
    this.agrees.closest("label")?.toggleAttribute("hidden", !dropped);
    this.button.disabled = !this.result || dropped !== "";
  }
}
