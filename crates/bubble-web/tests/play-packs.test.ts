// Play under a pack's rules, its files, and links to a level.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { openFile, PAGE, PHONE, pageTest, pointIn, press, reload, shows, visit } from "./browser";
import { openPack } from "./packs";

const PAIR = ["12x8 alternating", ". . . 0 0 . . ."];

async function cannon(page: Page): Promise<{ loaded?: string; next?: string }> {
  const status = (await page.textContent("#play-status")) ?? "";
  return { .../Loaded: (?<loaded>\w+).*Next: (?<next>\w+)/.exec(status)?.groups };
}

pageTest("a game is lost when its shots run out, and stones need not be cleared", async (page) => {
  const rules = { stones: "#", shot_limit: 2, pressure_every: 0 };
  await openPack(page, { rules, board: ["6x5 equal", "# . . . 0"] });
  await shows(page, "#play-rows", "Row 1: 1 stone, 5 red heart");
  assert(await page.isHidden("#until-ceiling"));
  await press(page, "Space");
  await shows(page, "#shots-left", "1");
  await press(page, "Space");
  await shows(page, "#ending-title", "Out of shots");
  await shows(page, "#ending-text", "3 bubbles left.");
  await page.click("#ending-again");
  for (const left of ["1", "0"]) {
    await press(page, "h", "Space");
    await shows(page, "#shots-left", left);
  }
  await shows(page, "#ending-title", "Cleared!");
  await shows(page, "#play-rows", "Row 1: 1 stone");
});

pageTest("each kind of stone has the fill that `render` gives it", async (page) => {
  await openPack(page, { rules: { stones: "#%" }, board: ["6x5 equal", "# % . . 0"] });
  await shows(page, "#play-rows", "Row 1: 1 stone, 2 stone, 5 red heart");
  await page.waitForFunction(() => {
    const canvas = document.querySelector("#arena") as HTMLCanvasElement;
    const image = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
    const pixels = new Uint32Array(image?.data.buffer ?? new ArrayBuffer(0));
    // A pixel's bytes are alpha, blue, green and red, from the highest.
    return [0xff878787, 0xff5f87af].every((fill) => pixels.filter((it) => it === fill).length > 99);
  });
});

pageTest("a new row comes in after the misses that the level allows", async (page) => {
  const rules = { pressure: "new_row", pressure_every: 2, misses_only: true, min_group: 9 };
  await openPack(page, { rules, board: ["9x3 equal", "0 . ."] });
  await press(page, "Space");
  await shows(page, "#play-status", /A new row comes in 1 miss\./);
  await press(page, "Space");
  await shows(page, "#play-rows", /^Row 1: 1 red heart, 2 red heart, 3 red heartRow 2: 1 red/);
});

pageTest(
  "a tap swaps the bubbles, a reload keeps that, and the hint swaps if it must",
  async (page) => {
    // Only red, which holds all else, wins with the one shot.
    const board = ["12x8 alternating", ". . . 0 0 . . .", ". . . . 1 . ."];
    await openPack(page, { rules: { may_swap: true, shot_limit: 1 }, board });
    while (JSON.stringify(await cannon(page)) !== '{"loaded":"red","next":"blue"}') {
      await press(page, "r");
    }
    await page.touchscreen.tap(...(await pointIn(page, "#arena", 0.25, 0.91)));
    await shows(page, "#play-status", /^Loaded: blue/);
    await reload(page);
    assert.deepEqual(await cannon(page), { loaded: "blue", next: "red" });
    await press(page, "h");
    await shows(page, "#play-status", /^Hint: swapped\. Loaded: red/);
    await press(page, "h", "Space");
    await shows(page, "#ending-title", "Cleared!");
  },
  PHONE,
);

pageTest(
  "a field of any shape fits the screen, and can be played",
  async (page) => {
    for (const [rows, cols] of [
      [1, 2],
      [100, 2],
      [3, 100],
      [100, 100],
    ] as const) {
      await openPack(page, { board: [`${rows}x${cols} equal`, `0${" .".repeat(cols - 1)}`] });
      const [right, bottom] = await pointIn(page, "#arena", 1, 1);
      assert(right <= PHONE.viewport.width && bottom <= PHONE.viewport.height);
      await page.touchscreen.tap(...(await pointIn(page, "#arena", 0.5, 0.1)));
      await shows(page, "#shots", "1");
    }
    await shows(page, "#goal", /no rating: too large/);
    await press(page, "h");
    await shows(page, "#notice", /no shot to recommend/);
  },
  PHONE,
);

pageTest("colours that are small numbers, as in a game's own boards, have names", async (page) => {
  await openPack(page, { board: ["5x3 equal", "\\x00 \\x01 ."] });
  await shows(page, "#play-rows", "Row 1: 1 “0”, 2 “1”");
  await shows(page, "#play-status", /^Loaded: “[01]”\. Next: “[01]”/);
});

pageTest("a score goes with the board and the rules, whatever the name", async (page) => {
  const named = { name: "Other", board: PAIR, music: "waltz" };
  const wider = { board: ["12x9 alternating", `${PAIR[1]} .`] };
  await openPack(page, { board: PAIR }, named, { rules: { min_group: 2 }, board: PAIR }, wider);
  await press(page, "Space");
  await shows(page, "#file-levels", "1★★★2★★★3☆☆☆4☆☆☆");
  await press(page, "Enter");
  await shows(page, "#level-title", "2. Other");
});

pageTest("a file of 1,000 levels has pictures, and closing it can be undone", async (page) => {
  const levels = Array.from({ length: 1001 }, (_, index) => ({ name: `n${index}`, board: PAIR }));
  await openPack(page, ...levels);
  await shows(page, "#notice", /first 1,000 levels/);
  const last = "#file-levels button:nth-child(1000)";
  await page.waitForSelector(last);
  assert((await page.locator("#file-levels canvas").count()) < 100);
  await page.click(last);
  await page.waitForSelector(`${last} canvas`);
  await page.click("#close-file");
  await shows(page, "#level-title", "1. First pop");
  assert.equal(await page.locator("#file-levels button").count(), 0);
  await reload(page);
  await press(page, "u");
  await shows(page, "#level-title", "1000. n999");
  await openFile(page, "typo.json", '{"version":1,"levels":[{"rules":{"swap":1},"board":[]}]}');
  await shows(page, "#notice", /No level could be read from typo.json.*swap/);
  await shows(page, "#level-title", "1000. n999");
});

const LINKS = readFileSync("tests/data/level-links.txt", "utf8").split("\n").filter(Boolean);

pageTest(
  "each stored link to a level opens, and is copied as it was",
  async (page) => {
    for (const line of LINKS) {
      const [fragment = "", title = "", rows = "", rules = ""] = line.split("\t");
      await visit(page, fragment);
      await shows(page, "#level-title", title);
      await shows(page, "#play-rows", rows);
      await shows(page, "#rules", rules);
      await page.click("#level-link");
      await shows(page, "#notice", /Copied/);
      assert.equal(await page.evaluate(() => navigator.clipboard.readText()), PAGE + fragment);
    }
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("a link to a level loses no game, whether or not it works", async (page) => {
  const [fragment = ""] = LINKS[0]?.split("\t") ?? [];
  await visit(page, fragment);
  await press(page, "Space");
  await visit(page, fragment);
  assert.equal(page.url(), `${PAGE}#play`);
  const broken = { [fragment.slice(0, -9)]: /cut short/, "#play/v2/x": /newer/, "#play/": /no/ };
  for (const [link, reason] of Object.entries(broken)) {
    await page.goto(PAGE + link);
    await shows(page, "#notice", reason);
    await shows(page, "#shots", "1");
  }
  await page.goto(PAGE + LINKS[1]?.split("\t")[0]);
  await shows(page, "#shots", "0");
  await shows(page, "#notice-text", "");
  await press(page, "u");
  await shows(page, "#shots", "1");
});
