// What the page shows stays true and in place while things change around it.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  openFile,
  PHONE,
  pageTest,
  paste,
  pointIn,
  press,
  reload,
  shows,
  stallWorker,
  textOf,
  visit,
} from "./browser";
import { openPack } from "./packs";

const PAIR = { board: ["12x8 alternating", ". . . 0 0 . . ."] };
const TINY = "2 2 2 1\naa\na\n";

async function boxOf(page: Page, selector: string) {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  return { ...box, bottom: box.y + box.height };
}

pageTest("an output is not judged while its input is being read", async (page) => {
  await paste(page, "#input", "2 2 2 1\nab\nb\n");
  await paste(page, "#output", "3\n".repeat(3000));
  const verdicts = await page.evaluateHandle(() => {
    // Every step of reading now seems slow, so the page draws before it has finished.
    let now = 0;
    performance.now = () => (now += 100);
    const seen = new Set<string>();
    const verdict = document.getElementById("verdict") as HTMLElement;
    new MutationObserver(() => seen.add(`${verdict.textContent}`)).observe(verdict, {
      childList: true,
    });
    return seen;
  });
  await openFile(page, "large.in", TINY.repeat(3000));
  await shows(page, "#verdict", /is right/);
  const seen = await verdicts.evaluate((seen) => [...seen]);
  assert.deepEqual(seen, ["", "Your output is right on 3000 cases."]);
});

pageTest("the board stays still during a stroke, whatever grows around it", async (page) => {
  await paste(page, "#input", `3 9 1 1\n${"aaaaaaaaa\naaaaaaaa\naaaaaaaaa\n"}`);
  await page.getByLabel("Paint “b”").check();
  const before = await boxOf(page, "#explain-pointer");
  const [x, y] = await pointIn(page, "#explain-pointer", 0.5, 0.53);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.evaluate(() => document.getElementById("link-bar")?.before(new Image(60, 60)));
  await page.mouse.move(x + 150, y, { steps: 4 });
  assert.deepEqual(await boxOf(page, "#explain-pointer"), before);
  await page.mouse.up();
  assert.match(await textOf(page, "#input"), /^3 9 1 1\na{9}\na+bb+a*\na{9}\n$/);
  assert((await boxOf(page, "#explain-pointer")).y > before.y);
});

pageTest("after a restart, the guide shows where a click fires", async (page) => {
  await openPack(page, PAIR);
  await page.mouse.move(...(await pointIn(page, "#arena", 0.1, 0.2)));
  await press(page, "r", "Space");
  const byKey = (await page.textContent("#play-rows")) ?? "";
  await press(page, "r");
  await page.mouse.down();
  await shows(page, "#shots", "1");
  await shows(page, "#play-rows", byKey);
});

pageTest("the ending card keeps its stars, and says when no level is left", async (page) => {
  await openPack(page, PAIR, { ...PAIR, name: "Last" });
  await press(page, "Space");
  await shows(page, "#ending-text", "In 1 shot, your best.");
  await page.click("#file-levels button:nth-child(2)");
  await press(page, "Space");
  await page.addInitScript(stallWorker);
  await reload(page);
  await shows(page, "#ending-stars", "★★★");
  await shows(page, "#ending-text", "In 1 shot, your best. That was the last level.");
});

pageTest("a level that could not be read is not called cleared", async (page) => {
  await openPack(page, { board: ["12x8 alternating", "0 0"] }, PAIR);
  await shows(page, "#level-title", "1. Could not be read");
  await shows(page, "#ending-title", "Nothing to play");
});

pageTest(
  "two goals have room, and a chick is named among the colours to collect",
  async (page) => {
    const rules = { stones: "@", goal_collect: "@01", goal_top_row: 8 };
    await openPack(page, { rules, board: ["12x8 alternating", "00112233", "@......"] });
    await shows(page, "#how-to-win", /every red heart and every blue ring and every chick/);
    const first = await boxOf(page, "#goals li:first-child span");
    assert(first.bottom <= (await boxOf(page, "#goals li:last-child span")).y);
    const spills = (item: Element) => item.scrollHeight > item.clientHeight;
    assert(!(await page.locator("#goals li:last-child").evaluate(spills)));
  },
  { viewport: { width: 1280, height: 800 } },
);

for (const [width, height] of [
  [1366, 650],
  [1100, 700],
  [1280, 800],
] as const) {
  pageTest(
    `at ${width}×${height}, a warning leaves the verdict and three answers in sight`,
    async (page) => {
      await paste(page, "#input", `${TINY.repeat(9)}2 2 2 1\nEE\na\n2 2 2 1\n?`);
      await paste(page, "#output", "1 2 3");
      await shows(page, "#problems", /error.*warning/);
      assert((await boxOf(page, "#next-difference")).bottom <= height);
      assert((await boxOf(page, "#input-box")).y > 0);
      assert((await boxOf(page, "#cases")).height >= 3 * 34);
    },
    { viewport: { width, height } },
  );
}

pageTest(
  "on a phone, the next difference comes into sight",
  async (page) => {
    await visit(page, "#explain");
    await paste(page, "#output", "1 2 3 4");
    await page.tap("#next-difference");
    const { y, bottom } = await boxOf(page, "#explain-board");
    assert(y >= 0 && bottom <= PHONE.viewport.height, `the board is at ${y}`);
  },
  PHONE,
);
