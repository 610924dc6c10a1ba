// Saves the pack as JSON, as a Frozen Bubble file, or in the form of its game's own files. The
// dialog first says what `validate` would refuse.

import { strToU8, zipSync } from "fflate";
import { exportFrozenBubble, exportToGame, packFile, summaryOf } from "#wasm";
import { factsOf } from "../level";
import { byId, counted, onClick, setText, utf8 } from "../ui/dom";
import { download } from "../ui/files";
import { dialogById } from "./dialog";
import { ExportChoice } from "./export-choice";
import type { Pack } from "./pack";

const GAME_FILE = "bubble.toml";

export class SaveDialog {
  readonly dialog = dialogById("save-dialog");
  private readonly name = byId("save-name", HTMLInputElement);
  private readonly frozenBubble = new ExportChoice("save-frozen-bubble");
  private readonly game = new ExportChoice("save-like-grid");
  /** The levels that the dialog describes. */
  private levels: string[] = [];
  private firstFaulty = 0;
  private renaming = Symbol();

  constructor(private readonly pack: Pack) {
    onClick("pack-save", () => this.open());
    onClick("save-show-fault", () => {
      this.dialog.close();
      pack.select(this.firstFaulty);
    });
    this.name.addEventListener("input", () => {
      const fileName = this.name.value;
      if (fileName) pack.slice.commit({ ...pack.slice.state, fileName }, this.renaming);
    });
    onClick("save-toml", () => saveBytes(GAME_FILE, utf8(this.toml)));
    this.dialog.addEventListener("submit", ({ submitter }) => {
      if (submitter === this.frozenBubble.button) this.saveFrozenBubble();
      else if (submitter === this.game.button) this.saveToGame();
      else this.savePack();
    });
    // Another tab, or a job that is still running, may change the pack under the dialog.
    pack.slice.subscribe(() => this.dialog.open && this.levels !== pack.levels && this.prepare());
  }

  private async open(): Promise<void> {
    const levels = await this.pack.mapLevels(summaryOf);
    this.name.value = this.pack.slice.state.fileName;
    this.renaming = Symbol();

    const faults = levels.filter(({ fault }) => fault);
    this.firstFaulty = levels.findIndex(({ fault }) => fault);
    const first = `Level ${this.firstFaulty + 1} has ${faults[0]?.fault}`;
    const others = faults[1] ? `, and ${counted(faults.length - 1, "other")} must be fixed` : "";
    setText("save-faults-text", `${first}${others}. The pack can be saved, but is not valid.`);
    byId("save-faults").hidden = faults.length === 0;

    this.prepare();
    if (!this.dialog.open) this.dialog.showModal();
    byId("save-pack").focus();
  }

  private prepare(): void {
    const { levels, game } = this.pack;
    this.levels = levels;
    this.frozenBubble.prepare(
      // Its notes only say which of its colours each of the pack's became.
      () => ({ ...exportFrozenBubble(levels), notes: [] }),
      () => "Only the boards, with no names, as that game reads them.",
    );
    byId("save-like-grid-choice").hidden = !game;
    if (!game) return;
    setText("save-like-grid", `Like ${game.files[0]?.name}`);
    this.game.prepare(
      () => exportToGame(levels, game),
      ({ files: [file, second] }) =>
        `${second ? `A zip archive with ${GAME_FILE} and the levels` : file?.name}, in your game’s own form.`,
    );
  }

  private get toml(): string {
    return this.game.result?.toml ?? this.pack.game?.toml ?? "";
  }

  private get stem(): string {
    return this.name.value.replace(/\.(json|txt)$/i, "");
  }

  private saveToGame(): void {
    // An archive must not unpack outside its folder, even if the game file's paths lead there.
    const files = (this.game.result?.files ?? []).map(({ name, bytes }) => {
      return [name.replace(/^(.*\.\.[\\/]|\w:)?[\\/]*/, ""), strToU8(bytes, true)] as const;
    });
    const [file, second] = files;
    if (file && !second) saveBytes(file[0].replace(/.*\//, ""), file[1]);
    else
      saveBytes(
        `${this.stem}.zip`,
        zipSync(Object.fromEntries([[GAME_FILE, utf8(this.toml)], ...files])),
      );
  }

  private savePack(): void {
    const { shell, levels } = this.pack.slice.state;
    download(
      `${this.stem}.json`,
      new Blob([packFile(shell, levels)], { type: "application/json" }),
    );
    this.pack.markSaved();
  }

  private saveFrozenBubble(): void {
    const { files: [file] = [], loss } = this.frozenBubble.result ?? {};
    if (!file) return;
    saveBytes(this.name.value.replace(/\.json$/i, ".txt"), strToU8(file.bytes, true));
    // That format has no names or targets, so it holds all of the pack only if the levels have none.
    const hasNames = this.levels.some((level) => factsOf(level).name);
    if (!loss && !hasNames && !this.pack.bot) this.pack.markSaved();
  }
}

function saveBytes(name: string, bytes: Uint8Array): void {
  // With this type a browser adds no extension, and a game's own file may have none.
  download(name, new Blob([bytes.slice()], { type: "application/octet-stream" }));
}
