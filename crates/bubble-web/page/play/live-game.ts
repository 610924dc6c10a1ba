// The game that is on screen. It follows the saved game, and holds the player's aim and the hint.

import type { Game } from "bubble-game";
import type { Hint } from "#wasm";
import { byId, clamp, make, setText } from "../ui/dom";
import { Arena } from "./arena";
import { replay, type SavedGame } from "./replay";
import * as words from "./words";

/**
 * The aim snaps to the hint within this angle of its line, or within either distance of its ring.
 */
const SNAP = { degrees: 2, diameters: 0.7, pixels: 22 };

export class LiveGame {
  readonly arena = new Arena(byId("arena", HTMLCanvasElement));
  game: Game;
  /** The game before its first move. */
  start: Game;
  /** Where the pointer rests on the field, unless the keys have aimed since. */
  pointer: MouseEvent | undefined;
  private hint: number | undefined;

  constructor(
    private saved: SavedGame,
    private readonly onLanding: () => void,
  ) {
    this.game = replay(saved);
    this.start = replay({ ...saved, moves: [] });
    this.showAtRest();
  }

  get isReady(): boolean {
    return this.game.status === "playing" && !this.arena.isFlying;
  }

  /** Updates the game to match `saved`. If that has exactly one more shot, the shot is animated. */
  follow(saved: SavedGame): void {
    const { level, seed, moves } = this.saved;
    const isSameDeal = saved.level === level && saved.seed === seed;
    const goesOn = isSameDeal && moves.every((move, index) => move === saved.moves[index]);
    const [move, ...later] = saved.moves.slice(moves.length);
    this.saved = saved;
    if (goesOn && move === undefined) return;
    if (goesOn && typeof move === "number" && later.length === 0 && this.isReady) {
      this.fire(move);
      return;
    }
    this.game = replay(saved);
    this.start = replay({ ...saved, moves: [] });
    // An undone shot leaves the cannon aimed as it was.
    const undone = moves[saved.moves.length];
    if (!isSameDeal) this.arena.angle = 0;
    else if (typeof undone === "number") this.arena.angle = undone;
    this.showAtRest();
  }

  aimAt(pointer: MouseEvent): void {
    this.pointer = pointer;
    const { x, y } = this.arena.pointOf(pointer);
    const angle = this.game.angleTowards({ x, y });
    const ring = this.arena.hint?.landing;
    const reach = Math.max(SNAP.diameters, SNAP.pixels / this.arena.scale);
    const isOnRing = ring && Math.hypot(ring.x - x, ring.y - y) < reach;
    const isOnLine = Math.abs(angle - (this.hint ?? Infinity)) < SNAP.degrees;
    this.aim(isOnRing || isOnLine ? (this.hint ?? angle) : angle);
  }

  turnBy(degrees: number): void {
    this.pointer = undefined;
    this.aim(this.arena.angle + degrees);
    this.announceAim("");
  }

  /** Points the cannon at the hint again. Returns false if there is no hint. */
  returnToHint(): boolean {
    if (this.hint !== undefined) this.showHint({ angle: this.hint, swaps: false });
    return this.hint !== undefined;
  }

  showHint({ angle, swaps }: Hint): void {
    this.hint = angle;
    this.aim(angle);
    this.arena.hint = this.arena.guide;
    this.announceAim(swaps ? `Hint: swapped. ${words.describeCannon(this.game)} ` : "Hint: ");
  }

  private aim(degrees: number): void {
    const { maxAngle } = this.game.field;
    this.arena.angle = clamp(degrees, -maxAngle, maxAngle);
    this.arena.guide = this.game.aim(this.arena.angle);
    this.arena.surface.invalidate();
  }

  private announceAim(prefix: string): void {
    const { angle, guide } = this.arena;
    if (guide) setText("play-status", prefix + words.describeAim(angle, guide));
  }

  private async fire(angle: number): Promise<void> {
    const turn = this.game.fire(angle);
    this.arena.angle = angle;
    if (!(await this.arena.shoot(turn, this.game.clone()))) return;
    this.describe(words.describeTurn(turn));
    this.onLanding();
  }

  private showAtRest(): void {
    this.arena.show(this.game.clone());
    this.describe("");
  }

  private describe(news: string): void {
    this.hint = undefined;
    this.arena.hint = undefined;
    // A click fires towards the pointer, so the guide must point there too.
    if (this.pointer) this.aimAt(this.pointer);
    else this.aim(this.arena.angle);
    setText("play-status", news + words.describeCannon(this.game));
    const rows = words.describeRows(this.game);
    byId("play-rows").replaceChildren(...rows.map((row) => make("li", {}, row)));
  }
}
