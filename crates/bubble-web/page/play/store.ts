// Keeps the save in the browser's local storage.

import { warn } from "../ui/notice";
import { emptySave, readSave, type Save, type Score, scoreKey } from "./save";

const KEY = "bubble.save";
/** A save that could not be read is copied here before anything replaces it. */
const UNREAD_KEY = "bubble.save.unread";

export class Store {
  save: Save = emptySave();
  private hasWarned = false;

  constructor() {
    this.load();
    // Following another tab's writes keeps this one from undoing them.
    addEventListener("storage", ({ key }) => {
      if (key === KEY) this.load();
    });
  }

  best(level: string): Score | undefined {
    return this.save.best[scoreKey(level)];
  }

  /** Says whether the score is the best so far. */
  record(level: string, score: Score): boolean {
    const isBest = score.shots < (this.best(level)?.shots ?? Infinity);
    if (isBest) this.update({ best: { ...this.save.best, [scoreKey(level)]: score } });
    return isBest;
  }

  update(change: Partial<Save>): void {
    this.save = { ...this.save, ...change };
    try {
      localStorage.setItem(KEY, JSON.stringify(this.save));
    } catch {
      if (!this.hasWarned) warn("The browser will not store your progress, so a reload loses it.");
      this.hasWarned = true;
    }
  }

  private load(): void {
    try {
      const json = localStorage.getItem(KEY);
      if (json === null) return;
      const { save, fault } = readSave(json);
      this.save = save;
      if (!fault) return;
      warn(
        `The saved game ${fault}. What could be read has been kept, and there is a copy in the ` +
          `browser’s storage as “${UNREAD_KEY}”.`,
      );
      localStorage.setItem(UNREAD_KEY, json);
    } catch {
      // Storage is refused. `update` says so, once there is something to lose.
    }
  }
}
