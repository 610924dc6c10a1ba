// Opens files of levels. It asks what they do not settle, and shows how they were read.

import { type Answers, type NamedText, type Opening, openFiles, type Token } from "#wasm";
import { factsOf } from "../level";
import { byId, counted, make, onClick, setText } from "../ui/dom";
import { tell } from "../ui/notice";
import { describeProblem } from "../ui/problem";
import { icon } from "../ui/sprites";
import { drawThumbnail } from "../ui/thumbnail";
import { dialogById } from "./dialog";
import { MAX_LEVELS, NEW_FILE, type Pack, TOO_MANY } from "./pack";
import { wordingOf } from "./questions";

const MOST = { pictures: 6, notes: 4, tokens: 40, lines: 8, characters: 600 };

export class OpenDialog {
  readonly dialog = dialogById("open-dialog");
  private files: NamedText[] = [];
  private answers: Answers = {};
  private opening: Opening | undefined;

  constructor(private readonly pack: Pack) {
    onClick("open-again", () => this.read({}));
    onClick("open-replace", () => this.replace());
    onClick("open-add", () => {
      this.dialog.close();
      if (this.opening) pack.addFile(this.opening.levels, this.opening.shell);
    });
  }

  /** Files that come while the dialog is open join those in it. */
  open(files: NamedText[]): void {
    const isFirst = !this.dialog.open;
    const earlier = this.files.filter((old) => !files.some(({ name }) => name === old.name));
    this.files = [...(isFirst ? [] : earlier), ...files];
    const { levels, tokens, notes, problem } = this.read(isFirst ? {} : this.answers);
    const isPlain = levels.length > 0 && tokens.length === 0 && notes.length === 0 && !problem;
    if (isFirst && isPlain && this.pack.isUntouched && levels.length <= MAX_LEVELS) this.replace();
    else if (isFirst) this.dialog.showModal();
  }

  private replace(): void {
    const [file, second] = this.files;
    if (!file || !this.opening) return;
    const { levels, shell, tokens } = this.opening;
    // A pack must not be saved over the grid that it came from.
    const fileName = second || tokens.length > 0 ? NEW_FILE.fileName : file.name;
    this.dialog.close();
    const undo = this.pack.isUntouched ? "" : " Undo brings back the pack that you had.";
    tell(`Opened ${counted(levels.length, "level")}.${undo}`);
    this.pack.slice.commit({ fileName, shell, levels, selected: 0 });
    if (fileName === file.name) this.pack.markSaved();
  }

  private read(answers: Answers): Opening {
    this.answers = answers;
    this.opening = openFiles(this.files, answers);
    this.draw(this.opening);
    return this.opening;
  }

  private draw(opening: Opening): void {
    const { length } = opening.levels;
    const [file, second] = this.files;
    setText("open-title", `Open ${second ? counted(this.files.length, "file") : file?.name}`);
    byId("open-again").hidden = Object.keys(this.answers).length === 0;
    byId("open-replace").hidden = length === 0 || length > MAX_LEVELS;
    byId("open-add").hidden = length === 0 || length + this.pack.levels.length > MAX_LEVELS;

    const body = byId("open-body");
    const focused = body.querySelector(":focus")?.id;
    const { name = "", text = "" } = this.files[opening.file] ?? {};
    const { question, problem } = opening;
    const parts = [
      second && (question || problem) ? make("p", {}, `In ${name}:`) : "",
      problem ? describeProblem(problem) : "",
      ...(question ? this.ask(question, text) : length > 0 ? this.account(opening) : []),
      length === 0 && !question && !problem ? make("p", {}, "There is no level in it.") : "",
    ];
    body.replaceChildren(...parts.filter(Boolean));
    if (this.dialog.open) ((focused && document.getElementById(focused)) || body).focus();
  }

  private ask(question: NonNullable<Opening["question"]>, file: string): HTMLElement[] {
    const { text, choices } = wordingOf(question);
    const lines = file.slice(0, MOST.characters).trimEnd().split("\n").slice(0, MOST.lines);
    const buttons = choices.map(([label, answers]) =>
      make("button", { onclick: () => this.read({ ...this.answers, ...answers }) }, label),
    );
    return [
      make("pre", {}, lines.join("\n")),
      make("h3", { id: "open-question" }, text),
      make("div", { className: "group answers", role: "group", ariaLabel: text }, ...buttons),
    ];
  }

  private account({ levels, tokens, notes }: Opening): (HTMLElement | "")[] {
    const { rows, cols, layout } = factsOf(levels[0] ?? "").settings;
    const count = `${counted(levels.length, "level")}${levels.length > 1 ? ". The first is" : ":"}`;
    const shown = notes.slice(0, MOST.notes);
    if (notes.length > shown.length) shown.push(`And ${notes.length - shown.length} more.`);
    if (levels.length + this.pack.levels.length > MAX_LEVELS) shown.push(TOO_MANY);
    const pictures = levels.slice(0, MOST.pictures).map(drawThumbnail);
    return [
      make("p", { id: "open-summary" }, `${count} ${rows}×${cols}, ${layout}.`),
      make("div", { className: "pictures" }, ...pictures),
      ...(tokens.length > 0 ? this.gridChoices(tokens) : []),
      ...shown.map((note) => make("p", { className: "problem warning" }, note)),
    ];
  }

  private gridChoices(tokens: Token[]): HTMLElement[] {
    const checked = this.answers.flipped ?? false;
    const flipped = make("input", { id: "open-flipped", type: "checkbox", checked });
    flipped.onchange = () => this.read({ ...this.answers, flipped: flipped.checked });
    const rows = tokens.slice(0, MOST.tokens).map((token, index) => this.tokenRow(token, index));
    return [
      make("div", { className: "tokens" }, ...rows),
      make(
        "label",
        { className: "check" },
        flipped,
        "Where rows are equal, the top one is indented",
      ),
    ];
  }

  private tokenRow({ text, colour, isStone, count }: Token, index: number): HTMLElement {
    const { empty = [], stones = [] } = this.answers;
    const options = ["colour", "stone", "empty"].map((role) => make("option", {}, role));
    const select = make("select", { id: `open-token-${index}` }, ...options);
    select.value = colour === undefined ? "empty" : isStone ? "stone" : "colour";
    // Some tokens are empty in every file.
    select.disabled = colour === undefined && (text === "." || !empty.includes(text));
    select.onchange = () => {
      const set = (list: string[], role: string) =>
        list.filter((other) => other !== text).concat(select.value === role ? [text] : []);
      this.read({ ...this.answers, empty: set(empty, "empty"), stones: set(stones, "stone") });
    };
    const picture = icon(colour ?? 0, isStone ? "stone" : "plain");
    const times = make("span", { className: "muted small" }, ` ×${count} `);
    return make("label", {}, picture, make("code", {}, text || "(blank)"), times, select);
  }
}
