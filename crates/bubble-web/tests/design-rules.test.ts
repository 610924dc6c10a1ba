// Design sets the rules of modern games, and edits levels that are deeper than the screen.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { PHONE, pageTest, pointIn, press, reload, shows, touch } from "./browser";
import { cli, design, paint, savedLevels, savedPack, set, small } from "./workshop";

pageTest("scrolling, goals, the palette and the deal are set in the form", async (page) => {
  await design(page, small("A", "0 0 0 0 0 0 3 3", " 1 1 2 2"));
  await set(page, "pressure_every", "5");
  const numbers = { rows: "30", visible_rows: "11", scroll_gap: "3", goal_top_row: "6" };
  for (const [key, value] of Object.entries(numbers)) await set(page, key, value);
  assert(await page.isHidden("#pressure-every"));
  await page.selectOption("#deal", "palette");
  const choices = ["blue ring must be collected", "yellow star is a random cell"];
  const palette = ["red heart", "green triangle", "pink moon"];
  for (const name of [...choices, ...palette.map((colour) => `${colour} is in the palette`)]) {
    await page.getByRole("checkbox", { name }).click();
  }
  const [level] = await savedLevels(page);
  assert.deepEqual(level?.rules, {
    ...{ visible_rows: 11, scroll_gap: 3, goal_top_row: 6, goal_collect: "1" },
    ...{ random: "3", palette: "027", deal: "palette" },
  });
  cli(await savedPack(page), "validate");
  await set(page, "goal_top_row", "9");
  await shows(page, "#level-status", "A goal that can never be met.");
  await set(page, "visible_rows", "101");
  await shows(page, "#notice", /was not changed. It must be a whole number from 0 to 100/);
  assert.equal(await page.inputValue("#visible-rows"), "11");
});

pageTest("pressure for all levels leaves out a scrolling one, and says so", async (page) => {
  const scrolling = { ...small("B", "0 0"), rules: { visible_rows: 10 } };
  await design(page, small("A", "0 0"), scrolling, small("C", "0 0"));
  await set(page, "pressure_every", "5");
  await page.getByRole("button", { name: "For all levels: After so many shots" }).click();
  await shows(page, "#notice", /1 level did not change.*both scrolling and pressure/);
  const rules = (await savedLevels(page)).map((level) => level.rules);
  assert.deepEqual(rules, [{ pressure_every: 5 }, scrolling.rules, { pressure_every: 5 }]);
});

pageTest("random cells and rescues are painted, by key and by tool", async (page) => {
  await design(page, { board: ["6x4 equal"] });
  await paint(page, "?");
  await shows(page, "#level-status", "No colour in its palette. Choose some under Palette.");
  await page.getByRole("checkbox", { name: "red heart is in the palette" }).click();
  assert.equal(await page.getAttribute("#try-level", "aria-disabled"), null);
  await page.getByRole("radio", { name: "Paint rescues" }).check();
  await paint(page, "ArrowDown", "Space");
  await shows(page, "#design-cell", "Row 2, column 1: rescue.");
  const rules = { stones: "@", goal_collect: "@", random: "?", palette: "0" };
  assert.deepEqual(await savedLevels(page), [{ rules, board: ["6x4 equal", "?", " @"] }]);
});

const DEEP = {
  rules: { visible_rows: 12 },
  board: ["100x12 equal", ...Array.from({ length: 90 }, (_, row) => (row % 2 ? " 0" : "0"))],
};

async function pointedRow(page: Page): Promise<number> {
  await shows(page, "#design-cell", /^Row/);
  return Number(/\d+/.exec(`${await page.textContent("#design-cell")}`));
}

pageTest("a deep level scrolls by the wheel, the overview and the keys", async (page) => {
  await design(page, DEEP, small("Flat", "0 0"));
  const middle = await pointIn(page, "#design-pointer", 0.5, 0.5);
  await page.mouse.move(...middle);
  const start = await pointedRow(page);
  assert(start < 10, `row ${start}`);
  await page.mouse.wheel(0, 665);
  await shows(page, "#design-cell", new RegExp(`^Row ${start + 20},`));

  await page.mouse.click(...(await pointIn(page, "#design-overview", 0.5, 0.75)));
  await page.mouse.click(...middle);
  assert(Math.abs((await pointedRow(page)) - 75) <= 2);
  const paintedRow = await pointedRow(page);
  await page.click("#design-undo");
  await page.mouse.move(...middle);
  assert.equal(await pointedRow(page), paintedRow);

  await press(page, "Shift+Tab");
  await page.focus("#design-pointer");
  await press(page, "End", "PageUp");
  assert.equal(await pointedRow(page), 90);
  await page.click("#level-on");
  assert(await page.isHidden("#design-overview"));
});

pageTest(
  "on a phone a deep level has cells that a finger can hit, and a swipe scrolls it",
  async (page) => {
    await design(page, DEEP);
    await page.locator("#notice-close").dispatchEvent("click");
    await page.locator("#design-pointer").scrollIntoViewIfNeeded();
    await page.waitForSelector("#design-pointer.zoomed");
    const tap = async (down: number) => {
      const [x, y] = await pointIn(page, "#design-pointer", 0.5, 0.4);
      await page.touchscreen.tap(x, y + down);
      return pointedRow(page);
    };
    const first = await tap(0);
    assert((await tap(90)) - first <= 6, "rows are at least 15 pixels apart");
    await touch(page, "#design-pointer", [0.5, 0.9, 0.5, 0.1]);
    await shows(page, "#level-status", "2 floating bubbles.");
    assert((await tap(0)) > first + 8);
    await touch(page, "#design-overview", [0.5, 0.2, 0.5, 0.99]);
    assert((await tap(0)) > 80);
  },
  PHONE,
);

pageTest("a rating that takes very long delays neither a hint nor another rating", async (page) => {
  // The worker that gets the deep level never answers again, as if its step did not end.
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    const stuck = new WeakSet<Worker>();
    Worker.prototype.postMessage = function (message) {
      if (message.job?.[1].includes("100x12")) stuck.add(this);
      if (!stuck.has(this)) postMessage.call(this, message);
    };
  });
  await reload(page);
  await design(page, DEEP, small("Pair", "0 0"));
  await shows(page, "#rating-text", /^Rating/);
  await page.click("#level-on");
  await shows(page, "#rating-par", "1");
  await page.click("#try-level");
  await page.click("#hint");
  await shows(page, "#play-status", /^Hint/);
});
