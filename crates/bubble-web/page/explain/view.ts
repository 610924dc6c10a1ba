// The Explain view: an input of contest cases, the searches that solve the selected case, and a
// comparison with a program's output.

import { type Comparison, type Contents, Explainer, type Story } from "#wasm";
import { BoardView } from "../board/view";
import type { Slice } from "../store/slice";
import { bindUndo } from "../store/undo";
import { byId, clamp, counted, onClick, setEnabled, setText } from "../ui/dom";
import { download } from "../ui/files";
import { warn } from "../ui/notice";
import { describeProblem } from "../ui/problem";
import { CaseEditor } from "./case-editor";
import { TextEditor } from "./editor";
import example from "./example.txt";
import { readLink } from "./link";
import { CaseList } from "./list";
import { Player } from "./player";
import { copyLink, savePng, saveSvg } from "./share";
import { type ExplainPlaces, type ExplainState, normalise, withText } from "./state";

/** Parsing yields to the browser after this long. */
const SLICE_MS = 10;
const SLICE_BYTES = 100_000;
const BLANK_CASE = `6 8 1 1\naEEEEEEE\n${"EEEEEEE\nEEEEEEEE\n".repeat(2)}EEEEEEE\n`;

export class ExplainView {
  private readonly explainer = new Explainer();
  private readonly list = new CaseList(this.explainer, (index) => this.select(index));
  private readonly drawing = new CaseEditor(
    this.explainer,
    (change, stroke) => {
      const selected = this.shown.index;
      if (!change(selected)) return;
      this.slice.commit(withText(this.slice.state, this.explainer.text(), selected), stroke);
    },
    () => this.player.seek(this.drawing.isDrawing() ? 0 : Infinity),
  );
  private readonly board = new BoardView("explain", this.drawing);
  private readonly player: Player = new Player(this.board);
  private readonly input = new TextEditor("input", {
    attributes: { "aria-label": "Input", "aria-describedby": "format" },
    placeholder: "Paste cases here, or drop a file",
    onEdit: (text, burst, replacesAll) => {
      this.slice.commit(withText(this.slice.state, text, replacesAll ? 0 : undefined), burst);
    },
    onCaret: (line) => this.select(this.explainer.caseAtLine(line)),
  });
  private readonly output = new TextEditor("output", {
    attributes: { "aria-label": "Your program’s output" },
    placeholder: "Paste or drop it to check it",
    onEdit: (output, burst) => {
      const { state } = this.slice;
      // Spaces and line ends do not make a new output, so one for an earlier input stays stale.
      if (wordsOf(output) === wordsOf(state.output)) this.slice.commit({ ...state, output }, burst);
      else this.loadOutput(output, burst);
    },
  });
  /** What is currently displayed, so that `draw` can skip the parts that have not changed. */
  private shown = { text: "", problems: "", index: -1, case: "", wrong: [] as number[] };
  private story: Story | undefined;
  private timer: number | undefined;

  constructor(
    private readonly places: ExplainPlaces,
    openLevels: (text: string) => void,
  ) {
    const name = () => `case-${this.shown.index + 1}`;
    const svg = () => this.story?.svg(this.player.step) ?? "";
    onClick("copy-link", () => copyLink(this.shown.case));
    onClick("save-svg", () => saveSvg(name(), svg()));
    onClick("save-png", () => savePng(name(), svg()));
    onClick("save-text", () => download("cases.in", new Blob([this.slice.state.text])));
    onClick("play-levels", () => openLevels(this.slice.state.text));
    onClick("clear", () => this.load(""));
    onClick("example", () => this.load(example));
    onClick("blank", () => this.load(BLANK_CASE));
    onClick("case-back", () => this.select(this.shown.index - 1));
    onClick("case-on", () => this.select(this.shown.index + 1));
    onClick("next-difference", () => {
      const { wrong, index } = this.shown;
      this.select(wrong.find((other) => other > index) ?? wrong[0] ?? index);
      byId("explain-stage").scrollIntoView();
    });
    onClick("compare-anyway", () => this.loadOutput(this.slice.state.output));
    onClick("back-to-own", () => places.show("own"));
    onClick("show-link", () => places.show("link"));
    onClick("zoom-in", () => this.board.zoomBy(2));
    onClick("zoom-out", () => this.board.zoomBy(1 / 2));
    onClick("zoom-fit", () => this.board.zoomBy(0));
    const number = byId("case-number", HTMLInputElement);
    number.addEventListener("change", () => {
      this.select(clamp(Math.round(+number.value), 1, this.explainer.contents().cases) - 1);
      this.draw();
    });
    bindUndo("explain", places);
    places.subscribe(() => this.draw());
  }

  private get slice(): Slice<ExplainState> {
    return this.places.slice;
  }

  setVisible(isVisible: boolean): void {
    if (!isVisible) this.player.pause();
    this.draw();
  }

  load(text: string): void {
    this.slice.commit(withText(this.slice.state, normalise(text), 0));
  }

  /** Sets the program's output, and selects the first case with a wrong answer. */
  loadOutput(text: string, burst?: symbol): void {
    const { state } = this.slice;
    const output = normalise(text);
    while (!this.explainer.read(SLICE_BYTES));
    const selected = this.explainer.compare(output, 0).wrong[0] ?? state.selected;
    this.slice.commit({ ...state, output, selected, isOutputStale: undefined }, burst);
  }

  /** Opens a link's case beside the user's own input, if there is one. */
  follow(fragment: string): void {
    const link = readLink(fragment);
    if ("reason" in link) return void warn(`This link does not work: ${link.reason}.`);
    const { text, output } = this.places.slices.own.state;
    const isFree = text === link.text || (["", example].includes(text) && output === "");
    this.places.show(isFree ? "own" : "link");
    if (this.slice.state.text === link.text) return;
    this.slice.commit({ text: link.text, output: "", selected: 0 });
  }

  private select(selected: number): void {
    this.slice.amend({ ...this.slice.state, selected });
  }

  /**
   * Updates the view. While a long input is being parsed, the previous input's cases stay visible.
   */
  private draw(): void {
    // A hidden list cannot be scrolled to the selected case, so wait until the view is shown.
    if (byId("explain-view").hidden) return;
    this.slice.pin();
    const { text, output, selected } = this.slice.state;
    this.input.show(text);
    this.output.show(output);
    if (text !== this.shown.text) this.explainer.load(text);
    this.shown.text = text;
    const isRead = this.read();

    const contents = this.explainer.contents();
    const index = Math.max(0, Math.min(selected, contents.cases - 1));
    setText("case-count", isRead ? counted(contents.cases, "case") : "Reading…");
    const isLink = this.places.shown === "link";
    byId("link-bar").hidden = !isLink;
    byId("show-link").hidden = isLink || this.places.slices.link.state.text === "";
    this.drawContents(contents);
    // Until the input is read, the answers are those of the previous input.
    this.drawVerdict(this.explainer.compare(isRead ? output : "", index), index);
    this.drawCase(index, contents.cases);
    this.list.show(contents.cases, index, this.shown.wrong);
  }

  /**
   * Parses for one time slice, and returns whether the input is finished. If not, parsing continues
   * in the background, and redraws at the end.
   */
  private read(): boolean {
    clearTimeout(this.timer);
    const deadline = performance.now() + SLICE_MS;
    while (!this.explainer.read(SLICE_BYTES)) {
      if (performance.now() < deadline) continue;
      this.timer = window.setTimeout(() => this.read() && this.draw());
      return false;
    }
    return true;
  }

  private drawContents(contents: Contents): void {
    byId("play-levels").hidden = contents.kind !== "levels" && contents.kind !== "grid";
    setText("play-levels", contents.kind === "grid" ? "Import it as a level" : "Play these levels");
    byId("cut-short").hidden = !contents.isCutShort;
    setText("no-case-reason", reasonForNoCase(contents));
    const problems = JSON.stringify(contents.problems);
    if (problems === this.shown.problems) return;
    this.shown.problems = problems;
    const described = contents.problems.map((problem) =>
      describeProblem(problem, () => {
        this.input.goTo(problem.line, problem.column);
        this.select(this.explainer.caseAtLine(problem.line));
      }),
    );
    byId("problems").replaceChildren(...described);
  }

  private drawVerdict(comparison: Comparison, index: number): void {
    const { verdict, isRight } = comparison;
    // An output for an earlier input may well be right for that input, so it is not called wrong.
    const isStale = Boolean(this.slice.state.isOutputStale && verdict && !isRight);
    const wrong = isStale ? [] : comparison.wrong;
    this.shown.wrong = wrong;
    setText("verdict", isStale ? "The input has changed since you gave this output." : verdict);
    byId("verdict").className = isStale ? "muted" : isRight ? "right" : "differs";
    byId("compare-anyway").hidden = !isStale;
    byId("next-difference").hidden = wrong.every((other) => other === index);
    setText("next-difference", wrong.length > 1 ? "Show the next difference" : "Show the case");
  }

  private drawCase(index: number, count: number): void {
    byId("case-number", HTMLInputElement).value = `${index + 1}`;
    setText("case-total", `of ${count.toLocaleString("en")}`);
    setEnabled("case-back", index > 0);
    setEnabled("case-on", index + 1 < count);

    const story = this.explainer.story(index);
    const text = story?.text() ?? "";
    byId("explain-stage").classList.toggle("empty", !story);
    if (index === this.shown.index && text === this.shown.case) {
      story?.free();
      return;
    }
    const header = (text: string) => text.split("\n", 1)[0];
    const isNewShot = header(text) !== header(this.shown.case) && !this.drawing.isDrawing();
    const isOtherCase = index !== this.shown.index || isNewShot;
    Object.assign(this.shown, { index, case: text });
    this.story?.free();
    this.story = story;
    this.player.setStory(story, this.drawing.isDrawing() ? "start" : "end");
    setText("caption", story?.caption() ?? "");
    if (!story) return;
    const listed = this.explainer.listed(index);
    this.drawing.show(listed, story.palette());
    if (isOtherCase) this.board.zoomBy(0);
    if (isOtherCase) this.input.reveal(listed.line);
  }
}

function wordsOf(text: string): string {
  return text.trim().replace(/\s+/g, " ");
}

function reasonForNoCase({ kind, problems }: Contents): string {
  if (kind === "levels") return "These are levels, which have no shot to explain.";
  if (kind === "grid") return "This looks like another game’s level, which has no shot to explain.";
  if (problems[0]?.severity === "error") return "No case could be read: see why under the input.";
  return "Paste a case into the input, or drop a file anywhere.";
}
