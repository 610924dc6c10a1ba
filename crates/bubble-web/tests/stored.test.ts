// Links and saves. The files in data/ were written by a released page: add to them, never change them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { PAGE, pageTest, press, shows, visit } from "./browser";

const SAVE = readFileSync("tests/data/save-v1.json", "utf8");

async function visitWithSave(page: Page, json: string): Promise<void> {
  await page.evaluate((json) => localStorage.setItem("bubble.save", json), json);
  await visit(page, "#play");
}

pageTest(
  "each stored link opens, and is copied as it was",
  async (page) => {
    for (const line of readFileSync("tests/data/links.txt", "utf8").trimEnd().split("\n")) {
      const [fragment = "", caption = ""] = line.split("\t");
      await visit(page, fragment);
      await shows(page, "#caption", caption);
      await page.click("#copy-link");
      await shows(page, "#notice", /Copied/);
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), PAGE + fragment);
    }
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("a link loses nothing that was typed, whether or not it works", async (page) => {
  await page.fill("#input", "2 2 half typed");
  const broken = { "#v1/3.3.3.3/aaa/b": /cut short/, "#v2/x": /newer/, "#%zz": /no case/ };
  for (const [fragment, reason] of Object.entries(broken)) {
    await page.goto(PAGE + fragment);
    await shows(page, "#notice", reason);
    assert.equal(await page.inputValue("#input"), "2 2 half typed");
  }
  await visit(page, "#v1/2.2.2.1/aa/a");
  await shows(page, "#caption", "3 popped + 0 dropped = 3");
  await page.click("#undo");
  assert.equal(await page.inputValue("#input"), "2 2 half typed");
  assert.equal(page.url(), `${PAGE}#explain`);
});

pageTest("the stored save loads", async (page) => {
  await visitWithSave(page, SAVE);
  await shows(page, "#level-title", "Level 1 of mine.txt");
  await shows(page, "#shots", "2");
  await shows(page, "#best", "7");
  assert.deepEqual(await page.locator("#play-rows > *").allTextContents(), [
    "Row 1: 1 red heart, 2 red heart, 5 green triangle, 6 green triangle, 7 yellow star, 8 yellow star",
    "Row 2: 7 green triangle",
  ]);
  await shows(page, "#notice-text", "");
  await page.click("#design-tab");
  await shows(page, "#rating-par", "1");
});

pageTest("a damaged save is reported and copied, and its sound parts are kept", async (page) => {
  const stored = JSON.parse(SAVE);
  const impossible = JSON.stringify({ ...stored, game: { ...stored.game, angles: [500] } });
  for (const [json, fault] of [
    [SAVE.slice(0, 99), /is damaged/],
    ["null", /is damaged/],
    [JSON.stringify({ ...stored, version: 2 }), /another version/],
    [impossible, /partly damaged/],
  ] as const) {
    await visitWithSave(page, json);
    await shows(page, "#notice", fault);
    await press(page, "Space");
    await shows(page, "#shots", "1");
    assert.equal(await page.evaluate(() => localStorage.getItem("bubble.save.unread")), json);
  }
  await page.click("#file-levels button");
  await shows(page, "#best", "7");
});
