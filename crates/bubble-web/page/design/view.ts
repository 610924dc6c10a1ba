// The Design view: an editor for a pack of levels.

import type { Job } from "../jobs/messages";
import type { Jobs } from "../jobs/queue";
import { copyLink } from "../play/link";
import { bindUndo } from "../store/undo";
import { byId, counted, onClick, setText } from "../ui/dom";
import type { OpenedFile } from "../ui/files";
import { tell } from "../ui/notice";
import { Curve } from "./curve";
import { LevelEditor } from "./editor";
import { type KeptFields, keepFields } from "./kept-fields";
import { LimitSetter } from "./limit-setter";
import { Maker } from "./maker";
import { OpenDialog } from "./open-dialog";
import { Pack } from "./pack";
import { PackList } from "./pack-list";
import { ParReplay } from "./par-replay";
import { RatingCard } from "./rating-card";
import { Ratings } from "./ratings";
import { SaveDialog } from "./save-dialog";
import { SettingsForm } from "./settings-form";
import { WhyDialog } from "./why-dialog";

export async function openDesign(): Promise<{ pack: Pack; fields: KeptFields }> {
  return { pack: await Pack.open(), fields: await keepFields() };
}

export class DesignView {
  private readonly pack: Pack;
  private readonly ratings: Ratings;
  private readonly list: PackList;
  private readonly ratingCard: RatingCard;
  /** The parts whose jobs go on while another view is shown. */
  private readonly workers: { jobs: Job[] }[];
  private readonly opener: OpenDialog;
  private readonly parts: { draw(): void }[];
  private readonly dialogs: HTMLDialogElement[];
  private readonly parReplay = new ParReplay();
  private isVisible = false;

  constructor(
    { pack, fields }: Awaited<ReturnType<typeof openDesign>>,
    private readonly jobs: Jobs,
    play: (level: string) => void,
  ) {
    const draw = () => this.draw();
    const ratings = new Ratings(jobs, pack, fields);
    this.pack = pack;
    this.ratings = ratings;
    this.list = new PackList(pack, ratings, draw);
    this.ratingCard = new RatingCard(pack, ratings);
    const maker = new Maker(pack, jobs, fields, draw);
    const why = new WhyDialog(pack, ratings, jobs, draw);
    const workers = [why, new LimitSetter(pack, jobs, draw), maker];
    const editors = [new LevelEditor(pack), new SettingsForm(pack)];
    this.workers = workers;
    this.parts = [this.list, new Curve(pack, ratings), this.ratingCard, ...workers, ...editors];
    this.opener = new OpenDialog(pack);
    this.dialogs = [this.opener, new SaveDialog(pack), maker, why].map((it) => it.dialog);

    for (const source of [pack.slice, pack.saved, fields, jobs]) source.subscribe(draw);
    bindUndo("design", pack.slice);
    onClick("try-level", () => play(pack.level));
    onClick("design-link", () => copyLink(pack.level));
    onClick("watch-par", () => {
      this.parReplay.open(pack.level, ratings.of(pack.level, "expert")?.value?.shots ?? []);
    });
    const toggle = byId("pack-toggle");
    onClick("pack-toggle", () => {
      toggle.ariaExpanded = `${toggle.ariaExpanded === "false"}`;
    });
  }

  setVisible(isVisible: boolean): void {
    // Otherwise the page would keep the previous view's scroll position, below the board.
    if (isVisible && !this.isVisible) scrollTo(0, 0);
    this.isVisible = isVisible;
    if (!isVisible) for (const dialog of this.dialogs) dialog.close();
    this.draw();
  }

  /** Selects `level`, which is added unless the pack has it. */
  open(level: string): void {
    const index = this.pack.levels.indexOf(level);
    if (index >= 0) {
      this.pack.select(index);
      return;
    }
    tell("The level was added to your pack.");
    const { ownLevels } = this.pack;
    this.pack.setLevels([...ownLevels, level], ownLevels.length);
  }

  openFiles(files: OpenedFile[]): void {
    this.opener.open(files);
  }

  private drawFileStatus(): void {
    const { isInFile, isUntouched } = this.pack;
    const status = isInFile ? "All changes are in a file" : "Has changes that are not in a file";
    setText("pack-saved", isUntouched ? "A sample, until you change it" : status);
    byId("pack-saved").classList.toggle("caution", !isInFile && !isUntouched);
  }

  private draw(): void {
    if (!this.isVisible || this.parReplay.level !== this.pack.level) this.parReplay.close();
    const work = this.workers.flatMap(({ jobs }) => jobs);
    if (!this.isVisible) {
      this.jobs.want("design", work);
      return;
    }
    setText("pack-count", counted(this.pack.levels.length, "level"));
    setText("pack-name", this.pack.slice.state.fileName);
    this.drawFileStatus();
    for (const part of this.parts) part.draw();
    const bot = this.ratings.packBot;
    const rate = (some: string[]) => some.map((level) => this.ratings.job(level, bot));
    const urgent = [...this.ratingCard.jobs, ...rate(this.list.visibleLevels)];
    this.jobs.want("design", [...urgent, ...work, ...rate(this.pack.levels)]);
  }
}
