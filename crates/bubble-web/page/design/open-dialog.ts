// Opens files of levels. For a game's own files it edits the game file: by asking what the files do
// not settle, by a menu for each token, and as text.

import { type FileSet, type Opening, openFiles, type TokenMenu, withMeaning } from "#wasm";
import { factsOf } from "../level";
import { occupied } from "../ui/colours";
import { byId, counted, make, onClick, randomSeed, setText } from "../ui/dom";
import type { OpenedFile } from "../ui/files";
import { tell } from "../ui/notice";
import { describeProblem, withQuotes } from "../ui/problem";
import { icon } from "../ui/sprites";
import { drawThumbnail } from "../ui/thumbnail";
import { dialogById } from "./dialog";
import { stored } from "./game";
import { MAX_LEVELS, NEW_FILE, type Pack, TOO_MANY } from "./pack";
import { firstFew, sentence } from "./words";

const MOST = { pictures: 6, tokens: 40, lines: 8, characters: 80, answers: 12 };

export class OpenDialog {
  readonly dialog = dialogById("open-dialog");
  private readonly toml = byId("open-toml", HTMLTextAreaElement);
  private set: FileSet = { files: [], answers: [] };
  private opening: Opening | undefined;

  constructor(private readonly pack: Pack) {
    onClick("open-again", () => this.read({ files: this.set.files, answers: [] }));
    onClick("open-replace", () => this.replace());
    onClick("open-add", () => {
      this.dialog.close();
      if (this.opening) pack.addFiles(this.opening, this.set.packToml !== undefined);
    });
    // Reading at each key leaves nothing to redraw on leaving the field, which would lose that click.
    this.toml.addEventListener("input", () => this.edit(this.toml.value));
  }

  /** Files that come while the dialog is open join those in it. */
  open(opened: OpenedFile[]): void {
    const earlier = this.set.files.filter((old) => !opened.some(({ name }) => name === old.name));
    const files = [...(this.dialog.open ? earlier : []), ...opened.map(stored)];
    if (this.dialog.open) {
      this.read({ files, answers: this.set.answers });
      return;
    }
    byId("open-form", HTMLDetailsElement).open = false;
    const { levels, game, notes, problem } =
      this.readWithPack(files) ?? this.read({ files, answers: [] });
    const isPlain = levels.length > 0 && !game && notes.length === 0 && !problem;
    if (isPlain && this.pack.isUntouched && levels.length <= MAX_LEVELS) this.replace();
    else this.dialog.showModal();
  }

  /** Reads more files of the pack's own game, if that is what they are. */
  private readWithPack(files: FileSet["files"]): Opening | undefined {
    const packToml = this.pack.game?.toml;
    if (packToml === undefined || files.some(({ name }) => name.endsWith(".toml")))
      return undefined;
    const opening = this.read({ files, packToml, answers: [] });
    return opening.game && !opening.problem && opening.notes.length === 0 ? opening : undefined;
  }

  private replace(): void {
    const [file, second] = this.set.files;
    if (!file || !this.opening) return;
    const { levels, shell, game } = this.opening;
    // A pack must not be saved over the game's file that it came from.
    const fileName = second || game ? NEW_FILE.fileName : file.name;
    this.dialog.close();
    const undo = this.pack.isUntouched ? "" : " Undo brings back the pack that you had.";
    tell(`Opened ${counted(levels.length, "level")}.${undo}`);
    this.pack.slice.commit({ id: randomSeed(), game, fileName, shell, levels, selected: 0 });
    if (fileName === file.name) this.pack.markSaved();
  }

  /** The text includes the answers so far. */
  private edit(editedToml: string): void {
    this.read({ ...this.set, editedToml, answers: [] });
  }

  private read(set: FileSet): Opening {
    this.set = set;
    this.opening = openFiles(set);
    this.draw(this.opening);
    return this.opening;
  }

  private draw(opening: Opening): void {
    const { levels, game, problem, choices, source } = opening;
    const { length } = levels;
    const { files, answers, editedToml, packToml } = this.set;
    setText("open-title", `Open ${files[1] ? counted(files.length, "file") : files[0]?.name}`);
    byId("open-again").hidden = answers.length === 0 && (editedToml ?? packToml) === undefined;
    byId("open-replace").hidden = length === 0 || length > MAX_LEVELS;
    byId("open-add").hidden = length === 0 || length + this.pack.levels.length > MAX_LEVELS;
    byId("open-form").hidden = !game && editedToml === undefined;
    if (game && document.activeElement !== this.toml) this.toml.value = game.toml;

    const notes = firstFew([...opening.notes]);
    if (length + this.pack.levels.length > MAX_LEVELS) notes.push(TOO_MANY);
    const body = byId("open-body");
    const focused = body.contains(document.activeElement) && document.activeElement;
    body.replaceChildren(
      problem && (files[1] || source[0] !== files[0]?.name)
        ? make("p", {}, `In ${source[0]}:`)
        : "",
      ...(choices.length > 0 ? this.ask(opening) : problem ? [describeProblem(problem)] : []),
      ...(length > 0 ? this.account(opening) : []),
      ...notes.map((note) => make("p", { className: "problem warning" }, withQuotes(note))),
      length + notes.length === 0 && !problem ? make("p", {}, "There is no level in it.") : "",
    );
    if (focused) (document.getElementById(focused.id) ?? body).focus();
  }

  private ask({ problem, choices, source: [, text] }: Opening): HTMLElement[] {
    const { headline = "", line = 1 } = problem ?? {};
    const first = Math.max(line - 2, 1);
    const lines = text.split(/\r\n?|\n/, first - 1 + MOST.lines);
    const shown = lines.slice(first - 1).map((text, index) => {
      const start = `${`${first + index}`.padStart(3)}  ${text.slice(0, MOST.characters)}\n`;
      return first + index === line ? make("mark", {}, start) : start;
    });
    const buttons = choices.slice(0, MOST.answers).map(([meaning, patch]) => {
      const onclick = () => this.read({ ...this.set, answers: [...this.set.answers, patch] });
      return make("button", { onclick }, sentence(meaning).slice(0, -1));
    });
    const question = sentence(headline);
    return [
      make("pre", {}, ...shown),
      make("h3", { id: "open-question" }, question),
      make("div", { className: "group answers", role: "group", ariaLabel: question }, ...buttons),
    ];
  }

  private account({ levels, tokens, game }: Opening): (HTMLElement | "")[] {
    const { rows, cols, layout, shot_limit } = factsOf(levels[0] ?? "").settings;
    const count = `${counted(levels.length, "level")}${levels.length > 1 ? ". The first is" : ":"}`;
    const limit = shot_limit ? `, with ${counted(shot_limit, "shot")}` : "";
    const menus = tokens.slice(0, MOST.tokens).map((menu, index) => this.tokenRow(menu, index));
    return [
      make("p", { id: "open-summary" }, `${count} ${rows}×${cols}, ${layout}${limit}.`),
      game && this.set.packToml ? make("p", {}, "This was read with your pack’s game file.") : "",
      make("div", { className: "pictures" }, ...levels.slice(0, MOST.pictures).map(drawThumbnail)),
      menus.length > 0 ? make("div", { className: "tokens" }, ...menus) : "",
    ];
  }

  private tokenRow({ token, colour, look, meaning, meanings }: TokenMenu, index: number): Node {
    const options = meanings.map((name) => make("option", { selected: name === meaning }, name));
    const select = make("select", { id: `open-token-${index}` }, ...options);
    select.onchange = () =>
      this.edit(withMeaning(this.opening?.game?.toml ?? "", token, select.value));
    const picture = icon(colour === undefined ? 0 : occupied(colour), look);
    return make("label", {}, picture, make("code", {}, token.trim() || "(blank)"), select);
  }
}
