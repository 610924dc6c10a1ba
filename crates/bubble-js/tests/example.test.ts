// Plays every level of the example, as Vite built it, with the mouse in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Game, init, type Level, type Point } from "bubble-game";
import { chromium } from "playwright-core";
import { preview } from "vite";

await init();

/** The target whose shot removes the most bubbles or, failing that, lands beside its own colour. */
function bestTarget(game: Game, targets: Point[]): { target: Point; score: number } {
  const scored = targets.map((target) => {
    const { popped, dropped, flight } = game.clone().fire(game.angleTowards(target));
    const { colour, x, y } = flight.landing;
    const isNearMatch = game.bubbles.some(
      (bubble) => bubble.colour === colour && Math.hypot(bubble.x - x, bubble.y - y) < 1.1,
    );
    return { target, score: popped.length + dropped.length + Number(isNearMatch) - y / 100 };
  });
  return scored.reduce((best, other) => (other.score > best.score ? other : best));
}

test("the example is won, level after level", async (context) => {
  const server = await preview({ preview: { host: "127.0.0.1", port: 0 }, logLevel: "silent" });
  context.after(() => server.close());
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-background-networking"],
  });
  context.after(() => browser.close());
  // The window is large enough for the canvas to keep its own size.
  const page = await browser.newPage({ viewport: { width: 800, height: 1000 } });
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(server.resolvedUrls?.local[0] ?? "");
  const canvas = page.locator("canvas[aria-busy=false]");

  const levels: Level[] = JSON.parse(readFileSync("levels.json", "utf8")).levels;
  for (const [index, level] of levels.entries()) {
    await page.getByText(`${level.name}: `).waitFor();
    // A second game, with the example's seed, chooses the shots.
    const game = new Game(level, index + 1);
    const box = await canvas.boundingBox();
    assert(box);
    const scale = box.width / game.field.width;
    const targets = Array.from({ length: 39 }, (_, step) => ({ x: (step + 1) / 5, y: 8.5 }));
    while (game.status === "playing") {
      const swapped = game.clone();
      swapped.swap();
      if (bestTarget(swapped, targets).score > bestTarget(game, targets).score) {
        game.swap();
        await canvas.click({ button: "right" });
      }
      const { target } = bestTarget(game, targets);
      game.fire(game.angleTowards(target));
      await canvas.click({ position: { x: target.x * scale, y: (target.y + 0.5) * scale } });
    }
    assert.equal(game.status, "won");
    await page.getByText("You won!").waitFor();
    await canvas.click();
  }
  assert.deepEqual(errors, []);
});
