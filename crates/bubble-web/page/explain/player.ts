// The controls that step through the searches of one case, or play them.

import type { BoardCell, Look, Picture, Story } from "#wasm";
import type { BoardView } from "../board/view";
import { byId, clamp, make, onClick, setEnabled, setText } from "../ui/dom";
import { icon } from "../ui/sprites";
import { onThemeChange } from "../ui/surface";

/** The longest and shortest duration of a step, and the target duration of the whole animation. */
const STEP_MS = { most: 1400, least: 40, whole: 25_000 };
const QUEUE_SHOWN = 40;
const LEGEND: [Look, string][] = [
  ["queued", "in the queue"],
  ["visited", "reached"],
  ["unreached", "not reached"],
  ["popped", "popped"],
  ["dropped", "dropped"],
  ["floating", "already floating"],
];

export class Player {
  step = 0;
  private story: Story | undefined;
  private timer: number | undefined;
  private readonly slider = byId("step", HTMLInputElement);

  constructor(private readonly board: BoardView) {
    onClick("step-back", () => this.seek(this.step - 1));
    onClick("step-on", () => this.seek(this.step + 1));
    onClick("step-play", () => (this.timer === undefined ? this.play() : this.pause()));
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    onThemeChange(() => this.show(this.step));
  }

  setStory(story: Story | undefined, at: "start" | "end"): void {
    this.story = story;
    this.slider.max = `${this.last}`;
    this.pause();
    this.show(at === "start" ? 0 : this.last, false);
  }

  seek(step: number): void {
    this.pause();
    this.show(step);
  }

  pause(): void {
    clearInterval(this.timer);
    this.setTimer(undefined);
  }

  private get last(): number {
    return this.story?.lastStep ?? 0;
  }

  private play(): void {
    this.show(this.step === this.last ? 0 : this.step + 1);
    if (this.step === this.last) return;
    const advance = () => {
      this.show(this.step + 1);
      if (this.step === this.last) this.pause();
    };
    const period = clamp(STEP_MS.whole / this.last, STEP_MS.least, STEP_MS.most);
    this.setTimer(window.setInterval(advance, period));
  }

  private setTimer(timer: number | undefined): void {
    this.timer = timer;
    byId("step-play").classList.toggle("playing", timer !== undefined);
    setText("step-play-label", timer === undefined ? "Play the search" : "Pause");
  }

  private show(wanted: number, mayAnimate = true): void {
    const step = clamp(wanted, 0, this.last);
    const frame = this.story?.frame(step);
    this.board.show(frame?.picture, mayAnimate && step === this.step + 1);
    this.step = step;
    this.slider.value = `${step}`;
    this.slider.ariaValueText = `${step + 1} of ${this.last + 1}: ${frame?.title ?? ""}`;
    setEnabled("step-back", step > 0);
    setEnabled("step-on", step < this.last);
    setText("step-count", `${step + 1} / ${this.last + 1}`);
    setText("step-title", frame ? `${frame.title}. ` : "");
    setText("step-sentence", frame?.sentence ?? "");
    showQueue(frame?.queue ?? []);
    byId("legend").replaceChildren(...(frame ? legendOf(frame.picture) : []));
  }
}

function showQueue(queue: BoardCell[]): void {
  const places = queue.slice(0, QUEUE_SHOWN).map(({ row, col }) => `${row + 1},${col + 1}`);
  if (queue.length > QUEUE_SHOWN) places.push(`and ${queue.length - QUEUE_SHOWN} more`);
  byId("queue").replaceChildren(...places.map((place) => make("li", {}, place)));
}

/** One legend entry for each look in the picture, illustrated by a bubble that has it. */
function legendOf({ rows }: Picture): HTMLElement[] {
  return LEGEND.flatMap(([look, name]) => {
    const row = rows.find(({ looks }) => looks.includes(look));
    const colour = row?.colours[row.looks.indexOf(look)];
    return colour ? [make("li", {}, icon(colour, look), name)] : [];
  });
}
