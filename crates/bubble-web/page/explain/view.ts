// Explain: keeps the text, the list and the picture in step.

import { type Contents, Explainer, type Explanation, type Problem } from "#wasm";
import { BoardView } from "../board/view";
import { byId, counted, onClick, onUndoKey, setEnabled, setText, utf8 } from "../ui/dom";
import { download } from "../ui/files";
import { warn } from "../ui/notice";
import { describeProblem } from "../ui/problem";
import { Drawing } from "./drawing";
import example from "./example.txt";
import { isLink, readLink } from "./link";
import { CaseList } from "./list";
import { OutputBox } from "./output";
import { Player } from "./player";
import { recall, remember } from "./session";
import { copyLink, savePng, saveSvg } from "./share";
import { TextBox } from "./textbox";

/** Reading gives way to the browser after this long. */
const SLICE_MS = 10;
const SLICE_BYTES = 100_000;
const BLANK_CASE = `6 8 1 1\naEEEEEEE\n${"EEEEEEE\nEEEEEEEE\n".repeat(2)}EEEEEEE\n`;

export class ExplainView {
  private readonly explainer = new Explainer();
  private readonly list = new CaseList(this.explainer, (index) => this.select(index));
  private readonly output = new OutputBox(this.explainer, (index) => this.select(index));
  private readonly drawing = new Drawing(
    this.explainer,
    () => this.onEdit(),
    () => this.player.seek(this.drawing.isDrawing() ? 0 : Infinity),
  );
  private readonly board = new BoardView("explain", this.drawing);
  private readonly player: Player = new Player(this.board);
  private readonly text = new TextBox({
    retype: (excerpt, isNew) => {
      if (isNew) this.explainer.checkpoint();
      this.explainer.retype(utf8(excerpt));
      this.onChange();
    },
    replaceAll: (text) => this.load(text),
    moveCaret: (line) => {
      const index = this.explainer.caseAtLine(line);
      if (index !== this.explainer.selected) this.select(index, false);
    },
  });
  private story: Explanation | undefined;
  private count = 0;
  private timer: number | undefined;

  constructor(playLevels: (text: Uint8Array) => void) {
    const name = () => `case-${this.explainer.selected + 1}`;
    const svg = () => this.story?.svg(this.player.step) ?? "";
    onClick("copy-link", () => copyLink(this.story?.text() ?? ""));
    onClick("save-svg", () => saveSvg(name(), svg()));
    onClick("save-png", () => savePng(name(), svg()));
    onClick("save-text", () => download("cases.in", new Blob([this.explainer.text().slice()])));
    onClick("play-levels", () => playLevels(this.explainer.text()));
    onClick("clear", () => this.load(""));
    onClick("example", () => this.load(example));
    onClick("blank", () => this.load(BLANK_CASE));
    onClick("undo", () => this.undo());
    onUndoKey(byId("explain-view"), () => this.undo());
    onClick("case-back", () => this.select(this.explainer.selected - 1));
    onClick("case-on", () => this.select(this.explainer.selected + 1));
    onClick("zoom-in", () => this.board.zoomBy(2));
    onClick("zoom-out", () => this.board.zoomBy(1 / 2));
    onClick("zoom-fit", () => this.board.zoomBy(0));
    const number = byId("case-number", HTMLInputElement);
    number.addEventListener("change", () => this.select(Math.max(1, +number.value) - 1));

    this.explainer.load(utf8(recall() ?? example));
    this.read();
  }

  setVisible(isVisible: boolean): void {
    if (!isVisible) this.player.pause();
  }

  /** Replaces the text, which undo brings back. */
  load(text: string): void {
    this.explainer.checkpoint();
    this.explainer.load(utf8(text));
    this.onChange();
  }

  follow(fragment: string): void {
    const link = readLink(fragment);
    if ("reason" in link) {
      warn(`This link does not work: ${link.reason}. The text box is as it was.`);
    } else {
      this.load(link.text);
      history.replaceState(null, "", fragment);
    }
  }

  private undo(): void {
    if (this.explainer.undo()) this.onChange();
  }

  private select(index: number, scrollsText = true): void {
    this.explainer.select(index);
    this.showCase();
    this.list.show(this.count, this.output.wrong);
    if (scrollsText && this.story)
      this.text.scrollTo(this.explainer.listed(this.explainer.selected).line);
  }

  /** The picture shows an edit at once, however long the rest of the text takes to read. */
  private onEdit(): void {
    if (!this.onChange()) this.showCase();
  }

  private onChange(): boolean {
    // The address must not name a case that is no longer on show.
    if (isLink(location.hash)) history.replaceState(null, "", "#explain");
    this.text.show(this.explainer.excerpt());
    return this.read();
  }

  /** Reads for a moment, and says whether that was enough. If not, it goes on by itself. */
  private read(): boolean {
    clearTimeout(this.timer);
    const deadline = performance.now() + SLICE_MS;
    while (!this.explainer.read(SLICE_BYTES)) {
      if (performance.now() < deadline) continue;
      setText("case-count", "Reading…");
      this.timer = window.setTimeout(() => this.read());
      return false;
    }
    this.showContents(this.explainer.contents());
    return true;
  }

  private showContents({ cases, hasLevels, isCutShort, problems }: Contents): void {
    this.count = cases;
    this.output.compare();
    setText("case-count", counted(cases, "case"));
    byId("play-levels").hidden = !hasLevels;
    byId("cut-short").hidden = !isCutShort;
    setText("no-case-reason", reasonForNoCase(hasLevels, problems));
    const goTo = ({ line, column }: Problem) => {
      this.select(this.explainer.caseAtLine(line));
      this.text.goTo(line, column);
    };
    byId("problems").replaceChildren(
      ...problems.map((one) => describeProblem(one, () => goTo(one))),
    );
    this.showCase();
    this.list.show(cases, this.output.wrong);
  }

  private showCase(): void {
    const [excerpt, index] = [this.explainer.excerpt(), this.explainer.selected];
    this.text.show(excerpt);
    if (excerpt.isWhole) remember(excerpt.text);
    this.story?.free();
    this.story = this.explainer.story();
    this.player.setStory(this.story, this.drawing.isDrawing() ? "start" : "end");
    byId("explain-stage").classList.toggle("empty", !this.story);
    byId("case-number", HTMLInputElement).value = `${index + 1}`;
    setText("case-total", `of ${this.count.toLocaleString("en")}`);
    setText("caption", this.story?.caption() ?? "");
    setEnabled("case-back", index > 0);
    setEnabled("case-on", index + 1 < this.count);
    setEnabled("undo", this.explainer.canUndo);
    if (!this.story) return;
    this.drawing.toolbox.setColours(this.story.palette());
    this.drawing.showSize();
  }
}

function reasonForNoCase(hasLevels: boolean, problems: Problem[]): string {
  if (hasLevels) return "These are Frozen Bubble levels, which have no shot to explain.";
  if (problems[0]?.severity === "error") return "The first case has a fault: see under the input.";
  return "Paste a case into the input, or drop a file anywhere.";
}
