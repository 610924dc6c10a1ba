// Play under the rules of modern games: scrolling, goals, random cells and palettes.

import assert from "node:assert/strict";
import { PHONE, pageTest, pointIn, press, reload, shows } from "./browser";
import { openPack } from "./packs";

/** Rules under which every shot is red. */
const ONLY_RED = { palette: "0", deal: "palette" };

/** A red chain hangs 15 rows down the middle, and a chain of stones 9 rows down the left wall. */
const DEEP = {
  rules: { ...ONLY_RED, stones: "#", visible_rows: 10 },
  board: [
    "30x9 alternating",
    "#...0...1",
    ...Array.from({ length: 14 }, (_, index) => {
      return (index < 8 ? "#" : ".") + (index % 2 ? "...0...." : "..0....");
    }),
  ],
};

pageTest(
  "the screen scrolls smoothly to the lowest bubble, and undo scrolls it back",
  async (page) => {
    await page.clock.install();
    await reload(page);
    await openPack(page, DEEP);
    await shows(page, "#play-rows", /^9 rows above the screenRow 10: 4 red heart/);
    await shows(page, "#how-to-win", /follows the lowest bubble/);
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);

    // Records the top edge of the lowest bubble at the left wall, in each frame.
    const heights = await page.evaluateHandle(() => {
      const byTime = new Map<number, number>();
      const pen = document.querySelector<HTMLCanvasElement>("#arena")?.getContext("2d");
      const drawImage = (_: unknown, x: number, y: number) => {
        if (x === 0) byTime.set(performance.now(), y);
      };
      Object.assign(pen ?? {}, { drawImage });
      return byTime;
    });
    await press(page, "Space");
    await page.clock.runFor(2000);
    const path = await heights.evaluate((byTime) => [...byTime.values()]);
    const steps = path.slice(1).map((y, frame) => y - (path[frame] ?? 0));
    assert.deepEqual([path[0], path.at(-1)], [-0.875 - 0.5, 5 * 0.875 - 0.5]);
    assert(Math.min(...steps) > -0.05 && Math.max(...steps) < 0.3, `steps of ${steps}`);

    await shows(page, "#play-rows", /^3 rows above the screenRow 4: 1 stone/);
    await shows(page, "#goals", "1 bubble left");
    await press(page, "u");
    await shows(page, "#play-rows", /^9 rows above/);
  },
  { reducedMotion: "no-preference" },
);

pageTest(
  "two goals show their progress, fit a phone, and must both be met",
  async (page) => {
    const goals = { stones: "@", goal_collect: "@", goal_top_row: 8 };
    const board = ["12x9 alternating", "00..00..1", "....@..."];
    await openPack(page, { rules: { ...ONLY_RED, ...goals }, board });
    // A redraw replaces the bars, so they are found and read in one step.
    const progress = () =>
      page.evaluate(() => {
        const bars = document.querySelectorAll<HTMLProgressElement>("#goals progress");
        return [...bars].map((bar) => bar.position);
      });
    await shows(page, "#goals", "4 top cells to open1 chick to rescue");
    await shows(page, "#how-to-win", /have 8 empty cells in the top row and make every chick fall/);
    assert.deepEqual(await progress(), [0, 0]);
    const [, bottom] = await pointIn(page, "#restart", 1, 1);
    assert(bottom <= PHONE.viewport.height, `the buttons end at ${bottom}`);

    const tapTopCell = async (col: number) =>
      page.touchscreen.tap(...(await pointIn(page, "#arena", (col + 0.5) / 9, 0.85 / 13)));
    await tapTopCell(3);
    await shows(page, "#goals", "2 top cells to open0 chicks to rescue");
    assert.deepEqual(await progress(), [0.5, 1]);
    await shows(page, "#play-status", /1 dropped.* 2 top cells to open\.$/);
    await tapTopCell(2);
    await shows(page, "#ending-title", "Goal reached!");
  },
  PHONE,
);

pageTest("a game with nothing left to deal is lost, and says what was missing", async (page) => {
  const rules = { stones: "#", goal_top_row: 8 };
  await openPack(page, { rules, board: ["12x8 alternating", "#..00..."] });
  await press(page, "Space");
  await shows(page, "#ending-title", "Nothing left to fire");
  await shows(page, "#ending-text", "1 top cell to open.");
});

pageTest("random cells outlive a reload, and change with each new game", async (page) => {
  const board = ["12x8 equal", ...Array(3).fill("????????")];
  await openPack(page, { rules: { random: "?", palette: "0123" }, board });
  const rows = (await page.textContent("#play-rows")) ?? "";
  assert.doesNotMatch(rows, /\?/);
  await reload(page);
  await shows(page, "#play-rows", rows);
  await press(page, "r");
  assert.notEqual(await page.textContent("#play-rows"), rows);
});
