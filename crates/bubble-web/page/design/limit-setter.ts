// "Set all limits", which gives each level the shot limit that meets its target, as `tune` does.

import type { Job } from "../jobs/messages";
import type { Jobs } from "../jobs/queue";
import { factsOf } from "../level";
import { byId, counted, make, setText } from "../ui/dom";
import { tell, warn } from "../ui/notice";
import { configured } from "./level";
import type { Pack } from "./pack";
import { firstFew, sentence } from "./words";

export class LimitSetter {
  private isRunning = false;

  constructor(
    private readonly pack: Pack,
    private readonly queue: Jobs,
    private readonly redraw: () => void,
  ) {
    byId("set-limits").addEventListener("click", ({ detail }) => {
      if (detail > 1) return;
      if (pack.bot || this.isRunning) this.setRunning(!this.isRunning);
      else warn("No level has a target yet. Set one under Shots, where “For all” copies it.");
      this.finishIfDone();
    });
    pack.onReplace(() => this.setRunning(false));
    queue.subscribe(() => this.finishIfDone());
    // An edit can remove the last level that was still to be tuned.
    pack.slice.subscribe(() => this.finishIfDone());
  }

  get jobs(): Job[] {
    const levels = this.isRunning ? this.pack.levels : [];
    return levels.filter((level) => factsOf(level).settings.target).map((level) => ["tune", level]);
  }

  draw(): void {
    const { jobs } = this;
    const done = jobs.filter((job) => this.queue.get(...job)).length;
    setText("set-limits", this.isRunning ? `Stop (${done} of ${jobs.length})` : "Set all limits");
  }

  private setRunning(isRunning: boolean): void {
    this.isRunning = isRunning;
    this.redraw();
  }

  /** All the limits change together, so that they make one undo step. */
  private finishIfDone(): void {
    const { jobs, pack } = this;
    if (!this.isRunning || !jobs.every((job) => this.queue.get(...job))) return;
    const problems: string[] = [];
    const levels = pack.levels.map((level, index) => {
      const { value, error } = this.queue.get("tune", level) ?? {};
      const problem = error ? `was not tuned: ${error}` : value?.problem;
      if (problem) problems.push(sentence(`Level ${index + 1} ${problem}`));
      return value ? configured(level, { shot_limit: value.limit }) : level;
    });
    const changed = levels.filter((level, index) => level !== pack.levels[index]).length;
    const summary = `Changed ${counted(changed, "limit")}, in ${counted(jobs.length, "level")} with a target.`;
    this.setRunning(false);
    pack.setLevels(levels);
    const lines = firstFew(problems).map((problem) => make("p", {}, problem));
    if (lines.length > 0) warn(summary, ...lines);
    else tell(summary);
  }
}
