// Plays par's shots in place of the editor.

import type { ParShot } from "#wasm";
import { Arena } from "../play/arena";
import { replay } from "../play/save";
import { describeAim } from "../play/words";
import { nameOf } from "../ui/colours";
import { byId, setText } from "../ui/dom";

const AIM_MS = 800;
const SETTLE_MS = 700;
const PROMPT = "Choose a colour, and paint.";

const wait = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export class ParShow {
  private readonly arena = new Arena(byId("par-arena", HTMLCanvasElement));
  /** A run goes on for as long as these are its own shots. */
  private shots: ParShot[] | undefined;

  get isRunning(): boolean {
    return this.shots !== undefined;
  }

  stop(): void {
    this.setShots(undefined);
    setText("par-status", PROMPT);
  }

  async run(level: string, par: ParShot[]): Promise<void> {
    const [shots, match] = [[...par], replay({ level, seed: 0, angles: [] })];
    this.setShots(shots);
    byId("design-canvases").scrollIntoView({ block: "nearest" });
    for (const [index, { colour, angle }] of shots.entries()) {
      match.load(colour);
      const [guide, next] = [match.aim(angle), shots[index + 1]?.colour];
      Object.assign(this.arena, { angle, guide }).show({ ...match.field(), next });
      const aim = guide ? describeAim(angle, guide) : "";
      setText("par-status", `Shot ${index + 1} of ${shots.length}: ${nameOf(colour)}. ${aim}`);
      await wait(AIM_MS);
      if (this.shots !== shots) break;
      this.arena.guide = undefined;
      const turn = match.fire(angle);
      await this.arena.shoot(turn, {
        ...match.field(),
        loaded: next,
        next: shots[index + 2]?.colour,
      });
      await wait(SETTLE_MS);
      if (this.shots !== shots) break;
    }
    match.free();
    if (this.shots === shots) this.stop();
  }

  private setShots(shots: ParShot[] | undefined): void {
    this.shots = shots;
    byId("design-canvases").classList.toggle("watching", this.isRunning);
    setText("watch-par", this.isRunning ? "Stop" : "Watch par");
  }
}
