// The box for a program's own output, and the verdict on it.

import type { Explainer } from "#wasm";
import { byId, onClick, setText } from "../ui/dom";
import { checkSize } from "../ui/files";

/** Each line of a text box costs the browser time, so a longer paste goes in with fewer lines. */
const LONG_PASTE = 3000;
const ANSWERS_IN_A_LINE = 100;

export class OutputBox {
  /** The cases whose answers differ. */
  wrong: number[] = [];
  private readonly box = byId("output", HTMLTextAreaElement);

  constructor(
    private readonly explainer: Explainer,
    select: (index: number) => void,
  ) {
    const jump = () => {
      this.compare();
      select(this.wrong[0] ?? explainer.selected);
    };
    this.box.addEventListener("input", jump);
    this.box.addEventListener("beforeinput", (event) => {
      if (!event.data || event.data.length < LONG_PASTE) return;
      event.preventDefault();
      if (!checkSize("That output", event.data.length)) return;
      let count = 0;
      const packed = event.data.replace(/\s+/g, () => (++count % ANSWERS_IN_A_LINE ? " " : "\n"));
      this.box.setRangeText(packed, this.box.selectionStart, this.box.selectionEnd, "end");
      jump();
    });
    onClick("next-difference", () => {
      select(this.wrong.find((index) => index > explainer.selected) ?? this.wrong[0] ?? 0);
    });
  }

  compare(): void {
    const found = /\S/.test(this.box.value) ? this.explainer.compare(this.box.value) : undefined;
    this.wrong = found?.wrong ?? [];
    setText("verdict", found?.verdict ?? "");
    byId("verdict").className = found?.isRight ? "right" : "differs";
    byId("next-difference").hidden = this.wrong.length === 0;
    setText(
      "next-difference",
      this.wrong.length > 1 ? "Show the next difference" : "Show the case",
    );
  }
}
