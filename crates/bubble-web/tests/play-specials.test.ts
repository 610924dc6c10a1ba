// Play with special bubbles, and with a cannon that turns less far.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { pageTest, pointIn, press, reload, shows } from "./browser";
import { openPack } from "./packs";

const BOMB = { on: ["touch", "blast"], blast: 1 };

/** A level in which every ordinary shot is red. A shot straight up lands in the middle column. */
function level(specials: object, ...rows: string[]): object {
  return {
    rules: { palette: "0", deal: "palette", specials },
    board: ["12x9 alternating", ...rows],
  };
}

/** Records when each colour is first filled on the field, in milliseconds. */
function watchFills(page: Page) {
  return page.evaluateHandle(() => {
    const times: Record<string, number> = {};
    const pen = document.querySelector<HTMLCanvasElement>("#arena")?.getContext("2d");
    const fill = () => {
      times[`${pen?.fillStyle}`] ??= performance.now();
    };
    Object.assign(pen ?? {}, { fill });
    return times;
  });
}

pageTest(
  "a bomb sets off a line blast, and the animation follows that order",
  async (page) => {
    await page.clock.install();
    await reload(page);
    const specials = { "*": BOMB, "=": { ...BOMB, blast: "row" } };
    await openPack(page, level(specials, "000000000", "1..=....", "....*...."));
    await shows(page, "#play-rows", /4 line blastRow 3: 5 bomb$/);
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
    const fills = await watchFills(page);
    await press(page, "Space");
    await page.clock.runFor(2000);
    await shows(page, "#play-status", /^4 popped, 0 dropped, 2 blasts\./);
    const times = await fills.jsonValue();
    const [flash = NaN, lineBlast = NaN, blue = NaN] = ["#ffb020", "#00005f", "#0087ff"].map(
      (fill) => times[fill],
    );
    assert(flash < lineBlast && lineBlast < blue, JSON.stringify(times));
  },
  { reducedMotion: "no-preference" },
);

pageTest("a cover changes without a pop, and undo and a reload keep track", async (page) => {
  const specials = { B: { on: ["touch"], becomes: "1" }, C: { on: ["touch"], becomes: "B" } };
  await openPack(page, level(specials, "0...C...."));
  assert.deepEqual(await page.locator("#specials li").allTextContents(), [
    "ice: It loses a layer when a shot lands beside it.",
    "ice: It frees the bubble inside when a shot lands beside it.",
  ]);
  await press(page, "Space");
  await shows(page, "#play-status", /^No pop, 1 changed\./);
  await reload(page);
  await shows(page, "#play-rows", /5 ice with blue ringRow 2/);
  await press(page, "u");
  await shows(page, "#play-rows", /5 ice with blue ring$/);
});

pageTest("each special that a game can have is explained once", async (page) => {
  const ice = (becomes: string) => ({ on: ["near", "blast"], becomes });
  const specials = {
    "!": { blast: 2, chance: 100 },
    "*": BOMB,
    W: { matches: "any" },
    R: ice("0"),
    B: ice("1"),
    G: { matches: "0", becomes: "0" },
    U: { ...BOMB, blast: "colour" },
  };
  await openPack(page, level(specials, "0*WRBG..."));
  assert.deepEqual(await page.locator("#specials li").allTextContents(), [
    "bomb: It blasts all within 1 cell when a shot lands beside it or a blast reaches it.",
    "wildcard: It joins a group of any colour.",
    "ice: It frees the bubble inside when a group pops beside it or a blast reaches it.",
    "armour: It joins a group of its colour. It frees the bubble inside when its group pops.",
    "bomb: 100% of your shots are one. It blasts all within 2 cells where it lands.",
  ]);
  await shows(page, "#play-status", /^Loaded: bomb\. Next: bomb\./);
  await press(page, "Space");
  await shows(page, "#play-status", /1 blast, 2 changed/);
});

pageTest("the cannon stops at the level's limit", async (page) => {
  await openPack(page, { rules: { max_angle: 40.5 }, board: ["12x8 equal", "01234567"] });
  await shows(page, "#rules", "The cannon turns 40.5° to either side.");
  await page.mouse.move(...(await pointIn(page, "#arena", 0.99, 0.85)));
  await press(page, "ArrowRight");
  await shows(page, "#play-status", /^40\.5° right/);
  await press(page, "Space", "h", "Space");
  await shows(page, "#shots", "2");
});
