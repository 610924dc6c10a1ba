// Opens files of levels. It asks what they do not settle, and shows how they were read.

import { type GridToken, type NamedText, type Opening, openFiles } from "#wasm";
import { factsOf } from "../level";
import { byId, counted, make, onClick, randomSeed, setText } from "../ui/dom";
import { tell } from "../ui/notice";
import { describeProblem, withQuotes } from "../ui/problem";
import { drawThumbnail } from "../ui/thumbnail";
import { dialogById } from "./dialog";
import { type Flags, flagFields, tokenRow, withFlags } from "./grid-settings";
import { type LastGrids, rememberGrids } from "./last-grids";
import { MAX_LEVELS, NEW_FILE, type Pack, TOO_MANY } from "./pack";

const MOST = { pictures: 6, notes: 4, tokens: 40, lines: 8, characters: 80, answers: 12 };

export class OpenDialog {
  readonly dialog = dialogById("open-dialog");
  private files: NamedText[] = [];
  private flags: Flags = [];
  private opening: Opening | undefined;

  constructor(
    private readonly pack: Pack,
    private readonly lastGrids: LastGrids,
  ) {
    onClick("open-again", () => this.read([]));
    onClick("open-replace", () => this.replace());
    onClick("open-add", () => {
      this.close();
      if (this.opening) pack.addFile(this.opening.levels, this.opening.shell);
    });
  }

  /** Files that come while the dialog is open join those in it. */
  open(files: NamedText[]): void {
    const isFirst = !this.dialog.open;
    const earlier = this.files.filter((old) => !files.some(({ name }) => name === old.name));
    this.files = [...(isFirst ? [] : earlier), ...files];
    const {
      levels = [],
      tokens = [],
      notes = [],
      problem,
    } = this.read(isFirst ? [] : this.flags) ?? {};
    const isPlain = levels.length > 0 && tokens.length === 0 && notes.length === 0 && !problem;
    if (isFirst && isPlain && this.pack.isUntouched && levels.length <= MAX_LEVELS) this.replace();
    else if (isFirst) this.dialog.showModal();
  }

  /** Closes the dialog once its levels have been accepted. */
  private close(): void {
    this.dialog.close();
    if (this.opening?.tokens.length)
      rememberGrids(this.lastGrids, { files: this.files, flags: this.flags });
  }

  private replace(): void {
    const [file, second] = this.files;
    if (!file || !this.opening) return;
    const { levels, shell, tokens } = this.opening;
    // A pack must not be saved over the grid that it came from.
    const fileName = second || tokens.length > 0 ? NEW_FILE.fileName : file.name;
    this.close();
    const undo = this.pack.isUntouched ? "" : " Undo brings back the pack that you had.";
    tell(`Opened ${counted(levels.length, "level")}.${undo}`);
    this.pack.slice.commit({ id: randomSeed(), fileName, shell, levels, selected: 0 });
    if (fileName === file.name) this.pack.markSaved();
  }

  private read(flags: Flags): Opening | undefined {
    try {
      this.opening = openFiles({ files: this.files, flags });
      this.flags = flags;
      this.draw(this.opening);
    } catch (error) {
      // A value that the user typed is not valid. The last reading stays.
      setText("open-invalid", `${(error as Error).message}.`);
    }
    return this.opening;
  }

  private draw(opening: Opening): void {
    const { length } = opening.levels;
    const [file, second] = this.files;
    setText("open-title", `Open ${second ? counted(this.files.length, "file") : file?.name}`);
    byId("open-again").hidden = this.flags.length === 0;
    byId("open-replace").hidden = length === 0 || length > MAX_LEVELS;
    byId("open-add").hidden = length === 0 || length + this.pack.levels.length > MAX_LEVELS;

    const body = byId("open-body");
    const focused = body.querySelector(":focus")?.id;
    const { problem, answers, tokens } = opening;
    const namesFlag =
      answers.length === 0 && length === 0 && problem?.help?.includes("`--") === true;
    const isUnfolded =
      namesFlag || (this.dialog.open && body.querySelector("details")?.open === true);
    const hasFlags = answers.length > 0 || tokens.length > 0 || namesFlag || this.flags.length > 0;
    const parts = [
      second && problem ? make("p", {}, `In ${this.files[opening.file]?.name}:`) : "",
      ...(answers.length > 0 ? this.ask(opening) : [problem ? describeProblem(problem) : ""]),
      ...(length > 0 ? this.account(opening) : []),
      length === 0 && !problem ? make("p", {}, "There is no level in it.") : "",
      hasFlags ? flagFields(this.flags, (flags) => this.read(flags), isUnfolded) : "",
      make("p", { id: "open-invalid", role: "alert" }),
    ];
    // Removing a field that has the focus fires its change event, which would draw again.
    for (const input of body.querySelectorAll("input")) input.onchange = null;
    body.replaceChildren(...parts.filter(Boolean));
    if (this.dialog.open) ((focused && document.getElementById(focused)) || body).focus();
  }

  private ask({ problem, answers, file }: Opening): HTMLElement[] {
    const { headline = "", line = 1 } = problem ?? {};
    const first = Math.max(line - 2, 1);
    const lines = (this.files[file]?.text ?? "").split(/\r\n?|\n/, first - 1 + MOST.lines);
    const shown = lines.slice(first - 1).map((text, index) => {
      const start = `${`${first + index}`.padStart(3)}  ${text.slice(0, MOST.characters)}\n`;
      return first + index === line ? make("mark", {}, start) : start;
    });
    const buttons = answers
      .slice(0, MOST.answers)
      .map(({ meaning, flags }) =>
        make(
          "button",
          { onclick: () => this.read(withFlags(this.flags, flags)) },
          sentence(meaning),
        ),
      );
    const question = sentence(headline);
    return [
      make("pre", {}, ...shown),
      make("h3", { id: "open-question" }, `${question}.`),
      make("div", { className: "group answers", role: "group", ariaLabel: question }, ...buttons),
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
      tokens.length > 0 ? this.tokenTable(tokens) : "",
      ...shown.map((note) => make("p", { className: "problem warning" }, withQuotes(note))),
    ];
  }

  private tokenTable(tokens: GridToken[]): HTMLElement {
    const row = (token: GridToken, index: number) =>
      tokenRow(token, index, this.flags, (flags) => this.read(flags));
    return make("div", { className: "tokens" }, ...tokens.slice(0, MOST.tokens).map(row));
  }
}

/** Turns a message of the command line into a sentence. */
function sentence(message: string): string {
  const text = withQuotes(message);
  return text.charAt(0).toUpperCase() + text.slice(1);
}
