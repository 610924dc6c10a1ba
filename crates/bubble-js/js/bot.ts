// The entry point "bubble-game/bot". It has its own WebAssembly, so that other games do not download it.

import initWasm, * as wasm from "../generated/bubble_js_bot.js";
import gzippedModule from "../generated/bubble_js_bot_bg.wasm.gz";
import type { Game } from "./game.js";
import { unzip } from "./unzip.js";

/** The expert plans three shots ahead. The casual bot takes the best shot now, and aims less well. */
export type BotName = "casual" | "expert";

/** A bot's move: call `game.swap()` if `swap` is true, and then `game.fire(angle)`. */
export interface Choice {
  readonly swap: boolean;
  /** Degrees from straight up, including the bot's aim error. */
  readonly angle: number;
}

let loading: Promise<unknown> | undefined;

/** One of the bots that `bubble-cli rate` plays with. */
export class Bot {
  readonly #name: BotName;
  readonly #seed: number;
  #choices = 0;

  private constructor(name: BotName, seed: number) {
    this.#name = name;
    this.#seed = seed;
  }

  /**
   * Makes a bot, which can play any number of games.
   *
   * @param seed A whole number that decides the aim errors. The default is random.
   */
  static async create(name: BotName, seed = Math.floor(Math.random() * 2 ** 32)): Promise<Bot> {
    if (!Number.isSafeInteger(seed) || seed < 0) {
      throw new TypeError(`the seed must be a whole number, 0 or more, not ${String(seed)}`);
    }
    loading ??= unzip(gzippedModule).then((module) => initWasm({ module_or_path: module }));
    await loading;
    wasm.checkName(String(name));
    return new Bot(name, seed);
  }

  /**
   * Chooses the next move, and leaves the game as it is. It reads the game each time, so it sees
   * edits and boosters.
   *
   * @throws If the game is over, or its field is too large to search.
   */
  choose(game: Game): Choice {
    if (typeof game?.save !== "function") throw new TypeError("the bot needs a Game");
    return JSON.parse(wasm.choose(game.save(), this.#name, this.#seed, this.#choices++));
  }
}
