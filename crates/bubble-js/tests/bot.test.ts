// The entry point "bubble-game/bot".

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Game, init, type Level } from "bubble-game";
import { Bot, type BotName } from "bubble-game/bot";

await init();

const PACK = `${process.env.CHECKOUT}/crates/bubble-js/example/levels.json`;
const levels: Level[] = JSON.parse(readFileSync(PACK, "utf8")).levels;

function play(bot: Bot, game: Game): number[] {
  const angles = [];
  while (game.status === "playing") {
    const { swap, angle } = bot.choose(game);
    if (swap) game.swap();
    game.fire(angle);
    angles.push(angle);
  }
  return angles;
}

test("the expert fires the same shots as in `rate`", async () => {
  // `rate` gives the seed of its typical game only for a level with random cells or new rows.
  const rules = {
    random: "?",
    palette: "rgby",
    may_swap: true,
    specials: { "!": { blast: 1, chance: 10 } },
  };
  const level = { rules, board: ["12x8 alternating", "????????", "???????", "????????"] };
  const program = `${process.env.CHECKOUT}/target/debug/bubble-cli`;
  const input = JSON.stringify({ version: 1, levels: [level] });
  const output = execFileSync(program, ["rate", "-", "--games", "5", "--json"], { input });
  const { typical, typical_seed } = JSON.parse(String(output));
  const angles = typical.map((shot: { angle: number }) => shot.angle);
  assert.deepEqual(play(await Bot.create("expert"), new Game(level, typical_seed)), angles);
});

test("a seed decides the aim errors, which differ from game to game", async () => {
  const [first, twin, other] = await Promise.all([1, 1, 2].map((n) => Bot.create("casual", n)));
  const angles = (bot: Bot) => play(bot, new Game(levels[0], 1));
  const firstGame = angles(first);
  assert.deepEqual(angles(twin), firstGame);
  assert.notDeepEqual(angles(other), firstGame);
  assert.notDeepEqual(angles(first), firstGame);
});

test("the bot sees an edit and a booster, also on a large field", async () => {
  const bot = await Bot.create("expert");
  for (const field of ["8x8 alternating", "30x8 alternating"]) {
    const game = new Game({
      rules: { specials: { "!": { blast: 1 } } },
      board: [field, "rg......"],
    });
    game.edit([0, 1, 6, 7].map((col) => ({ row: 0, col, colour: col < 2 ? null : String(col) })));
    game.load("!");
    assert.equal(game.fire(bot.choose(game).angle).status, "won");
    assert.throws(() => bot.choose(game), /the game is over/);
  }
});

test("bad input throws an Error that names the cause", async () => {
  await assert.rejects(Bot.create("clever" as BotName), /"casual" or "expert", not "clever"/);
  await assert.rejects(Bot.create("casual", 0.5), /the seed must be a whole number/);
  const bot = await Bot.create("casual");
  assert.throws(() => bot.choose(levels[0] as unknown as Game), /needs a Game/);
  const huge = new Game({ board: ["100x100 alternating", `r${".".repeat(99)}`] });
  assert.throws(() => bot.choose(huge), /too large/);
});

test("the manual's script for star thresholds runs", () => {
  const manual = readFileSync(`${process.env.CHECKOUT}/docs/javascript.md`, "utf8");
  const script = manual.split("```js\n").find((block) => block.includes("Bot.create"));
  const input = script?.split("```")[0];
  const output = String(execFileSync(process.execPath, ["--input-type=module"], { input }));
  const lines = output.trim().split("\n");
  assert.equal(lines.length, levels.length);
  for (const line of lines) {
    const [two, three] = line.split(" ").slice(-2).map(Number);
    assert(0 < two && two < three, line);
  }
});
