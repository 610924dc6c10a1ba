// Saves the pack as JSON, as a Frozen Bubble file, or in the form of the last grid that was opened.
// The dialog first says what `validate` would refuse.

import { zipSync } from "fflate";
import {
  type Exported,
  exportLevels,
  frozenBubbleFile,
  type NamedText,
  packFile,
  summaryOf,
} from "#wasm";
import { factsOf } from "../level";
import { byId, counted, onClick, setText, utf8 } from "../ui/dom";
import { download } from "../ui/files";
import { warn } from "../ui/notice";
import { withQuotes } from "../ui/problem";
import { dialogById } from "./dialog";
import type { LastGrids } from "./last-grids";
import type { Pack } from "./pack";

const MAX_NOTES = 6;

export class SaveDialog {
  readonly dialog = dialogById("save-dialog");
  private readonly name = byId("save-name", HTMLInputElement);
  private readonly frozenBubble = byId("save-frozen-bubble", HTMLButtonElement);
  private readonly likeGrid = byId("save-like-grid", HTMLButtonElement);
  private firstFaulty = 0;
  private renaming = Symbol();

  constructor(
    private readonly pack: Pack,
    private readonly lastGrids: LastGrids,
  ) {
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
      else if (submitter === this.likeGrid) this.saveLikeGrid();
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
    const others = faults[1] ? `, and ${counted(faults.length - 1, "other")} must be fixed` : "";
    setText("save-faults-text", `${first}${others}. The pack can be saved, but is not valid.`);
    byId("save-faults").hidden = faults.length === 0;

    const index = levels.findIndex(({ misfit }) => misfit);
    const misfit = `Not for this pack: level ${index + 1} ${levels[index]?.misfit}.`;
    const fit = "Only the boards, with no names, as that game reads them.";
    setText("save-misfit", index < 0 ? fit : misfit);
    this.frozenBubble.disabled = index >= 0;
    this.describeLikeGrid();
    if (!this.dialog.open) this.dialog.showModal();
    byId("save-pack").focus();
  }

  private exportLikeGrid(): Exported | Error {
    try {
      return exportLevels(this.pack.levels, this.lastGrids.state);
    } catch (error) {
      return error as Error;
    }
  }

  private describeLikeGrid(): void {
    const [template] = this.lastGrids.state.files;
    this.likeGrid.hidden = byId("save-like-grid-text").hidden = !template;
    if (!template) return;
    const result = this.exportLikeGrid();
    this.likeGrid.textContent = `Like ${template.name}`;
    this.likeGrid.disabled = result instanceof Error;
    setText("save-like-grid-text", withQuotes(describeExport(result)));
  }

  private saveLikeGrid(): void {
    const result = this.exportLikeGrid();
    if (result instanceof Error) warn(`Nothing was saved: ${result.message}.`);
    else downloadAll(result.files, `${this.name.value.replace(/\.(json|txt)$/i, "")}.zip`);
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

function describeExport(result: Exported | Error): string {
  if (result instanceof Error) return `Not for this pack: ${result.message}.`;
  const form = result.files[1] ? "A zip archive with a file for each level" : "One file";
  const notes = result.notes.slice(0, MAX_NOTES);
  if (result.notes.length > MAX_NOTES) notes.push("and more");
  const details = notes.length > 0 ? ` Note: ${notes.join("; ")}.` : "";
  return `${form}, in the form of your game’s own files.${details}`;
}

/** Downloads one file as it is, or several in a zip archive. */
function downloadAll(files: NamedText[], archiveName: string): void {
  const [file, second] = files;
  const type = "application/octet-stream";
  if (file && !second) {
    download(file.name, new Blob([file.text], { type }));
  } else {
    const archive = zipSync(Object.fromEntries(files.map(({ name, text }) => [name, utf8(text)])));
    download(archiveName, new Blob([archive.slice()], { type }));
  }
}
