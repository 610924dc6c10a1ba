// Design's ratings beside the command line's, par's shots, and levels made to order.

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { pageTest, press, reload, shows, visit } from "./browser";
import { cli, design, type Level, names, rated, savedLevels, savedPack, small } from "./workshop";

interface Rating {
  name: string;
  par: number | null;
  median: number | null;
  limit: number | null;
  won: number;
  won_interval: [number, number];
}

const ROWS = ["0 0 1 1 2 2 3 3", " 1 2 2 3 0 0 1"];
const LEVELS: Level[] = [
  small("Plain", ...ROWS),
  { ...small("Tight", ...ROWS), rules: { shot_limit: 9 } },
  { ...small("Under par", ...ROWS), rules: { shot_limit: 1 } },
  { ...small("New rows", ...ROWS), rules: { pressure: "new_row", misses_only: true } },
  {
    name: "Stones",
    rules: { stones: "#", may_swap: true, redeal: true, min_group: 4 },
    board: ["9x6 equal flipped", " r r # g g b", "b . . . r r"],
  },
  small("Pair", "0 0"),
];

function rate(pack: string, ...flags: string[]): Rating[] {
  const lines = cli(pack, "rate", "--json", ...flags).trimEnd();
  return lines.split("\n").map((line) => JSON.parse(line));
}

async function figures(page: Page, bot: string): Promise<string[]> {
  await rated(page);
  return page.locator(`#rating-par, #${bot}-median, #${bot}-won`).allTextContents();
}

const figuresOf = ({ par, median, won }: Rating) => [
  `${par ?? "–"}`,
  `${median ?? "–"}`,
  `${won}%`,
];

pageTest("the figures and the order are those of `rate` on the saved pack", async (page) => {
  await design(page, ...LEVELS);
  const pack = await savedPack(page);
  for (const bot of ["expert", "casual"]) {
    await page.selectOption("#pack-bot", bot);
    for (const [index, rating] of rate(pack, "--bot", bot).entries()) {
      await page.click(`#pack-level-${index}`);
      assert.deepEqual(await figures(page, bot), figuresOf(rating), `${rating.name}, ${bot}`);
      const margin = `${Math.floor(rating.won_interval[0])}–${Math.ceil(rating.won_interval[1])}`;
      await shows(page, `#${bot}-margin`, margin);
      const won = `${rating.won}% won (${margin}) · median ${rating.median}`;
      const listed = rating.won ? won : "never won";
      await shows(page, `#pack-level-${index} .details`, listed);
    }
    await page.click("#pack-sort");
    const sorted = rate(pack, "--bot", bot, "--sort").map(({ name }) => name);
    assert.deepEqual(await names(page), sorted);
    await page.click("#design-undo");
  }
});

pageTest(
  "one click sets the limit for a wanted share, even above the present one",
  async (page) => {
    await design(page, { ...small("Tight", ...ROWS), rules: { shot_limit: 3 } });
    await page.fill("#win-rate", "65");
    for (const bot of ["expert", "casual"]) {
      const flags = ["--bot", bot, "--win-rate", "65"];
      const [{ limit } = {}] = rate(await savedPack(page), ...flags, "--shot-limit", "0");
      await rated(page);
      await shows(page, `#${bot}-limit`, `Allow ${limit} shots`);
      await page.click(`#${bot}-limit`);
      const [limited] = rate(await savedPack(page), ...flags);
      assert(limited && limited.won >= 65 && limited.limit === limit);
      assert.deepEqual(await figures(page, bot), figuresOf(limited));
      const chart = await page.getAttribute("#rating-chart", "aria-label");
      assert.match(
        `${chart}`,
        new RegExp(`expert bot.*casual bot.*The shot limit is ${limit}\\.$`),
      );
    }
  },
);

pageTest("a level that cannot be rated says why, and shows no other's figures", async (page) => {
  await design(page, small("Pair", "0 0"), { board: ["100x100 equal", "0 0"] }, small("Empty"));
  await shows(page, "#rating-par", "1");
  for (const reason of [/too large to rate/, /Paint some bubbles/]) {
    await page.click("#level-on");
    await shows(page, "#rating-text", reason);
    assert.deepEqual(await figures(page, "expert"), ["–", "–", "–"]);
  }
});

pageTest("par's shots can be paused and stepped, and end on the cleared board", async (page) => {
  await design(page, small("Three", "0 0 . 1 1 . 2 2"));
  await shows(page, "#rating-par", "3");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.locator("#watch-par").dispatchEvent("click");
  const status = async () => `${await page.textContent("#par-status")}`;
  await page.clock.runFor(1300);
  assert.match(await status(), /^Shot 2 of 3/);
  await press(page, "Space");
  await page.clock.runFor(9000);
  assert.match(await status(), /^Shot 2 of 3/);
  await page.press("#par-back", "Enter");
  assert.match(await status(), /^Shot 1 of 3/);
  await page.press("#par-on", "Enter");
  assert.match(await status(), /^Shot 2 of 3/);
  await page.press("#par-play", "Enter");
  await page.clock.runFor(60_000);
  assert.equal(await status(), "Won in 3 shots.");
  assert(await page.isVisible("#par-arena"));
  await press(page, "Escape");
  assert(await page.isVisible("#design-pointer"));
});

async function make(page: Page, fields: Record<string, string>): Promise<void> {
  await page.click("#make");
  for (const [name, value] of Object.entries(fields)) await page.fill(`#make-${name}`, value);
  await page.click("#make-start");
}

const made = (page: Page) => page.waitForSelector("#making", { state: "hidden", timeout: 300_000 });

pageTest("levels are made to order, under the selected level's rules", async (page) => {
  await page.addInitScript(() => {
    Math.random = () => 0.5;
  });
  const model = { rules: { may_swap: true }, board: ["10x7 equal", "0 0"] };
  await design(page, model);
  await make(page, { count: "2", easiest: "5", hardest: "10", "win-rate": "90" });
  await made(page);
  await shows(page, "#notice-text", "Made 2 levels.");
  const [first, ...added] = await savedLevels(page);
  assert.deepEqual(first, model);
  for (const { board, rules } of added) {
    assert(board[0] === "10x7 equal" && rules?.may_swap && rules.shot_limit);
  }
  const pack = await savedPack(page);
  cli(pack, "validate");
  const [, easy, hard] = rate(pack, "--shot-limit", "0").map(({ median }) => median ?? 0);
  assert(Math.abs(Number(easy) - 5) <= 2 && Math.abs(Number(hard) - 10) <= 2, `${easy}, ${hard}`);
  await page.click("#design-undo");
  await shows(page, "#level-number", "1 of 1");
});

pageTest("levels show as they come, and stay when the making is stopped", async (page) => {
  await visit(page, "#design");
  await make(page, { count: "500", easiest: "4", hardest: "6" });
  await page.waitForSelector("#pack-level-1", { timeout: 300_000 });
  await page.click("#make");
  await shows(page, "#notice-text", /^Made \d+ of 500 levels/);
  const count = Number(/\d+/.exec(`${await page.textContent("#notice-text")}`));
  await rated(page);
  await reload(page);
  await shows(page, "#level-number", `1 of ${count}`);
  assert.equal(await page.inputValue("#make-count"), "500");
});

pageTest("an order that cannot be met says why", async (page) => {
  await design(page, { board: ["100x100 equal", "0 0"] });
  await make(page, { count: "1" });
  await made(page);
  await shows(page, "#notice-text", /^Made 0 of 1 level\.It stopped: too large to rate/);
});
