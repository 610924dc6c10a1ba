// The "Make me levels" dialog, which generates levels. Each level is added to the pack as soon as
// it is ready, so stopping or reloading loses none.

import type { MakeRequest } from "#wasm";
import type { Job } from "../jobs/messages";
import type { Jobs } from "../jobs/queue";
import { factsOf } from "../level";
import { byId, counted, make, randomSeed, setText } from "../ui/dom";
import { tell, warn } from "../ui/notice";
import { dialogById } from "./dialog";
import type { KeptFields } from "./kept-fields";
import { MAX_LEVELS, type Pack } from "./pack";
import { sentence } from "./words";

interface Run {
  input: string;
  wanted: number;
  /** The levels that have joined the pack. */
  made: string[];
  shortfalls: string[];
  /** Merges all the generated levels into one undo step. */
  gesture: symbol;
}

const field = (name: string) => byId(`make-${name}`, HTMLInputElement);
const numberIn = (name: string) => field(name).valueAsNumber;

export class Maker {
  readonly dialog = dialogById("make-dialog");
  private run: Run | undefined;

  constructor(
    private readonly pack: Pack,
    private readonly queue: Jobs,
    private readonly fields: KeptFields,
    private readonly redraw: () => void,
  ) {
    byId("make").addEventListener("click", ({ detail }) => {
      // The second click of a double click on Stop would open the dialog.
      if (this.run) this.finish(this.run);
      else if (detail < 2) this.dialog.showModal();
    });
    this.dialog.addEventListener("submit", () => this.start());
    queue.subscribe(() => this.collect());
    pack.slice.onUserChange((change) => change === "undo or redo" && this.stopIfUndone());
    pack.onReplace(() => this.run && this.finish(this.run, "the pack was replaced"));
  }

  get jobs(): Job[] {
    return this.run ? [["make", this.run.input]] : [];
  }

  draw(): void {
    const { run } = this;
    setText("make", run ? "Stop" : "Make me levels…");
    byId("making").hidden = !run;
    setText("making-text", run ? `Making level ${run.made.length + 1} of ${run.wanted}…` : "");
    byId("making-progress", HTMLProgressElement).value = run ? run.made.length / run.wanted : 0;

    const isOne = numberIn("count") === 1;
    byId("make-rise").hidden = isOne;
    field("hardest").disabled = isOne;
    field("most").min = field("fewest").value;
    const { rows, cols } = factsOf(this.pack.level).settings;
    const model = `the ${rows}×${cols} field, the rules and the kinds of stone and special of level ${this.pack.selected + 1}`;
    setText("make-model", `New levels get ${model}, and go at the end of the pack.`);
  }

  private start(): void {
    const levels = numberIn("count");
    const bot = byId("make-bot", HTMLSelectElement).value === "casual" ? "casual" : "expert";
    const request: MakeRequest = {
      model: this.pack.level,
      toml: this.pack.game?.toml,
      levels,
      medians: [numberIn("easiest"), numberIn(levels === 1 ? "easiest" : "hardest")],
      colours: [numberIn("fewest"), numberIn("most")],
      bot,
      winRate: numberIn("win-rate") || undefined,
      seed: randomSeed(),
      earlier: this.pack.ownLevels,
    };
    const input = JSON.stringify(request);
    this.run = { input, wanted: levels, made: [], shortfalls: [], gesture: Symbol() };
    // Show the curve of the bot that the targets are for.
    this.fields.amend({ ...this.fields.state, "pack-bot": bot });
    this.redraw();
  }

  private collect(): void {
    const { run, pack } = this;
    if (!run) return;
    const { value, error, isDone } = this.queue.get("make", run.input) ?? {};
    if (value && value.number > run.made.length) {
      if (pack.levels.length >= MAX_LEVELS) {
        this.finish(run, "the pack is full");
        return;
      }
      run.made.push(value.level);
      const levels = [...pack.ownLevels, value.level];
      if (value.shortfall) run.shortfalls.push(`Level ${levels.length}: ${value.shortfall}.`);
      pack.setLevels(levels, pack.selected, run.gesture);
    }
    if (isDone) this.finish(run, error);
  }

  /** Undoing the new levels means that the user does not want more of them. */
  private stopIfUndone(): void {
    const { run, pack } = this;
    const latest = run?.made.at(-1);
    if (!run || !latest || pack.levels.includes(latest)) return;
    const made = run.made.filter((level) => pack.levels.includes(level));
    this.finish({ ...run, made, shortfalls: [] }, "the new levels were undone");
  }

  private finish({ made: { length: made }, wanted, shortfalls }: Run, error?: string): void {
    this.run = undefined;
    const summary = `Made ${made < wanted ? `${made} of ` : ""}${counted(wanted, "level")}.`;
    const others = `${counted(shortfalls.length - 1, "other level")} also missed the target.`;
    const problems = [
      shortfalls[0],
      shortfalls[1] && others,
      error && sentence(`It stopped: ${error}`),
    ];
    const lines = problems.flatMap((problem) => (problem ? [make("p", {}, problem)] : []));
    if (lines.length > 0) warn(summary, ...lines);
    else tell(summary);
    this.redraw();
  }
}
