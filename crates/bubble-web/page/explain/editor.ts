// A text box for files of any length. It has no history of its own: the store keeps that.

import { insertNewline, standardKeymap } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { byId } from "../ui/dom";
import { checkSize } from "../ui/files";

/** Typing after a rest this long is a new step for undo. */
const REST_MS = 1000;
/** Undo leaves the caret after a change up to this long, and before a longer one. */
const SHORT_CHANGE = 200;

export interface EditorOptions {
  attributes: Record<string, string>;
  placeholder: string;
  /** The keys of one burst have the same `burst`. */
  onEdit(text: string, burst: symbol, replacesAll: boolean): void;
  onCaret?(line: number): void;
}

export class TextEditor {
  private readonly view: EditorView;
  private text = "";
  private burst = { id: Symbol(), isDeleting: false, time: -Infinity };

  /** It goes into `#id-box`, and its text is `#id`. */
  constructor(
    id: string,
    private readonly options: EditorOptions,
  ) {
    this.view = new EditorView({
      parent: byId(`${id}-box`),
      extensions: [
        lineNumbers(),
        placeholder(options.placeholder),
        keymap.of([{ key: "Enter", run: insertNewline }, ...standardKeymap]),
        EditorView.contentAttributes.of({ id, ...options.attributes }),
        EditorView.updateListener.of((update) => this.onUpdate(update)),
        // The page opens a dropped file. The editor would insert it as well.
        EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
        EditorState.transactionFilter.of((change) =>
          checkSize("That text", change.changes.newLength) ? change : [],
        ),
      ],
    });
  }

  /** Replaces only the part that differs, so that the rest stays where it is on the screen. */
  show(text: string): void {
    const old = this.text;
    if (text === old) return;
    const shorter = Math.min(old.length, text.length);
    let from = 0;
    let kept = 0;
    while (from < shorter && old[from] === text[from]) from++;
    while (from + kept < shorter && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    const insert = text.slice(from, text.length - kept);
    this.text = text;
    this.view.dispatch({
      changes: { from, to: old.length - kept, insert },
      selection: { anchor: insert.length > SHORT_CHANGE ? from : from + insert.length },
      scrollIntoView: this.view.hasFocus,
      filter: false,
    });
  }

  /** Scrolls a line to the top, unless someone is at work in the box. The page does not scroll. */
  reveal(line: number): void {
    if (this.view.hasFocus) return;
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(this.line(line).from).top,
      write: (top, view) => {
        view.scrollDOM.scrollTo(0, top);
        // A new editor ignores scrolling until it is told that it is in sight, and would stay blank.
        queueMicrotask(() => view.requestMeasure());
      },
    });
  }

  /** Selects the character at a place. */
  goTo(line: number, column: number): void {
    const { from, to, text } = this.line(line);
    const anchor = from + [...text.slice(0, 2 * column)].slice(0, column - 1).join("").length;
    this.view.focus();
    this.view.dispatch({
      selection: { anchor, head: Math.min(to, anchor + 1) },
      effects: EditorView.scrollIntoView(anchor, { y: "center", x: "nearest", xMargin: 60 }),
      userEvent: "select",
    });
  }

  private line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.min(number, doc.lines));
  }

  private onUpdate({ transactions, state, startState, changes }: ViewUpdate): void {
    const is = (event: string) => transactions.some((change) => change.isUserEvent(event));
    const { main } = state.selection;
    if (is("select")) {
      this.burst.time = -Infinity;
      if (main.empty) this.options.onCaret?.(state.doc.lineAt(main.head).number);
    }
    const text = changes.empty ? this.text : state.doc.toString();
    if (text === this.text) return;

    const replaced = startState.selection.main;
    const isDeleting = is("delete");
    const isKey = replaced.empty && Math.abs(text.length - this.text.length) <= 1;
    const hasRested = performance.now() - this.burst.time > REST_MS;
    const goesOn = isKey && !hasRested && isDeleting === this.burst.isDeleting;
    const time = is("input.paste") ? -Infinity : performance.now();
    this.burst = { id: goesOn ? this.burst.id : Symbol(), isDeleting, time };
    this.text = text;
    this.options.onEdit(text, this.burst.id, replaced.to - replaced.from === changes.length);
  }
}
