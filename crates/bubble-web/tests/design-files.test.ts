// Files into Design and out of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { dropFile, openFile, pageTest, press, reload, shows, visit } from "./browser";
import { cli, design, names, packOf, paint, savedLevels, savedPack, small } from "./workshop";

const SAVE_V1 = readFileSync("tests/data/save-v1.json", "utf8");
const { draft, file } = JSON.parse(SAVE_V1);
const FROZEN_BUBBLE = `${file.levels[0]}\n${draft}`;

async function save(page: Page, button: string): Promise<{ name: string; text: string }> {
  await page.click("#pack-save");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

const answer = (page: Page, name: string) => page.getByRole("button", { name }).click();

pageTest("version 1's draft becomes the first level", async (page) => {
  const firstVisit = await page.context().browser()?.newPage();
  assert(firstVisit);
  await firstVisit.addInitScript((save) => localStorage.setItem("bubble.save", save), SAVE_V1);
  await visit(firstVisit, "#design");
  assert.deepEqual(await savedLevels(firstVisit), [small("My first level", ". . . 5 5")]);
  await firstVisit.close();
});

pageTest("an edited level goes back into its pack, with the user's own keys", async (page) => {
  const levels =
    '[{"id":12345678901234567890,"board":["3x3 equal","r r ."]},{"board":["2x2 equal","g ."]}]';
  const pack = `{"version":1,"price":1.50,"levels":${levels}}`;
  await visit(page, "#design");
  await openFile(page, "world 1.json", pack);
  await shows(page, "#pack-count", "2 levels");
  await paint(page, "b");
  await reload(page);
  const { name, text } = await save(page, "#save-pack");
  assert.equal(name, "world 1.json");
  const tight = (json: string) => json.replace(/,\s*"[ .]+"|[ .]+(?=")/g, "").replace(/\s/g, "");
  assert.equal(tight(text), tight(pack.replace("r r", "b r")));
});

pageTest("an edited level goes back into its Frozen Bubble file", async (page) => {
  await visit(page, "#design");
  await openFile(page, "levels", FROZEN_BUBBLE);
  await shows(page, "#pack-name", "levels");
  await paint(page, "7");
  const edited = `7${FROZEN_BUBBLE.slice(1)}`;
  assert.notEqual(edited, FROZEN_BUBBLE);
  assert.deepEqual(await save(page, "#save-frozen-bubble"), { name: "levels", text: edited });
});

pageTest("saving says what `validate` would refuse, and what Frozen Bubble would", async (page) => {
  const tall = small("Tall", ...Array.from({ length: 11 }, (_, row) => (row % 2 ? " 0" : "0")));
  await design(page, tall, small("Loose", "0 0", " .", "1"));
  await page.click("#pack-save");
  await shows(page, "#save-frozen-bubble-text", /level 1 \(Tall\) has bubbles below row 10/);
  assert(await page.isDisabled("#save-frozen-bubble"));
  await shows(page, "#save-faults", /Level 2 has 1 floating bubble/);
  await page.click("#save-show-fault");
  const loose = await savedPack(page);
  assert.throws(() => cli(loose, "validate"), /1 floating bubble/);
  await page.click("#remove-floating");
  cli(await savedPack(page), "validate");
  await page.click("#pack-save");
  await page.waitForSelector("#save-dialog");
  assert(await page.isHidden("#save-faults"));
});

pageTest("a file is added to one's own pack, or replaces it until it is undone", async (page) => {
  await design(page, small("Mine", "0 0"));
  const theirs = packOf([small("Theirs", "1 1")]);
  const ends = { Cancel: "Mine", "Add to": "Mine,Theirs", Replace: "Theirs" };
  for (const [choice, expected] of Object.entries(ends)) {
    await dropFile(page, "#pack", theirs);
    await answer(page, choice);
    assert.equal(`${await names(page)}`, expected);
  }
  await reload(page);
  await press(page, "Control+z");
  assert.equal(`${await names(page)}`, "Mine,Theirs");
  await shows(page, "#pack-name", "game.json");
});

pageTest("a level that cannot be read does not renumber the rest in Play", async (page) => {
  await visit(page, "#play");
  await openFile(
    page,
    "gap.json",
    packOf([small("A", "0 0"), { board: ["2x2 equal", "abc"] }, small("C", "1 1")]),
  );
  await shows(page, "#notice", /Opened 2 levels.*level 2/);
  await page.getByRole("button", { name: /\b3\b.*\bC\b/ }).click();
  await shows(page, "#level-title", /3.*\bC\b/);
});

pageTest("a file with a fault, no level or too many changes nothing", async (page) => {
  await design(page, small("Mine", "0 0"));
  const files: [string, RegExp][] = [
    [packOf([small("Sound", "0"), { ...small("Odd"), rules: { swap: 1 } }]), /level 2 \(Odd\)/],
    [packOf([]), /no level/],
    [packOf(Array(5001).fill({ board: ["1x2 equal", "0"] })), /at most 5,000 levels/],
  ];
  for (const [text, reason] of files) {
    await openFile(page, "bad.json", text);
    await shows(page, "#open-body", reason);
    assert((await page.isHidden("#open-add")) && (await page.isHidden("#open-replace")));
    await press(page, "Escape");
  }
  assert.deepEqual(await savedLevels(page), [small("Mine", "0 0")]);
});

pageTest("Back closes a dialog, and leaves the other view usable", async (page) => {
  await page.click("#design-tab");
  await page.click("#pack-save");
  await page.waitForSelector("#save-dialog");
  await page.goBack();
  await page.click("#play-tab");
  await page.waitForSelector("#play-view");
});
