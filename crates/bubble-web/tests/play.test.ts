import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { downloadOf, openFile, PHONE, pageTest, pointIn, press, shows, visit } from "./browser";

/** Ten rows, of which these are the first. */
function level(...rows: string[]): string {
  const row = (index: number) => rows[index] ?? "-".repeat(8 - (index % 2));
  const line = (index: number) => `${"  ".repeat(index % 2)}${[...row(index)].join("   ")}\n`;
  return Array.from({ length: 10 }, (_, index) => line(index)).join("");
}

const PAIR = level("---00---");

/** So that the same bubbles are dealt in every run. */
async function visitSeeded(page: Page): Promise<void> {
  await page.addInitScript(() => {
    Math.random = () => 0.5;
  });
  await visit(page, "#play");
}

pageTest(
  "the hints win the first level, and the score outlives a reload",
  async (page) => {
    await visitSeeded(page);
    let shots = 0;
    while (await page.isEnabled("#hint")) {
      await press(page, "h", "Space");
      await shows(page, "#shots", `${++shots}`);
    }
    await shows(page, "#ending-text", new RegExp(`^In ${shots} shots, your best`));
    await press(page, "Enter");
    await shows(page, "#level-title", /^2\./);
    await visit(page, "#play");
    await page.getByRole("button", { name: /^1\..*[123] stars?$/ }).click();
    await shows(page, "#best", `${shots}`);
  },
  { reducedMotion: "no-preference" },
);

pageTest("a reload keeps the game, and its shots can still be undone", async (page) => {
  await visitSeeded(page);
  const rows = () => page.textContent("#play-rows");
  const start = await rows();
  await press(page, "ArrowLeft", "Shift+ArrowLeft");
  await shows(page, "#play-status", /^1\.2° left/);
  await page.mouse.click(...(await pointIn(page, "#arena", 0.95, 0.7)));
  await shows(page, "#until-ceiling", "8");
  const played = await rows();
  assert.notEqual(played, start);
  await visit(page, "#play");
  assert.equal(await rows(), played);
  await page.click("#play-undo");
  assert.equal(await rows(), start);
});

pageTest("a game is lost over the line, and can be started again", async (page) => {
  await visitSeeded(page);
  await page.click("#our-levels button:last-child");
  while (await page.isEnabled("#hint")) await press(page, "Space");
  await shows(page, "#ending-title", "Over the line");
  await page.click("#ending-again");
  await shows(page, "#shots", "0");
  await shows(page, "#best", "–");
});

pageTest(
  "a level file opens, up to its fault, and a finger plays it",
  async (page) => {
    await openFile(page, "<b>.txt", `${PAIR}\n${level("9")}`);
    await shows(page, "#level-title", "Level 1 of <b>.txt");
    await shows(page, "#notice", /Opened 1 level.*line 12, column 1/);
    await page.tap("#notice-close");
    await page.touchscreen.tap(...(await pointIn(page, "#arena", 0.5, 0.98)));
    await shows(page, "#shots", "0");
    await page.touchscreen.tap(...(await pointIn(page, "#arena", 0.5, 0.3)));
    await shows(page, "#ending-text", /^In 1 shot/);
  },
  PHONE,
);

pageTest("a level is edited, rated, watched, saved and played", async (page) => {
  await openFile(page, "pair.txt", PAIR);
  await page.click("#edit-level");
  await shows(page, "#rating-par", "1");
  await page.focus("#design-pointer");
  await press(page, "ArrowLeft", "1", "ArrowRight", "1");
  await shows(page, "#rating-par", "2");
  await page.click("#watch-par");
  await shows(page, "#par-status", /^Shot 2 of 2/);
  await visit(page, "#design");
  assert.equal(`${await downloadOf(page, "#save-level")}`, level("11-00---"));
  await page.click("#try-level");
  await shows(page, "#level-title", "Your level");
});

pageTest(
  "on a phone, each view fits the width and each control has a name",
  async (page) => {
    for (const view of ["explain", "play", "design"]) {
      await page.tap(`#${view}-tab`);
      await page.waitForSelector(`#${view}-view`);
      assert.equal(await page.evaluate(() => document.body.scrollWidth), PHONE.viewport.width);
      const tree = await page.locator("body").ariaSnapshot();
      assert.match(tree, /- button "/);
      assert.doesNotMatch(
        tree,
        /- (application|button|link|listbox|radio|slider|spinbutton|textbox)(?! ")\b/,
      );
    }
  },
  PHONE,
);
