// Saves the pack, or a Frozen Bubble file. It says first what `validate` would refuse.

import { frozenBubbleFile, packFile, summaryOf } from "#wasm";
import { factsOf } from "../level";
import { byId, counted, onClick, setText } from "../ui/dom";
import { download } from "../ui/files";
import { warn } from "../ui/notice";
import { dialogById } from "./dialog";
import type { Pack } from "./pack";

export class SaveDialog {
  readonly dialog = dialogById("save-dialog");
  private readonly name = byId("save-name", HTMLInputElement);
  private readonly frozenBubble = byId("save-frozen-bubble", HTMLButtonElement);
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
    this.dialog.addEventListener("submit", ({ submitter }) => {
      if (submitter === this.frozenBubble) this.saveFrozenBubble();
      else this.savePack();
    });
  }

  private async open(): Promise<void> {
    const levels = await this.pack.mapLevels(summaryOf);
    this.name.value = this.pack.slice.state.fileName;
    this.renaming = Symbol();

    const faults = levels.filter(({ fault }) => fault);
    this.firstFaulty = levels.findIndex(({ fault }) => fault);
    const first = `Level ${this.firstFaulty + 1} has ${faults[0]?.fault}`;
    const others = faults[1] ? `, and ${counted(faults.length - 1, "other")} must be mended` : "";
    setText("save-faults-text", `${first}${others}. The pack can be saved, but is not valid.`);
    byId("save-faults").hidden = faults.length === 0;

    const index = levels.findIndex(({ misfit }) => misfit);
    const misfit = `Not for this pack: level ${index + 1} ${levels[index]?.misfit}.`;
    const fit = "Only the boards, with no names, as that game reads them.";
    setText("save-misfit", index < 0 ? fit : misfit);
    this.frozenBubble.disabled = index >= 0;
    if (!this.dialog.open) this.dialog.showModal();
    byId("save-pack").focus();
  }

  private savePack(): void {
    const { shell, levels } = this.pack.slice.state;
    const name = `${this.name.value.replace(/\.(json|txt)$/i, "")}.json`;
    download(name, new Blob([packFile(shell, levels)], { type: "application/json" }));
    this.pack.markSaved();
  }

  private saveFrozenBubble(): void {
    const name = this.name.value.replace(/\.json$/i, ".txt");
    // With this type a browser adds no extension, and the game's own file has none.
    const type = "application/octet-stream";
    try {
      download(name, new Blob([frozenBubbleFile(this.pack.levels)], { type }));
      // That format has no names, so it holds all of the pack only if the levels have none.
      if (this.pack.levels.every((level) => !factsOf(level).name)) this.pack.markSaved();
    } catch (error) {
      // The pack has changed since the dialog opened, as another tab may change it.
      warn(`Nothing was saved: ${(error as Error).message}.`);
    }
  }
}
