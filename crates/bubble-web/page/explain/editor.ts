// A text editor for files of any length. Its undo history is kept by the view's slice.

import { insertNewline, standardKeymap } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { byId } from "../ui/dom";
import { checkSize } from "../ui/files";

/** Typing after a pause this long starts a new undo step. */
const PAUSE_MS = 1000;
/** Undo puts the caret after a change of up to this many characters, and before a longer one. */
const SHORT_CHANGE = 200;

export interface EditorOptions {
  attributes: Record<string, string>;
  placeholder: string;
  /** Called after each edit. Keys typed without a pause have the same `burst`. */
  onEdit(text: string, burst: symbol, replacesAll: boolean): void;
  onCaret?(line: number): void;
}

export class TextEditor {
  private readonly view: EditorView;
  private text = "";
  private burst = { id: Symbol(), isDeleting: false, time: -Infinity };

  /** Creates the editor inside `#id-box`. Its editable element gets the id `id`. */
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
        // The page opens dropped files itself, so stop the editor from also inserting them.
        EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
        EditorState.transactionFilter.of((change) =>
          checkSize("That text", change.changes.newLength) ? change : [],
        ),
      ],
    });
  }

  /** Shows `text`. Only the part that differs is replaced, which keeps the scroll position. */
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

  /** Scrolls a line to the top of the editor, unless it has the focus. The page does not scroll. */
  reveal(line: number): void {
    if (this.view.hasFocus) return;
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(this.line(line).from).top,
      write: (top, view) => {
        view.scrollDOM.scrollTo(0, top);
        // A new editor stays blank after scrolling, until it measures itself again.
        queueMicrotask(() => view.requestMeasure());
      },
    });
  }

  /** Selects the character at a line and column, both counted from 1. */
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
    const hasPaused = performance.now() - this.burst.time > PAUSE_MS;
    const continuesBurst = isKey && !hasPaused && isDeleting === this.burst.isDeleting;
    const time = is("input.paste") ? -Infinity : performance.now();
    this.burst = { id: continuesBurst ? this.burst.id : Symbol(), isDeleting, time };
    this.text = text;
    this.options.onEdit(text, this.burst.id, replaced.to - replaced.from === changes.length);
  }
}
