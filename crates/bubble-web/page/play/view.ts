// Play: one game at a time, its panel, and its ending.

import { Coach, type Field, type Match } from "#wasm";
import * as dom from "../ui/dom";
import { tell } from "../ui/notice";
import { Arena } from "./arena";
import { listen } from "./controls";
import { Levels, starsText } from "./levels";
import type { Ratings } from "./ratings";
import { replay, type SavedGame } from "./save";
import type { Store } from "./store";
import * as words from "./words";

const { byId, clamp, counted, make, onClick, setEnabled, setText } = dom;

/** A pointer within this many degrees of the hint takes it exactly. */
const HINT_SNAP = 2;

export class PlayView {
  private readonly arena = new Arena(byId("arena", HTMLCanvasElement));
  private readonly coach = new Coach();
  private readonly levels: Levels;
  private game: SavedGame;
  private match: Match;
  private field: Field;
  private hint: number | undefined;

  constructor(
    private readonly store: Store,
    private readonly ratings: Ratings,
    edit: (level: string) => void,
  ) {
    this.levels = new Levels(store, (place) => this.choose(place));
    const saved = store.save.game ?? newGame(this.levels.all[0] ?? "", 0);
    this.game = { ...saved, place: this.levels.placeOf(saved.level, saved.place) };
    this.match = replay(this.game);
    this.field = this.match.field();

    const restart = () => this.start(this.game.level, this.game.place);
    const [undo, hint] = [() => this.undo(), () => this.showHint()];
    for (const id of ["play-undo", "ending-undo"]) onClick(id, undo);
    for (const id of ["restart", "ending-again"]) onClick(id, restart);
    onClick("hint", hint);
    onClick("ending-next", () => this.choose(this.game.place + 1));
    onClick("edit-level", () => edit(this.game.level));
    dom.onUndoKey(byId("play-view"), undo);
    listen(this.arena, {
      aimAt: ({ x, y }) => {
        const angle = this.match.angleTowards(x, y);
        this.aim(
          this.hint !== undefined && Math.abs(angle - this.hint) < HINT_SNAP ? this.hint : angle,
        );
      },
      turnBy: (degrees) => {
        this.aim(this.arena.angle + degrees);
        this.announceAim("");
      },
      isInField: ({ y }) => y < this.field.cannon.y,
      fire: () => this.fire(),
      shortcuts: { u: undo, h: hint, r: restart },
    });
  }

  setVisible(isVisible: boolean): void {
    if (isVisible) this.showGame();
  }

  /** Says whether it held a level. */
  openFile(name: string, text: Uint8Array): boolean {
    const place = this.levels.open(name, text);
    if (place !== undefined) this.choose(place);
    return place !== undefined;
  }

  tryLevel(level: string): void {
    this.start(level, this.levels.placeOf(level, 0));
  }

  private choose(place: number): void {
    this.start(this.levels.all[place] ?? this.game.level, place);
  }

  private start(level: string, place: number): void {
    this.game = newGame(level, place);
    this.match.free();
    this.match = replay(this.game);
    this.arena.angle = 0;
    this.save();
    this.showGame();
  }

  private save(): void {
    this.store.update({ game: { ...this.game, angles: [...this.match.angles()] } });
  }

  private aim(degrees: number): void {
    this.arena.angle = clamp(degrees, -this.field.maxAngle, this.field.maxAngle);
    this.arena.guide = this.match.aim(this.arena.angle);
    this.arena.surface.invalidate();
  }

  private announceAim(prefix: string): void {
    const { angle, guide } = this.arena;
    if (guide) setText("play-status", prefix + words.describeAim(angle, guide));
  }

  private async fire(): Promise<void> {
    if (this.arena.isFlying || this.field.status !== "playing") return;
    const turn = this.match.fire(this.arena.angle);
    const after = this.match.field();
    this.save();
    if (!(await this.arena.shoot(turn, after))) return;
    this.showField();
    setText("play-status", words.describeTurn(turn, after));
  }

  private undo(): void {
    const angle = this.match.undo();
    if (angle === undefined) return;
    this.arena.angle = angle;
    this.save();
    this.showGame();
  }

  private showHint(): void {
    if (this.arena.isFlying || this.field.status !== "playing") return;
    this.hint = this.coach.hint(this.match);
    if (this.hint === undefined) {
      tell("No shot here is wide enough to recommend.");
      return;
    }
    this.aim(this.hint);
    this.arena.hint = this.arena.guide;
    this.announceAim("Hint: ");
    this.arena.surface.canvas.focus({ preventScroll: true });
  }

  private async showGame(): Promise<void> {
    const { level, place } = this.game;
    setText("level-title", this.levels.title(place));
    setText("goal", "");
    this.levels.show(place);
    this.arena.show(this.match.field());
    this.showField();
    setText("play-status", words.describeCannon(this.field));
    this.arena.surface.canvas.focus({ preventScroll: true });
    scrollTo(0, 0);
    const rating = await this.ratings.of(level);
    if (level === this.game.level) setText("goal", words.describeGoal(rating));
  }

  private showField(): void {
    this.field = this.match.field();
    [this.hint, this.arena.hint] = [undefined, undefined];
    this.aim(this.arena.angle);
    const { shots, untilCeiling, status } = this.field;
    setText("shots", shots);
    setText("until-ceiling", untilCeiling);
    setText("best", this.store.best(this.game.level)?.shots ?? "–");
    setEnabled("play-undo", shots > 0);
    setEnabled("hint", status === "playing");
    byId("play-rows").replaceChildren(
      ...words.describeRows(this.field).map((row) => make("li", {}, row)),
    );
    byId("ending").hidden = true;
    if (status !== "playing") this.showEnding();
  }

  private async showEnding(): Promise<void> {
    const [{ level, place }, field] = [this.game, this.field];
    const [{ shots }, isWon] = [field, field.status === "won"];
    const limits = (isWon ? (await this.ratings.of(level))?.starLimits : undefined) ?? [];
    const stars = 1 + limits.filter((limit) => shots <= limit).length;
    const isBest = isWon && shots > 0 && this.store.record(level, { shots, stars });
    if (field !== this.field) return;

    const hasNext = isWon && place + 1 < this.levels.all.length;
    const cleared = `In ${counted(shots, "shot")}${isBest ? ", your best" : ""}.`;
    const goal = stars < 3 && limits[1] ? ` Three stars take ${limits[1]}.` : "";
    setText("ending-title", isWon ? "Cleared!" : "Over the line");
    setText("ending-stars", isWon ? starsText(stars) : "");
    byId("ending-stars").ariaLabel = isWon ? counted(stars, "star") : "No star";
    setText(
      "ending-text",
      isWon ? cleared + goal : `${counted(field.bubbles.length, "bubble")} left.`,
    );
    setText("best", this.store.best(level)?.shots ?? "–");
    byId("ending-next").hidden = !hasNext;
    byId("ending-undo").hidden = isWon;
    byId("ending-again").classList.toggle("primary", !hasNext);
    byId("ending").hidden = false;
    this.levels.show(place);
    byId(hasNext ? "ending-next" : "ending-again").focus({ preventScroll: true });
  }
}

function newGame(level: string, place: number): SavedGame {
  return { level, place, seed: dom.randomSeed(), angles: [] };
}
