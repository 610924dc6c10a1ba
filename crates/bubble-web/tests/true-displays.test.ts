// What the page shows is true now, and is in sight.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import {
  CLIPBOARD,
  openFile,
  PAGE,
  PHONE,
  pageTest,
  paste,
  pointIn,
  press,
  reload,
  SIDEWAYS,
  shows,
  stallWorker,
  visit,
} from "./browser";
import { openGrid, openPack } from "./packs";
import { design, names, paint, small } from "./workshop";

const PAIR = { board: ["12x8 alternating", ". . . 0 0 . . ."] };
const TINY = "2 2 2 1\naa\na\n";

/** Whether the element's corners and middle are in the window, with nothing on top of them. */
function isInSight(page: Page, selector: string): Promise<boolean> {
  return page.locator(selector).evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const at = (share: number) => document.elementFromPoint(x + share * width, y + share * height);
    return [0.15, 0.5, 0.85].every((share) => element.contains(at(share)));
  });
}

pageTest("an output for an earlier input is not called wrong", async (page) => {
  const changes = [
    () => paste(page, "#input", "2 2 2 1\nab\na\n"),
    () => openFile(page, "new.in", "2 2 2 1\nab\na\n"),
  ];
  for (const change of changes) {
    await paste(page, "#input", TINY);
    await paste(page, "#output", "3");
    await shows(page, "#verdict", /is right/);
    await change();
    await shows(page, "#verdict", /^The input has changed/);
    await page.focus("#output");
    await press(page, "End", "Enter");
    await shows(page, "#verdict", "The input has changed since you gave this output.");
    assert.doesNotMatch(`${await page.textContent("#cases")}`, /differs/);
    await page.click("#compare-anyway");
    await shows(page, "#verdict", /the answer is 0, but your output has 3/);
  }
});

pageTest("stars are right at once after a reload", async (page) => {
  await openPack(page, PAIR);
  await press(page, "Space");
  await shows(page, "#file-levels .stars", "★★★");
  await page.addInitScript(stallWorker);
  await reload(page);
  await shows(page, "#file-levels .stars", "★★★");
});

pageTest(
  "Play and both links give the level as it now is in Design",
  async (page) => {
    const copy = async (button: string) => {
      await page.click(button);
      await shows(page, "#notice", /Copied.*will not work for a friend/);
      return page.evaluate(() => navigator.clipboard.readText());
    };
    await design(page, small("A", "0 0"));
    await page.click("#try-level");
    await page.click("#back-to-design");
    await paint(page, "1");
    const link = await copy("#design-link");
    await page.click("#play-tab");
    await shows(page, "#play-rows", "Row 1: 1 blue ring, 2 red heart");
    assert.equal(await copy("#level-link"), link);
  },
  CLIPBOARD,
);

pageTest(
  "Play warns of an invalid level, and explains the level's own group size",
  async (page) => {
    const loose = { rules: { min_group: 4 }, board: ["5x2 equal", "0 .", " . .", "1 ."] };
    await openPack(page, loose, PAIR);
    await shows(page, "#level-fault", "This level is not valid: it has 1 floating bubble.");
    await shows(page, "#how-to", /Join 4 of a kind/);
    await page.click("#file-levels button:nth-child(2)");
    await shows(page, "#level-fault", "");
    await shows(page, "#how-to", /Join 3 of a kind/);
  },
);

for (const [screen, options] of Object.entries({ laptop: {}, phone: PHONE })) {
  pageTest(
    `on a ${screen}, a notice leaves Undo in sight, and goes with its cause`,
    async (page) => {
      await design(page, small("A", "0 0 0 0"));
      await page.fill("[name=cols]", "2");
      await shows(page, "#notice", /cut off 2 bubbles/);
      await page.locator("#design-undo").evaluate((undo) => undo.scrollIntoView({ block: "end" }));
      await page.evaluate(() => new Promise(requestAnimationFrame));
      assert(await isInSight(page, "#design-undo"));
      await page.click("#design-undo");
      await shows(page, "#notice-text", "");
      await page.goto(`${PAGE}#v1/3`);
      await shows(page, "#notice", /does not work/);
      await page.click("#play-tab");
      await shows(page, "#notice-text", "");
    },
    options,
  );
}

pageTest("the sample level gives way to the user's first level", async (page) => {
  await visit(page, "#design");
  await openGrid(page, "cave.csv", "r,g,r\nb,r\n");
  await page.click("#open-add");
  assert.deepEqual(await names(page), ["cave"]);
  await page.click("#design-undo");
  await openPack(page, { ...PAIR, name: "Theirs" });
  await page.click("#edit-level");
  assert.deepEqual(await names(page), ["Theirs"]);
});

pageTest("making levels leaves the selection, and stops when they are undone", async (page) => {
  await design(page, small("Mine", "0 0"));
  await page.click("#make");
  const fields = { count: "500", easiest: "4", hardest: "6" };
  for (const [name, value] of Object.entries(fields)) await page.fill(`#make-${name}`, value);
  await page.click("#make-start");
  await page.waitForSelector("#pack-level-2", { timeout: 300_000 });
  await shows(page, "#level-number", /^1 of/);
  await page.click("#design-undo");
  await shows(page, "#notice-text", /^Made 0 of 500 levels.*undone/);
  await shows(page, "#make", "Make me levels…");
  await shows(page, "#pack-count", "1 level");
});

pageTest(
  "on a sideways phone the ending card can be closed, and a hint is easy to tap",
  async (page) => {
    // A bubble is about 10 pixels wide, and only the hinted cell wins.
    await openPack(page, { board: ["30x20 equal", `0 0${" .".repeat(18)}`] });
    await page.tap("#hint");
    await shows(page, "#play-status", /^Hint/);
    const [x, y] = await pointIn(page, "#arena", 0.075, 0.06);
    await page.touchscreen.tap(x + 6, y + 6);
    await shows(page, "#ending-text", /^In 1 shot/);
    await page.locator("#our-levels button >> nth=3").scrollIntoViewIfNeeded();
    assert(await isInSight(page, "#our-levels button >> nth=3"));
    await page.tap("#ending-close");
    await page.waitForSelector("#ending", { state: "hidden" });
  },
  SIDEWAYS,
);

pageTest(
  "on a small laptop the verdict is in sight, and so is the current level after a reload",
  async (page) => {
    await paste(page, "#input", TINY.repeat(50));
    await paste(page, "#output", "1 2 3");
    await shows(page, "#verdict", /In all/);
    assert((await isInSight(page, "#verdict")) && (await isInSight(page, "#input-box")));

    await openPack(page, ...Array.from({ length: 300 }, () => PAIR));
    for (const number of [20, 200]) {
      await page.click(`#file-levels button:nth-child(${number})`);
      await reload(page);
      await page.waitForSelector("#file-levels button:nth-child(300)");
      await page.waitForSelector("#file-levels [aria-current] canvas");
      assert(await isInSight(page, "#file-levels [aria-current]"), `level ${number}`);
    }
  },
  { viewport: { width: 1366, height: 650 } },
);
