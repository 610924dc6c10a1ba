// Compares the package's bots with the native ones. After `build`, run this in crates/bubble-js:
// ../bubble-web/node_modules/.bin/esbuild benches/bot-speed.ts | node --input-type=module - BUBBLE_CLI PACK

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Game, init, type Level } from "bubble-game";
import { Bot } from "bubble-game/bot";

const GAMES = 300;
const [program, path] = process.argv.slice(2);
const levels: Level[] = JSON.parse(readFileSync(path, "utf8")).levels;

/** The milliseconds that `rate` takes on one thread. */
function native(bot: string, games: number): number {
  const start = performance.now();
  execFileSync(program, ["rate", path, "--bot", bot, "--games", String(games), "--threads", "1"]);
  return performance.now() - start;
}

await init();
for (const name of ["casual", "expert"] as const) {
  const bot = await Bot.create(name, 1);
  const start = performance.now();
  let choosing = 0;
  for (const level of levels) {
    for (let seed = 0; seed < GAMES; seed++) {
      const game = new Game(level, seed);
      while (game.status === "playing") {
        const before = performance.now();
        const { swap, angle } = bot.choose(game);
        choosing += performance.now() - before;
        if (swap) game.swap();
        game.fire(angle);
      }
    }
  }
  const whole = performance.now() - start;
  // The difference leaves out the search for par.
  const baseline = native(name, GAMES + 1) - native(name, 1);
  const [botRatio, gameRatio] = [choosing, whole].map((time) => (time / baseline).toFixed(1));
  const each = (baseline / GAMES / levels.length).toFixed(2);
  console.log(`${name}: native ${each} ms a game; choose ${botRatio}x, whole game ${gameRatio}x`);
}
