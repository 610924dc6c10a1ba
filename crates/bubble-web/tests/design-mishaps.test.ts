// In Design, a click does only what was meant, and no message misleads.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { openFile, pageTest, press, reload, shows } from "./browser";
import { design, names, packOf, paint, savedLevels, set, small } from "./workshop";

async function makeMany(page: Page): Promise<void> {
  await page.click("#make");
  const fields = { count: "500", easiest: "4", hardest: "6" };
  for (const [name, value] of Object.entries(fields)) await page.fill(`#make-${name}`, value);
  await page.click("#make-start");
  await shows(page, "#make", "Stop");
}

pageTest("making levels stops when the pack is replaced", async (page) => {
  await design(page, small("Mine", "0 0"));
  await makeMany(page);
  await openFile(page, "other.json", packOf([small("Theirs", "1 1")]));
  await page.click("#open-replace");
  await shows(page, "#notice-text", /the pack was replaced/);
  await shows(page, "#make", "Make me levels…");
  assert.deepEqual(await names(page), ["Theirs"]);
});

pageTest("a double click on Stop only stops", async (page) => {
  await design(page, small("Mine", "0 0"));
  await makeMany(page);
  await page.dblclick("#make");
  await shows(page, "#make", "Make me levels…");
  assert(await page.isHidden("#make-dialog"));
});

pageTest("Ctrl+Z brings back the rows that “For all” cut off", async (page) => {
  const tall = small("Tall", "0 0", " 1 1", "2 2");
  await design(page, { board: ["2x8 alternating", "0 0"] }, tall);
  await page.getByRole("button", { name: "For all levels: Size" }).click();
  await shows(page, "#notice", /cut off 2 bubbles/);
  await press(page, "Control+z");
  assert.deepEqual((await savedLevels(page))[1], tall);
});

pageTest("an erased stone or rescue leaves the level as it was", async (page) => {
  await design(page, small("A", "0 0"));
  await paint(page, "ArrowDown", "#", "ArrowRight", "@", "Delete", "ArrowLeft", "Delete");
  await shows(page, "#level-status", "2 bubbles in 1 colour");
  assert.deepEqual(await savedLevels(page), [small("A", "0 0")]);
  await page.click("#pack-save");
  await page.waitForSelector("#save-frozen-bubble:enabled");
});

pageTest("a goal that is already met points to the goal", async (page) => {
  await design(page, { ...small("A", "0 0"), rules: { goal_collect: "1" } });
  await shows(page, "#level-status", "A goal that is already met. See Goal, in the rules.");
});

pageTest("the pressure returns when scrolling is turned off, even after a reload", async (page) => {
  const rules = { pressure: "new_row", pressure_every: 5 };
  await design(page, { ...small("A", "0 0"), rules });
  await set(page, "visible_rows", "8");
  await paint(page, "1");
  await reload(page);
  assert.deepEqual(await savedLevels(page), [{ ...small("A", "1 0"), rules: { visible_rows: 8 } }]);
  await set(page, "visible_rows", "");
  assert.deepEqual(await savedLevels(page), [{ ...small("A", "1 0"), rules }]);
});

pageTest(
  "a level of only random cells asks for a palette, and counts its colours",
  async (page) => {
    await design(page, { ...small("A", "? ? ?"), rules: { random: "?" } });
    await shows(page, "#rating-text", /no colour in its palette. Choose some under Palette/);
    await page.getByRole("checkbox", { name: "red heart is in the palette" }).click();
    await shows(page, "#level-status", "3 bubbles in 1 colour");
  },
);

pageTest(
  "the Open dialog's main button is in sight on a low screen",
  async (page) => {
    await design(page, small("Mine", "0 0"));
    await openFile(page, "cave.csv", "r,r,g,g,b,b,y,y\ny,g,r,.,b,p,p\n");
    await page.waitForSelector("#open-add");
    const box = await page.locator("#open-add").boundingBox();
    assert(box && box.y + box.height < 340, JSON.stringify(box));
  },
  { viewport: { width: 900, height: 340 } },
);
