// Shows a game, and animates its turns. With reduced motion, a turn shows only its result.

import { type Flight, type Game, pointAlong, type Turn } from "bubble-game";
import { clamp, prefersReducedMotion } from "../ui/dom";
import { type Point, Surface, theme } from "../ui/surface";
import * as draw from "./draw";
import { type Effect, effectsOf } from "./effects";
import * as scenery from "./scenery";

/** A shot's speed, in diameters a second. A long flight goes faster, so that it ends in time. */
const SPEED = 24;
const LONGEST_FLIGHT_SECONDS = 0.8;
const RELOAD_SECONDS = 0.2;
/** How long the bubbles take to slide down or up: a fixed time, and more for each diameter. */
const SLIDE_SECONDS = { fixed: 0.25, perDiameter: 0.1, most: 1 };

const now = () => performance.now() / 1000;

export class Arena {
  angle = 0;
  showsNext = true;
  guide: Flight | undefined;
  hint: Flight | undefined;
  readonly surface: Surface;
  private game: Game | undefined;
  private flight: { path: Flight; after: Game; start: number; seconds: number } | undefined;
  /** `origin` is the value of `totalShift` when the effect's turn began. */
  private effects: { effect: Effect; start: number; origin: number }[] = [];
  /** The last landing, and how far the bubbles had to slide after it. */
  private landing = { at: { x: 0, y: 0 }, slide: 0, time: -Infinity };
  /** How far all turns together have moved the bubbles down. */
  private totalShift = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.surface = new Surface(canvas, (pen) => this.draw(pen));
  }

  get isFlying(): boolean {
    return this.flight !== undefined;
  }

  /** The number of CSS pixels in one diameter. */
  get scale(): number {
    return this.game ? this.surface.width / scenery.frameOf(this.game).width : 1;
  }

  /** Stops any animation, and shows `game`, which must not be changed afterwards. */
  show(game: Game): void {
    const { width, height } = scenery.frameOf(game);
    this.surface.canvas.parentElement?.style.setProperty("--shape", `${width / height}`);
    this.game = game;
    this.flight = undefined;
    this.effects = [];
    this.landing.time = -Infinity;
    this.surface.invalidate();
  }

  /**
   * Animates a turn. Resolves to true when the shot lands, or to false if `show` interrupted it.
   */
  async shoot(turn: Turn, after: Game): Promise<boolean> {
    if (prefersReducedMotion()) {
      this.show(after);
      return true;
    }
    const seconds = Math.min(turn.flight.length / SPEED, LONGEST_FLIGHT_SECONDS);
    const flight = { path: turn.flight, after, start: now(), seconds };
    this.flight = flight;
    this.surface.invalidate();
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    if (this.flight !== flight) return false;
    const [start, origin] = [now(), this.totalShift];
    // A quick player lands a shot before the last slide has ended, and the bubbles must not jump.
    const slide = turn.shift + this.liftAt(start);
    const { x, y } = turn.flight.landing;
    this.landing = { at: { x, y: y + turn.shift }, slide, time: start };
    this.totalShift += turn.shift;
    this.game = after;
    this.flight = undefined;
    const effects = effectsOf(turn, after);
    this.effects.push(...effects.map((effect) => ({ effect, start, origin })));
    this.surface.invalidate();
    return true;
  }

  /** Converts a pointer's position to a point of the field. */
  pointOf(event: MouseEvent): Point {
    const { x, y } = this.surface.pointOf(event);
    if (!this.game) return { x, y };
    const { left, top, width } = scenery.frameOf(this.game);
    const scale = width / this.surface.canvas.clientWidth;
    return { x: left + x * scale, y: top + y * scale };
  }

  private draw(pen: CanvasRenderingContext2D): void {
    const { game, flight } = this;
    if (!game) return;
    const time = now();
    const sinceLanding = time - this.landing.time;
    const { left, top, width } = scenery.frameOf(game);
    pen.scale(this.surface.width / width, this.surface.width / width);
    pen.translate(-left, -top);

    scenery.drawFloor(pen, game);
    const lift = this.liftAt(time);
    scenery.drawTopRowGoal(pen, game, lift);
    for (const bubble of game.allBubbles) {
      const y = bubble.y - lift + this.ripple(bubble, sinceLanding);
      if (y > top - 0.5) draw.drawBubble(pen, game, bubble.colour, { x: bubble.x, y });
    }
    // A new row slides out from behind a ceiling that stays.
    scenery.drawCeiling(
      pen,
      game,
      game.field.ceiling - (game.pressure?.kind === "newRow" ? 0 : lift),
    );
    scenery.drawRowsAbove(pen, game);
    // A path is computed for where the bubbles will stop, so it waits until they nearly have.
    const showsPaths = !flight && Math.abs(lift) < 0.3;
    if (showsPaths && this.hint) draw.drawHint(pen, this.hint, this.scale);
    if (showsPaths && this.guide) draw.drawGuide(pen, game, this.guide);
    this.drawShooter(pen, game, flight ? ease((time - flight.start) / RELOAD_SECONDS) : 1);
    if (flight) {
      const distance = (flight.path.length * (time - flight.start)) / flight.seconds;
      draw.drawBubble(pen, game, flight.path.landing.colour, pointAlong(flight.path, distance));
    }

    this.effects = this.effects.filter(({ effect, start }) => time - start < effect.end);
    for (const { effect, start, origin } of this.effects) {
      pen.save();
      pen.translate(0, this.totalShift - origin - lift);
      effect.draw(pen, time - start);
      pen.restore();
    }
    const isMoving = flight || this.effects.length > 0 || sinceLanding < SLIDE_SECONDS.most;
    if (isMoving) this.surface.invalidate();
  }

  /** How far above their final positions the sliding bubbles are at `time`. */
  private liftAt(time: number): number {
    const { slide, time: start } = this.landing;
    const { fixed, perDiameter, most } = SLIDE_SECONDS;
    const seconds = Math.min(most, fixed + perDiameter * Math.abs(slide));
    const progress = clamp((time - start) / seconds, 0, 1);
    return (slide * (1 + Math.cos(Math.PI * progress))) / 2;
  }

  /** How far a bubble near the landing is displaced, as it wobbles from the impact. */
  private ripple({ x, y }: Point, seconds: number): number {
    if (seconds > 0.4) return 0;
    const nearness = Math.max(
      0,
      1 - Math.hypot(x - this.landing.at.x, y - this.landing.at.y) / 2.5,
    );
    return -0.14 * nearness * (1 - seconds / 0.4) * Math.sin(22 * seconds);
  }

  /** The next bubble rolls into the cannon as `reload` goes from 0 to 1. */
  private drawShooter(pen: CanvasRenderingContext2D, game: Game, reload: number): void {
    const { loaded, next, rules } = this.flight?.after ?? game;
    const waiting = scenery.nextPlace(game);
    const size = 0.75 * Math.sqrt(scenery.frameOf(game).zoom);
    scenery.drawCannon(pen, game, this.angle, 1 - reload);
    if (loaded !== undefined) {
      const at = draw.between(waiting, game.field.cannon, reload);
      draw.drawBubble(pen, game, loaded, at, size + (1 - size) * reload);
    }
    if (next !== undefined && this.showsNext) {
      draw.drawBubble(pen, game, next, waiting, size * reload);
      scenery.drawFloorLabel(pen, game, rules.may_swap ? "swap" : "next", waiting.x, theme().muted);
    }
  }
}

function ease(progress: number): number {
  return 1 - (1 - clamp(progress, 0, 1)) ** 3;
}
