// Design's pack and editor.

import assert from "node:assert/strict";
import { newTab, PHONE, pageTest, pointIn, press, reload, shows, touch, visit } from "./browser";
import { design, names, paint, savedLevels, set, small } from "./workshop";

const A = small("A", "0 0");
const B = small("B", "1 1 2 2");
const C = small("C", "3 3 4 4 5 5");

pageTest("each change to the list can be undone and redone, also after a reload", async (page) => {
  await design(page, A, B, C);
  const row = (name: string) => page.getByRole("option", { name: new RegExp(`^\\d ${name} `) });
  const steps: [() => Promise<unknown>, string][] = [
    [() => page.click("#level-copy"), "A,A (copy),B,C"],
    [() => page.locator("#level-name").pressSequentially("<b>"), "A,<b>A (copy),B,C"],
    [() => page.click("#level-down"), "A,B,<b>A (copy),C"],
    [() => page.press("#pack-list", "Alt+Home"), "<b>A (copy),A,B,C"],
    [() => page.press("#pack-list", "Delete"), "A,B,C"],
    [() => row("C").dragTo(row("A")), "C,A,B"],
    [() => page.click("#level-add"), "C,Level 2,A,B"],
    [() => page.click("#level-up"), "Level 1,C,A,B"],
    [() => page.click("#level-delete"), "C,A,B"],
  ];
  for (const [act, expected] of steps) {
    await act();
    assert.equal(`${await names(page)}`, expected);
  }
  await reload(page);
  const lists = ["A,B,C", ...steps.map(([, list]) => list)];
  for (const list of lists.slice(0, -1).reverse()) {
    await page.click("#design-undo");
    assert.equal(`${await names(page)}`, list);
  }
  for (const list of lists.slice(1)) {
    await page.click("#design-redo");
    assert.equal(`${await names(page)}`, list);
  }
});

pageTest("deleting the only level leaves an empty one of its kind", async (page) => {
  await design(page, { rules: { may_swap: true }, board: ["5x4 equal", "r r"] });
  await page.click("#level-delete");
  assert.deepEqual(await savedLevels(page), [{ rules: { may_swap: true }, board: ["5x4 equal"] }]);
});

pageTest("“Edit this level” and a second tab replace nothing", async (page) => {
  await design(page, A);
  await page.click("#try-level");
  await page.waitForSelector("#play-view");
  await page.getByRole("button", { name: "Back to Design" }).click();
  await paint(page, "7");

  const tab = await newTab(page, "#play");
  await tab.click("#our-levels button >> nth=1");
  for (let time = 0; time < 2; time++) {
    await tab.click("#play-tab");
    await tab.click("#edit-level");
    await shows(tab, "#level-number", "2 of 2");
  }
  await tab.click("#design-clear");
  await shows(page, "#level-status", /^No bubble/);
  const [first, second] = await savedLevels(page);
  assert.deepEqual([first, second?.board], [small("A", "7 0"), ["12x8 alternating"]]);
});

pageTest("stones and mirrored strokes are painted, and floating bubbles removed", async (page) => {
  await design(page, { board: ["4x5 equal flipped"] });
  await page.check("#mirror");
  await paint(page, "1", "ArrowRight", "#", "ArrowDown", "ArrowDown", "2");
  await shows(page, "#design-cell", "Row 3, column 2: green triangle, floating.");
  await shows(page, "#level-status", "2 floating bubbles.");
  await shows(page, "#pack-rows .details", "2 floating bubbles");
  await page.click("#remove-floating");
  const board = ["4x5 equal flipped", " 1 # . # 1"];
  assert.deepEqual(await savedLevels(page), [{ rules: { stones: "#" }, board }]);
  await reload(page);
  assert(await page.isChecked("#mirror"));
});

pageTest("a colour that cannot be typed is shown and painted", async (page) => {
  await design(page, { board: ["2x2 equal", "\\x00"] });
  await page.locator("#design-colours input").first().check();
  await paint(page, "ArrowRight", "Space");
  await shows(page, "#design-cell", /^Row 1, column 2: (?!empty)/);
  assert.deepEqual(await savedLevels(page), [{ board: ["2x2 equal", "\\x00 \\x00"] }]);
});

pageTest("a stroke of the mouse is one step, and reaches the end of an equal row", async (page) => {
  await design(page, { board: ["1x6 equal flipped"] });
  await page.mouse.move(...(await pointIn(page, "#design-pointer", 0.01, 0.52)));
  await page.mouse.down();
  await page.mouse.move(...(await pointIn(page, "#design-pointer", 0.99, 0.52)), { steps: 9 });
  await page.mouse.up();
  await shows(page, "#level-status", "6 bubbles in 1 colour");
  await press(page, "Control+z");
  await shows(page, "#level-status", /^No bubble/);
});

pageTest("the field and each rule are set for one level, or for all", async (page) => {
  await design(page, B, C);
  const numbers = { rows: "9", cols: "5", shot_limit: "30", min_group: "4", pressure_every: "" };
  for (const [key, value] of Object.entries(numbers)) await set(page, key, value);
  await page.selectOption("#layout", "equal");
  await page.selectOption("#pressure", "new_row");
  for (const id of ["#misses-only", "#may-swap", "#redeal"]) await page.check(id);
  await page.getByRole("checkbox", { name: "blue ring is a stone" }).click();
  const rules = {
    ...{ min_group: 4, may_swap: true, redeal: true, stones: "1" },
    ...{ pressure: "new_row", pressure_every: 0, misses_only: true, shot_limit: 30 },
  };
  const changed = { name: "B", rules, board: ["9x5 equal", "1 1 2 2"] };
  assert.deepEqual(await savedLevels(page), [changed, C]);

  await page.getByRole("button", { name: "For all levels: Size" }).click();
  await shows(page, "#notice", /cut off 1 bubble\./);
  assert.deepEqual((await savedLevels(page))[1]?.board, ["9x5 alternating", "3 3 4 4 5"]);
  const forAll = page.getByRole("button", { name: "For all levels" });
  while ((await forAll.count()) > 0) {
    await forAll.first().click();
    await shows(page, "#notice-text", "All 2 levels have it now.");
    await page.locator("#notice-close").dispatchEvent("click");
  }
  const other = { name: "C", rules, board: ["9x5 equal", "3 3 4 4 5"] };
  assert.deepEqual(await savedLevels(page), [changed, other]);
});

pageTest("a value that a field does not take changes nothing", async (page) => {
  await design(page, A);
  const wrong = { rows: "101", cols: "1", min_group: "", shot_limit: "2.5", pressure_every: "-1" };
  for (const [key, value] of Object.entries(wrong)) {
    const before = await page.inputValue(`[name=${key}]`);
    await set(page, key, value);
    await shows(page, "#notice", /was not changed/);
    assert.equal(await page.inputValue(`[name=${key}]`), before);
    await page.click("#notice-close");
  }
  assert.deepEqual(await savedLevels(page), [A]);
});

pageTest(
  "on a phone it opens at the bubbles, and neither a swipe nor a pinch paints",
  async (page) => {
    await visit(page, "#play");
    await page.evaluate(() => scrollTo(0, 9999));
    await page.locator("#edit-level").dispatchEvent("click");
    await page.waitForSelector("#design-view");
    const [, firstRow] = await pointIn(page, "#design-pointer", 0.5, 0.15);
    assert(firstRow > 0 && firstRow < PHONE.viewport.height / 2 + 50, `at ${firstRow}`);

    await page.tap("#design-clear");
    await page.evaluate(() => scrollTo(0, 0));
    await touch(page, "#design-pointer", [0.5, 0.7, 0.55, 0.3]);
    assert((await page.evaluate(() => scrollY)) > 0);
    await touch(page, "#design-pointer", [0.45, 0.5, 0.15, 0.5], [0.55, 0.5, 0.85, 0.5]);
    await page.waitForSelector("#design-pointer.zoomed");
    assert.match(`${await page.textContent("#level-status")}`, /^No bubble/);
    await touch(page, "#design-pointer", [0.85, 0.5, 0.52, 0.5], [0.15, 0.5, 0.48, 0.5]);
    await page.waitForSelector("#design-pointer:not(.zoomed)");
    assert.match(`${await page.textContent("#level-status")}`, /^No bubble/);
    await touch(page, "#design-pointer", [0.3, 0.5, 0.7, 0.5]);
    await shows(page, "#level-status", /^[3-8] floating bubbles/);
  },
  PHONE,
);
