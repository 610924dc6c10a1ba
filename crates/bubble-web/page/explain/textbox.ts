// The text box, which holds all of a short text or an excerpt of a long one.

import type { Excerpt } from "#wasm";
import { byId, counted, setText } from "../ui/dom";
import { checkSize } from "../ui/files";

/** An insertion this long is taken before the browser spends time on laying it out. */
const LONG_INSERTION = 5000;
/** Typing after a rest this long is a new step for undo. */
const REST_MS = 1000;

export interface Typist {
  /** `isNew` is false while a burst of typing goes on. */
  retype(excerpt: string, isNew: boolean): void;
  replaceAll(text: string): void;
  moveCaret(line: number): void;
}

export class TextBox {
  private readonly box = byId("input", HTMLTextAreaElement);
  private excerpt: Excerpt = { text: "", firstLine: 1, isWhole: true };
  private typedAt = -Infinity;

  constructor(private readonly typist: Typist) {
    this.box.addEventListener("beforeinput", (event) => this.intercept(event));
    this.box.addEventListener("input", ({ timeStamp }) => {
      typist.retype(this.box.value, timeStamp - this.typedAt > REST_MS);
      this.typedAt = timeStamp;
    });
    for (const kind of ["click", "keyup"] as const) {
      this.box.addEventListener(kind, () => {
        const { selectionStart, selectionEnd, value } = this.box;
        if (selectionStart !== selectionEnd || !this.excerpt.isWhole) return;
        typist.moveCaret(value.slice(0, selectionStart).split("\n").length);
      });
    }
  }

  show(excerpt: Excerpt): void {
    this.excerpt = excerpt;
    const text = excerpt.text.replace(/\r\n?/g, "\n");
    if (this.box.value !== text) {
      const { scrollTop, selectionStart } = this.box;
      this.box.value = text;
      this.box.setSelectionRange(selectionStart, selectionStart);
      this.box.scrollTop = scrollTop;
      this.typedAt = -Infinity;
    }
    byId("excerpt").hidden = excerpt.isWhole;
    const lines = counted(text.trimEnd().split("\n").length, "line");
    setText("excerpt-lines", `${lines} from line ${excerpt.firstLine.toLocaleString("en")}`);
  }

  scrollTo(line: number): void {
    const height = Number.parseFloat(getComputedStyle(this.box).lineHeight);
    const top = (line - this.excerpt.firstLine) * height;
    const { scrollTop, clientHeight } = this.box;
    if (top < scrollTop || top > scrollTop + clientHeight / 2) this.box.scrollTop = top;
  }

  /** Selects the character at a place in the whole text. */
  goTo(line: number, column: number): void {
    const lines = this.box.value.split("\n");
    const index = line - this.excerpt.firstLine;
    const start = [...(lines[index] ?? "")].slice(0, column - 1).join("");
    const offset = [...lines.slice(0, index), start].join("\n").length;
    this.box.focus();
    this.box.setSelectionRange(offset, offset + (start === lines[index] ? 0 : 1));
    this.scrollTo(line);
  }

  private intercept(event: InputEvent): void {
    const { value, selectionStart, selectionEnd } = this.box;
    const inserted = event.data ?? "";
    const replacesAll = selectionEnd - selectionStart === value.length && inserted.length > 1;
    const isLong = inserted.length >= LONG_INSERTION;
    if (event.isComposing || !(isLong || (replacesAll && !this.excerpt.isWhole))) return;
    event.preventDefault();
    if (!checkSize("That text", inserted.length)) return;
    if (replacesAll) {
      this.typist.replaceAll(inserted);
    } else {
      this.typist.retype(
        value.slice(0, selectionStart) + inserted + value.slice(selectionEnd),
        true,
      );
    }
  }
}
