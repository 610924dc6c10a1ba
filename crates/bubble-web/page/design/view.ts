// Design: paints a level, and rates it after each change.

import { type Cell, Level, type Rating } from "#wasm";
import { Toolbox } from "../board/toolbox";
import { BoardView, type Editor } from "../board/view";
import ours from "../play/levels.txt";
import type { Ratings } from "../play/ratings";
import type { Store } from "../play/store";
import { byId, counted, onClick, onUndoKey, setEnabled, setText } from "../ui/dom";
import { download } from "../ui/files";
import { ParShow } from "./show-par";

export class DesignView implements Editor {
  private readonly toolbox = new Toolbox("design", () => this.parShow.stop());
  private readonly board = new BoardView("design", this);
  private readonly parShow = new ParShow();
  private readonly history: string[] = [];
  private level: Level;
  private rating: Rating | undefined;
  private isRating = false;
  /** Whether the next change starts a new step for undo. */
  private isAtCheckpoint = true;

  constructor(
    private readonly store: Store,
    private readonly ratings: Ratings,
    play: (level: string) => void,
  ) {
    this.level = new Level(store.save.draft ?? ours);
    this.toolbox.setColours(Level.palette());
    onClick("design-clear", () => this.edit(true, () => this.level.clear()));
    onClick("design-undo", () => this.undo());
    onUndoKey(byId("design-view"), () => this.undo());
    onClick("try-level", () => play(this.level.text()));
    onClick("save-level", () => download("level.txt", new Blob([this.level.text()])));
    onClick("watch-par", () => {
      if (this.parShow.isRunning) this.parShow.stop();
      else this.parShow.run(this.level.text(), this.rating?.par ?? []);
    });
  }

  setVisible(isVisible: boolean): void {
    if (isVisible) this.show();
    else this.parShow.stop();
  }

  /** Undo brings back the level that this replaces. */
  open(text: string): void {
    this.edit(true, () => this.replace(text));
  }

  isDrawing(): boolean {
    return true;
  }

  apply(cells: Cell[], isNew: boolean): void {
    const { tool } = this.toolbox;
    const colour = typeof tool === "number" ? tool : undefined;
    this.edit(isNew, () => {
      for (const { row, col } of cells) this.level.paint(row, col, colour);
    });
  }

  paint({ row, col }: Cell, colour: number | undefined): void {
    this.edit(true, () => this.level.paint(row, col, colour));
  }

  private replace(text: string): void {
    this.level.free();
    this.level = new Level(text);
  }

  private edit(isNew: boolean, change: () => void): void {
    const before = this.level.text();
    this.isAtCheckpoint ||= isNew;
    change();
    if (this.level.text() === before) return;
    if (this.isAtCheckpoint) this.history.push(before);
    this.isAtCheckpoint = false;
    this.onChange();
  }

  private undo(): void {
    const text = this.history.pop();
    if (text === undefined) return;
    this.replace(text);
    this.onChange();
  }

  private onChange(): void {
    this.store.update({ draft: this.level.text() });
    this.show();
  }

  private show(): void {
    const [hasBubbles, floating] = [this.level.bubbles() > 0, this.level.floating()];
    this.parShow.stop();
    this.board.show(this.level.picture());
    const warning = `${counted(floating, "floating bubble")} will fall at the first pop.`;
    setText("design-warning", floating > 0 ? warning : "");
    setEnabled("design-undo", this.history.length > 0);
    for (const id of ["try-level", "save-level", "design-clear"]) setEnabled(id, hasBubbles);
    this.rate();
  }

  /** One rating runs at a time, so a stroke does not queue one for each of its cells. */
  private async rate(): Promise<void> {
    setEnabled("watch-par", false);
    byId("rating").ariaBusy = "true";
    if (this.isRating) return;
    this.isRating = true;
    for (let rated = ""; rated !== this.level.text(); ) {
      rated = this.level.text();
      this.rating = this.level.bubbles() > 0 ? await this.ratings.of(rated) : undefined;
    }
    this.isRating = false;
    this.showRating();
  }

  private showRating(): void {
    const { rating } = this;
    byId("rating").ariaBusy = "false";
    setEnabled("watch-par", Boolean(rating?.par));
    setText("rating-par", rating?.par?.length ?? "–");
    setText("rating-median", rating?.median ?? "–");
    setText("rating-won", rating ? `${Math.round((100 * rating.won) / rating.games)}%` : "–");
    setText("rating-text", rating ? describeRating(rating) : "Paint some bubbles to get a rating.");
  }
}

function describeRating({ par, won, games, good }: Rating): string {
  const search = par ? `Par is ${counted(par.length, "shot")}.` : "The search found no way to win.";
  const best = good ? `, and the best twentieth of those in ${counted(good, "shot")}` : "";
  return `${search} The bot won ${won} of ${games} games${best}.`;
}
