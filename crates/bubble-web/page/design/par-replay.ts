// Replays the shots of par, the shortest win found, in place of the editor.

import type { Game } from "bubble-game";
import type { Rating } from "#wasm";
import { Arena } from "../play/arena";
import { replay } from "../play/replay";
import { describeAim } from "../play/words";
import { nameOf, parseColour } from "../ui/colours";
import { byId, counted, onClick, setEnabled, setText } from "../ui/dom";

const AIM_MS = 1200;

export class ParReplay {
  private readonly arena = new Arena(byId("par-arena", HTMLCanvasElement));
  /** The level on show, if any. */
  level: string | undefined;
  private shots: Rating["shots"] = [];
  private fired = 0;
  private isPlaying = false;
  private timer: number | undefined;

  constructor() {
    // Par chooses its colours, so the bubble that was dealt next means nothing.
    this.arena.showsNext = false;
    onClick("par-play", () => {
      this.isPlaying = !this.isPlaying;
      this.goTo(this.isPlaying && this.isOver ? 0 : this.fired);
    });
    onClick("par-back", () => {
      this.isPlaying = false;
      this.goTo(this.fired - 1);
    });
    onClick("par-on", () => {
      this.isPlaying = false;
      this.goTo(this.fired);
      this.fire();
    });
    const leave = () => {
      this.close();
      byId("watch-par").focus({ preventScroll: true });
    };
    onClick("par-close", leave);
    byId("par-bar").addEventListener("keydown", ({ key }) => key === "Escape" && leave());
  }

  open(level: string, shots: Rating["shots"]): void {
    this.level = level;
    this.shots = shots;
    this.isPlaying = true;
    this.setShown(true);
    this.goTo(0);
    byId("par-play").focus({ preventScroll: true });
    byId("level-editor").scrollIntoView({ block: "nearest" });
  }

  close(): void {
    clearTimeout(this.timer);
    this.level = undefined;
    this.setShown(false);
    setText("par-status", "");
  }

  private get isOver(): boolean {
    return this.fired === this.shots.length;
  }

  private setShown(isShown: boolean): void {
    byId("level-editor").classList.toggle("watching", isShown);
    byId("par-bar").hidden = !isShown;
  }

  private goTo(fired: number): void {
    this.fired = fired;
    this.arena.show(this.currentGame());
    this.takeAim();
  }

  private async fire(): Promise<void> {
    const { level } = this;
    const angle = this.shots[this.fired]?.angle ?? 0;
    const turn = this.currentGame().fire(angle);
    this.fired++;
    clearTimeout(this.timer);
    this.drawButtons();
    const after = this.currentGame();
    const hasLanded = await this.arena.shoot(turn, after);
    if (hasLanded && level === this.level) this.takeAim();
  }

  private takeAim(): void {
    clearTimeout(this.timer);
    const shot = this.shots[this.fired];
    const guide = shot && this.currentGame().aim(shot.angle);
    Object.assign(this.arena, { angle: shot?.angle ?? 0, guide }).surface.invalidate();
    const count = `Shot ${this.fired + 1} of ${this.shots.length}`;
    const aim =
      shot &&
      guide &&
      `${count}: ${nameOf(parseColour(guide.landing.colour))}. ${describeAim(shot.angle, guide)}`;
    setText("par-status", aim ?? `Won in ${counted(this.fired, "shot")}.`);
    this.drawButtons();
    if (this.isPlaying) this.timer = window.setTimeout(() => this.fire(), AIM_MS);
  }

  private drawButtons(): void {
    if (this.isOver) this.isPlaying = false;
    setText("par-play", this.isPlaying ? "Pause" : this.isOver ? "Replay" : "Play");
    setEnabled("par-back", this.fired > 0);
    setEnabled("par-on", !this.isOver);
  }

  /** The game after the shots fired so far, with the next one loaded. */
  private currentGame(): Game {
    const game = replay({ level: this.level ?? "", seed: 0, moves: [] });
    for (const [index, { bubble, angle }] of this.shots.slice(0, this.fired + 1).entries()) {
      game.load(bubble);
      if (index < this.fired) game.fire(angle);
    }
    return game;
  }
}
