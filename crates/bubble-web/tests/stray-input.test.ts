// A click, a touch or a key does only what the user meant.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  openFile,
  PAGE,
  PHONE,
  pageTest,
  paste,
  pointIn,
  press,
  SIDEWAYS,
  shows,
  textOf,
  touch,
  visit,
} from "./browser";
import { openPack } from "./packs";
import { design, packOf, small } from "./workshop";

const PAIR = { board: ["12x8 alternating", ". . . 0 0 . . ."] };
const TINY = "2 2 2 1\naa\na\n";

/** Its two clicks are dated 100 ms apart, however slow the machine is. */
async function doubleClick(page: Page, [x, y]: [number, number]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const clickCount of [1, 2]) {
    for (const type of ["mousePressed", "mouseReleased"] as const) {
      const timestamp = start + 0.1 * (clickCount - 1);
      await session.send("Input.dispatchMouseEvent", {
        type,
        x,
        y,
        button: "left",
        clickCount,
        timestamp,
      });
    }
  }
}

pageTest("a double click on a dialog's button does not paint the board behind it", async (page) => {
  await design(page, { board: ["9x9 equal", "0 0"] });
  await openFile(page, "more.json", packOf([small("More", "1 1")]));
  await doubleClick(page, await pointIn(page, "#open-dialog [data-closes]", 0.5, 0.5));
  await shows(page, "#level-status", "2 bubbles in 1 colour");
  await doubleClick(page, await pointIn(page, "#level-copy", 0.5, 0.5));
  await shows(page, "#pack-count", "3 levels");
});

for (const [screen, options] of Object.entries({ laptop: {}, "sideways phone": SIDEWAYS })) {
  pageTest(
    `on a ${screen}, no click goes through the ending card`,
    async (page) => {
      await openPack(page, PAIR, PAIR);
      await press(page, "Space");
      await page.mouse.click(...(await pointIn(page, "#ending-text", 0.95, 0.5)));
      await page.click("#ending-next", { trial: true });
      await doubleClick(page, await pointIn(page, "#ending-next", 0.6, 0.5));
      await shows(page, "#level-title", /^Level 2/);
      await shows(page, "#shots", "0");
      assert(await page.isVisible("#play-view"));
    },
    options,
  );
}

pageTest(
  "on a zoomed board a vertical swipe pans, and leaves no cell selected",
  async (page) => {
    await design(page, { board: ["12x8 equal"] });
    await page.locator("#design-pointer").scrollIntoViewIfNeeded();
    await touch(page, "#design-pointer", [0.45, 0.5, 0.15, 0.5], [0.55, 0.5, 0.85, 0.5]);
    await page.waitForSelector("#design-pointer.zoomed");
    await touch(page, "#design-pointer", [0.5, 0.7, 0.52, 0.3]);
    await shows(page, "#level-status", /^No bubble/);

    await visit(page, "#explain");
    await touch(page, "#explain-pointer", [0.45, 0.5, 0.15, 0.5], [0.55, 0.5, 0.85, 0.5]);
    await page.waitForSelector("#explain-pointer.zoomed");
    await shows(page, "#explain-cell", "");
    await touch(page, "#explain-pointer", [0.5, 0.7, 0.5, 0.3]);
    await shows(page, "#explain-cell", "");
  },
  PHONE,
);

pageTest("Space fires after a click on Undo, and Enter works on the ending card", async (page) => {
  await openPack(page, { board: ["12x8 alternating", "0 1 2 3 4 5 6 7"] }, PAIR, PAIR);
  await press(page, "Space", "Space");
  await page.click("#play-undo");
  await press(page, "Space");
  await shows(page, "#shots", "2");
  await page.click("#file-levels button:nth-child(2)");
  await press(page, "Enter");
  await page.click("#ending-next", { trial: true });
  await press(page, "Enter");
  await shows(page, "#level-title", /^Level 3/);
});

pageTest("Play's keys work on a Russian layout", async (page) => {
  await openPack(page, {
    rules: { may_swap: true },
    board: ["12x8 alternating", "0 1 2 3 4 5 6 7"],
  });
  const russian = (key: string, code: string) =>
    page.dispatchEvent("#arena", "keydown", { key, code });
  await press(page, "Space", "Space");
  await russian("г", "KeyU");
  await shows(page, "#shots", "1");
  await russian("к", "KeyR");
  await shows(page, "#shots", "0");
  await russian("р", "KeyH");
  await shows(page, "#play-status", /^Hint/);
});

pageTest("no button is offered before the script has started", async (page) => {
  await page.addInitScript(() => {
    WebAssembly.instantiate = () => new Promise<never>(() => {});
  });
  await page.goto("about:blank");
  await page.goto(PAGE);
  assert(await page.isVisible("#loading"));
  assert.equal(await page.locator("button:visible").count(), 0);
});

pageTest("Ctrl+Z in a number field undoes only what was typed there", async (page) => {
  await paste(page, "#input", TINY.repeat(3));
  for (const field of ["#case-number", "#rows"]) {
    const before = await page.inputValue(field);
    await page.fill(field, "3");
    await press(page, "Control+z", "Control+z");
    assert.equal(await page.inputValue(field), before);
    assert.equal(await textOf(page, "#input"), TINY.repeat(3));
  }
});

pageTest("the browser's own Undo command is the page's undo", async (page) => {
  await paste(page, "#input", TINY);
  await page.keyboard.type("2");
  await page.click("#random");
  await page.focus("#input");
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", commands: ["undo"] });
  assert.equal(await textOf(page, "#input"), `${TINY}2`);
});
