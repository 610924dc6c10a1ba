// The package and the web page both use this file. Each maps "#wasm" to its own module.

import initWasm, * as wasm from "#wasm";
import type {
  Bubble,
  Cell,
  CellChange,
  Colour,
  Fallout,
  Field,
  Flight,
  Goal,
  Level,
  Loss,
  Point,
  Pressure,
  Rules,
  Status,
  Turn,
} from "./types.js";

export type * from "./types.js";

interface State {
  status: Status;
  loss: Loss | null;
  loaded: Colour | null;
  next: Colour | null;
  shots: number;
  shotsLeft: number | null;
  pressure: Pressure | null;
  goals: Goal[];
  field: Field;
  rules: Rules;
}

let isLoaded = false;

/** Compiles the WebAssembly module that every `Game` calls. */
export async function loadEngine(module: ArrayBuffer): Promise<void> {
  await initWasm({ module_or_path: module });
  isLoaded = true;
}

/** A save that `restore` or `clone` passes to the constructor in place of a level. */
class Resumed implements Level {
  readonly board = [];
  constructor(readonly save: string) {}
}

/**
 * One player's game. The same level, seed and angles always give the same game.
 *
 * A method that is given bad input throws an `Error`, and leaves the game as it was. The objects
 * that a game returns never change afterwards, so an animation can keep them.
 */
export class Game {
  #save: string;
  /** What has been read from the current save. */
  #cache: { state?: State; allBubbles?: Bubble[]; bubbles?: Bubble[] } = {};

  /**
   * Starts a game. Call `await init()` once before the first game.
   *
   * @param level One element of a pack's `levels`.
   * @param seed A whole number that decides the random cells and the deal. The default is random.
   */
  constructor(level: Level, seed: number | bigint = Math.floor(Math.random() * 2 ** 32)) {
    checkLoaded();
    this.#save =
      level instanceof Resumed ? level.save : wasm.gameStart(toJson(level), String(seed));
  }

  /** Continues a game from the string that {@link save} returned, in this release or an older one. */
  static restore(save: string): Game {
    checkLoaded();
    return new Game(new Resumed(wasm.gameMigrate(checkString("save", save))));
  }

  /** The whole game as a string of JSON, including what will be dealt. */
  save(): string {
    return this.#save;
  }

  /** An independent copy. It costs almost nothing, so it suits undo and trying a shot out. */
  clone(): Game {
    const copy = new Game(new Resumed(this.#save));
    copy.#cache = this.#cache;
    return copy;
  }

  get status(): Status {
    return this.#state.status;
  }

  /** Why the game was lost, if it was. */
  get loss(): Loss | undefined {
    return this.#state.loss ?? undefined;
  }

  /** The colour in the cannon, unless the game is over. */
  get loaded(): Colour | undefined {
    return this.#state.loaded ?? undefined;
  }

  /** The colour that follows the loaded one, unless the game is over. */
  get next(): Colour | undefined {
    return this.#state.next ?? undefined;
  }

  /** The number of shots fired. */
  get shots(): number {
    return this.#state.shots;
  }

  /** The number of shots that the level still allows, if it has a limit. */
  get shotsLeft(): number | undefined {
    return this.#state.shotsLeft ?? undefined;
  }

  /** When the bubbles are next pushed down, if they ever are. */
  get pressure(): Pressure | undefined {
    return this.#state.pressure ?? undefined;
  }

  /** The level's one or two goals. The game is won when all are met. */
  get goals(): readonly Goal[] {
    return this.#state.goals;
  }

  /** Where the walls, the ceiling and the cannon are. */
  get field(): Field {
    return this.#state.field;
  }

  /** Every rule under its key in a pack, such as `may_swap`, with the defaults filled in. */
  get rules(): Rules {
    return this.#state.rules;
  }

  /** The bubbles on the screen, row by row from the top. */
  get bubbles(): readonly Bubble[] {
    this.#cache.bubbles ??= this.allBubbles.filter(({ row }) => row >= this.field.rowsAbove);
    return this.#cache.bubbles;
  }

  /** Like {@link bubbles}, but including those that a scrolling level has above the screen. */
  get allBubbles(): readonly Bubble[] {
    this.#cache.allBubbles ??= JSON.parse(wasm.gameBubbles(this.#save)) as Bubble[];
    return this.#cache.allBubbles;
  }

  /** The cell at a point, whether or not it holds a bubble. */
  cellAt(point: Point): Cell | undefined {
    return JSON.parse(wasm.gameCellAt(this.#save, ...checkPoint(point))) ?? undefined;
  }

  /** The angle that aims at a point, limited to how far the cannon turns. */
  angleTowards(point: Point): number {
    return wasm.gameAngleTowards(this.#save, ...checkPoint(point));
  }

  /** The path that {@link fire} would take, for a guide line. There is none once the game is over. */
  aim(degrees: number): Flight | undefined {
    return JSON.parse(wasm.gameAim(this.#save, checkNumber("angle", degrees))) ?? undefined;
  }

  /**
   * Plays a whole turn at once, and returns what happened for you to animate.
   *
   * @param degrees The angle from straight up, negative to the left.
   * @throws If the game is over, or the angle is past {@link Field.maxAngle}.
   */
  fire(degrees: number): Turn {
    const [save, turn] = JSON.parse(wasm.gameFire(this.#save, checkNumber("angle", degrees)));
    this.#update(save);
    return turn;
  }

  /**
   * Exchanges the loaded bubble and the next.
   *
   * @throws If the game is over, or the rule `may_swap` is off.
   */
  swap(): void {
    this.#update(wasm.gameSwap(this.#save));
  }

  /**
   * Replaces the loaded bubble with any colour, or with one of the level's specials as a booster.
   *
   * @throws If the game is over.
   */
  load(colour: Colour): void {
    this.#update(wasm.gameLoad(this.#save, checkString("colour", colour)));
  }

  /**
   * Fills or empties cells between shots, for boosters. Nothing pops, but every bubble that is no
   * longer attached to the ceiling drops. An edit can win a game, or revive a lost one.
   *
   * @example
   * // A hammer.
   * const cell = game.cellAt(pointer);
   * if (cell) game.edit([{ ...cell, colour: null }]);
   */
  edit(changes: readonly CellChange[]): Fallout {
    const [save, fallout] = JSON.parse(wasm.gameEdit(this.#save, toJson(changes)));
    this.#update(save);
    return fallout;
  }

  /**
   * Raises the shot limit. A game that was lost for lack of shots goes on.
   *
   * @throws If the level has no shot limit.
   */
  addShots(count: number): void {
    this.#update(wasm.gameAddShots(this.#save, String(count)));
  }

  get #state(): State {
    this.#cache.state ??= JSON.parse(wasm.gameState(this.#save)) as State;
    return this.#cache.state;
  }

  #update(save: string): void {
    this.#save = save;
    this.#cache = {};
  }
}

/** The point that a shot has reached after flying `distance` diameters. It stops at both ends. */
export function pointAlong({ points }: Flight, distance: number): Point {
  let left = Math.max(0, distance);
  let from = points[0] ?? { x: 0, y: 0 };
  for (const to of points.slice(1)) {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (left < length) {
      const share = left / length;
      return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    }
    [left, from] = [left - length, to];
  }
  return from;
}

function checkLoaded(): void {
  if (!isLoaded) throw new Error("the engine is not loaded yet: call `await init()` first");
}

// WebAssembly would silently convert a value of the wrong type, such as `null` to an angle of 0.

function checkNumber(name: string, value: unknown): number {
  if (typeof value === "number" && !Number.isNaN(value)) return value;
  throw new TypeError(`the ${name} must be a number, not ${describe(value)}`);
}

function checkString(name: string, value: unknown): string {
  if (typeof value === "string") return value;
  throw new TypeError(`the ${name} must be a string, not ${describe(value)}`);
}

function checkPoint(point: Point | undefined): [x: number, y: number] {
  return [checkNumber("point's `x`", point?.x), checkNumber("point's `y`", point?.y)];
}

function describe(value: unknown): string {
  if (typeof value === "object" && value !== null) return "an object";
  return typeof value === "string" ? JSON.stringify(value) : String(value);
}

function toJson(value: unknown): string {
  return JSON.stringify(value) ?? "null";
}
