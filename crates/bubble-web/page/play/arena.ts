// Shows a game, and animates its turns. With reduced motion, a turn shows only its result.

import type { Field, Trajectory, Turn } from "#wasm";
import { clamp, prefersStillness } from "../ui/dom";
import { type Point, Surface, theme } from "../ui/surface";
import * as draw from "./draw";
import { type Effect, effectsOf } from "./effects";

/** In diameters a second. A long flight goes faster, so as to end in time. */
const SPEED = 24;
const LONGEST_FLIGHT = 0.8;
const RELOAD = 0.2;
const CEILING_DROP = 0.3;

const now = () => performance.now() / 1000;

export class Arena {
  angle = 0;
  guide: Trajectory | undefined;
  hint: Trajectory | undefined;
  readonly surface: Surface;
  private field: Field | undefined;
  private flight: { path: Trajectory; after: Field; start: number; seconds: number } | undefined;
  private effects: { effect: Effect; start: number }[] = [];
  /** The last landing, and where the ceiling was then. */
  private landing = { at: { x: 0, y: 0 }, ceiling: 0, time: -Infinity };

  constructor(canvas: HTMLCanvasElement) {
    this.surface = new Surface(canvas, (pen) => this.draw(pen));
  }

  get isFlying(): boolean {
    return this.flight !== undefined;
  }

  /** Stops any animation. */
  show(field: Field): void {
    [this.field, this.flight, this.effects] = [field, undefined, []];
    this.landing.time = -Infinity;
    this.surface.invalidate();
  }

  /** Resolves as the shot lands, or to false if `show` came first. */
  async shoot(turn: Turn, after: Field): Promise<boolean> {
    if (prefersStillness()) {
      this.show(after);
      return true;
    }
    const seconds = Math.min(turn.path.length / SPEED, LONGEST_FLIGHT);
    const flight = { path: turn.path, after, start: now(), seconds };
    this.flight = flight;
    this.surface.invalidate();
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    if (this.flight !== flight) return false;
    const { ceiling } = this.field ?? after;
    this.landing = { at: turn.path.landing, ceiling, time: now() };
    [this.field, this.flight] = [after, undefined];
    this.effects.push(...effectsOf(turn).map((effect) => ({ effect, start: now() })));
    this.surface.invalidate();
    return true;
  }

  /** A pointer's place in the field. */
  pointOf(event: MouseEvent): Point {
    const { x, y } = this.surface.pointOf(event);
    return { x: x / this.scale, y: y / this.scale + draw.TOP };
  }

  private get scale(): number {
    return this.surface.width / (this.field?.width ?? 1);
  }

  private draw(pen: CanvasRenderingContext2D): void {
    const { field, flight } = this;
    if (!field) return;
    const time = now();
    const sinceLanding = time - this.landing.time;
    pen.scale(this.scale, this.scale);
    pen.translate(0, -draw.TOP);

    draw.drawFloor(pen, field);
    const lift = (field.ceiling - this.landing.ceiling) * (1 - ease(sinceLanding / CEILING_DROP));
    draw.drawCeiling(pen, field, field.ceiling - lift);
    for (const { x, y, colour } of field.bubbles) {
      draw.drawBubble(pen, colour, { x, y: y - lift + this.ripple({ x, y }, sinceLanding) });
    }
    if (!flight && this.hint) draw.drawHint(pen, this.hint);
    if (!flight && this.guide) draw.drawGuide(pen, this.guide);
    this.drawShooter(pen, field, flight ? ease((time - flight.start) / RELOAD) : 1);
    if (flight) {
      const distance = (flight.path.length * (time - flight.start)) / flight.seconds;
      draw.drawBubble(pen, flight.path.landing.colour, draw.pointAlong(flight.path, distance));
    }

    this.effects = this.effects.filter(({ effect, start }) => time - start < effect.end);
    for (const { effect, start } of this.effects) {
      effect.draw(pen, time - start);
      pen.globalAlpha = 1;
    }
    if (flight || this.effects.length > 0 || sinceLanding < 0.5) this.surface.invalidate();
  }

  /** The bubbles near a landing give a little, and spring back. */
  private ripple({ x, y }: Point, seconds: number): number {
    if (seconds > 0.4) return 0;
    const nearness = Math.max(
      0,
      1 - Math.hypot(x - this.landing.at.x, y - this.landing.at.y) / 2.5,
    );
    return -0.14 * nearness * (1 - seconds / 0.4) * Math.sin(22 * seconds);
  }

  /** The next bubble rolls into the cannon as `reload` goes from 0 to 1. */
  private drawShooter(pen: CanvasRenderingContext2D, field: Field, reload: number): void {
    const [{ loaded, next }, waiting] = [this.flight?.after ?? field, draw.nextPlace(field)];
    draw.drawCannon(pen, field, this.angle, 1 - reload);
    if (loaded) {
      draw.drawBubble(pen, loaded, draw.between(waiting, field.cannon, reload), 0.75 + reload / 4);
    }
    if (next) {
      draw.drawBubble(pen, next, waiting, 0.75 * reload);
      draw.drawText(pen, "next", { x: waiting.x, y: field.cannon.y + 0.85 }, 0.28, theme().muted);
    }
  }
}

function ease(progress: number): number {
  return 1 - (1 - clamp(progress, 0, 1)) ** 3;
}
