// Design paints specials, and makes levels with them.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { openFile, pageTest, shows } from "./browser";
import { cli, design, paint, savedLevels, savedPack, set, small } from "./workshop";

const BOMB = { on: ["touch", "blast"], blast: 1 };
const ICE = { on: ["near", "blast"], becomes: "r" };

async function paintWith(page: Page, name: string, column: number): Promise<void> {
  await page.getByRole("radio", { name: `Paint ${name}` }).check();
  await paint(page, ...Array(column).fill("ArrowRight"), "Space");
}

pageTest("the ready brushes declare their specials, and the widest aim is a rule", async (page) => {
  await design(page, small("A", "g g g r g"));
  for (const [column, name] of ["bomb", "line blast", "wildcard", "ice"].entries()) {
    await paintWith(page, name, column);
  }
  assert.equal(await page.inputValue("#max-angle"), "84");
  await set(page, "max_angle", "72.5");
  const specials = { "*": BOMB, "=": { ...BOMB, blast: "row" }, W: { matches: "any" }, R: ICE };
  const rules = { specials, max_angle: 72.5 };
  assert.deepEqual(await savedLevels(page), [{ ...small("A", "* = W R g"), rules }]);
  cli(await savedPack(page), "validate");
});

pageTest("a level that has no room for another special says so", async (page) => {
  const cells = [..."ABCDEFGHIJKLMNOPQRSTUVWX"];
  const specials = Object.fromEntries(cells.map((cell) => [cell, ICE]));
  await design(page, { ...small("Full", "g g"), rules: { specials } });
  await paintWith(page, "ice", 0);
  await shows(page, "#notice", /Nothing was painted.*special/);
});

pageTest("a game's token can be a bomb, and is saved as one", async (page) => {
  await design(page, small("Mine", "0 0"));
  await openFile(page, "cave.csv", "r,r,boom\ng,.\n");
  await page.waitForSelector("#open-dialog");
  const answer = page.getByRole("button", { name: /Every field is a cell|It is a row/ });
  while (await answer.isVisible()) await answer.click();
  await page.getByRole("combobox", { name: "boom" }).selectOption("bomb");
  await page.click("#open-replace");
  await paintWith(page, "“boom”: bomb", 0);
  const [level] = await savedLevels(page);
  assert.deepEqual([level?.board[1], level?.rules?.specials], ["b r b", { b: BOMB }]);
});

pageTest("new levels get the specials of the selected one", async (page) => {
  const rules = { specials: { "*": BOMB, R: ICE } };
  await design(page, { ...small("Model", "* R g g b r"), rules });
  await page.click("#make");
  await page.fill("#make-count", "1");
  await page.click("#make-start");
  await page.waitForSelector("#pack-level-1", { timeout: 300_000 });
  const [, made] = await savedLevels(page);
  assert.deepEqual(made?.rules, rules);
  for (const cell of "*R") assert(made?.board.slice(1).join().includes(cell), `${made?.board}`);
  cli(await savedPack(page), "validate");
});
