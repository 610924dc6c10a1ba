import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { starsOf } from "../page/play/stars";
import { newTab, openFile, PHONE, pageTest, pointIn, press, reload, shows, visit } from "./browser";
import { openPack } from "./packs";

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
      await shows(page, "#play-status", /^(No pop|\d+ popped)/);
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

pageTest("keys that are pressed as a game ends do not start another", async (page) => {
  await visitSeeded(page);
  await page.click("#our-levels button:nth-child(16)");
  for (const key of ["Space", "Enter"]) {
    while (await page.isEnabled("#hint")) await press(page, key);
    const shots = (await page.textContent("#shots")) ?? "";
    // The card's first second starts again, so that a slow machine cannot outlast it.
    await page.locator("#ending-again").evaluate(
      (button: HTMLElement, key) => {
        button.hidden = true;
        button.getBoundingClientRect();
        button.hidden = false;
        for (const one of [key, key, " "]) {
          const event = new KeyboardEvent("keydown", { key: one, bubbles: true });
          document.activeElement?.dispatchEvent(event);
        }
      },
      key.replace("Space", " "),
    );
    await shows(page, "#ending-title", "Over the line");
    await shows(page, "#shots", shots);
    await page.click("#ending-again");
    await shows(page, "#shots", "0");
  }
  await shows(page, "#best", "–");
});

pageTest("whatever ends a game can be undone and redone, also after a reload", async (page) => {
  await visitSeeded(page);
  await page.click("#our-levels button:nth-child(16)");
  await press(page, "Space", "Space");
  const rows = (await page.textContent("#play-rows")) ?? "";
  await page.click("#our-levels [aria-current]");
  await shows(page, "#shots", "2");
  const browse = async () => {
    for (const tile of [2, 3, 4]) await page.click(`#our-levels button:nth-child(${tile})`);
  };
  const open = () => openFile(page, "pair.txt", PAIR);
  for (const replace of [() => page.click("#restart"), browse, open]) {
    await replace();
    await shows(page, "#shots", "0");
    await reload(page);
    await press(page, "u", "Control+y");
    await shows(page, "#shots", "0");
    await page.click("#play-undo");
    await shows(page, "#play-rows", rows);
  }
});

pageTest(
  "a win counts from the moment of firing",
  async (page) => {
    await openFile(page, "pair.txt", PAIR);
    await shows(page, "#level-title", /pair/);
    await page.evaluate(() => {
      for (const key of " r") {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      }
    });
    await shows(page, "#shots", "0");
    await shows(page, "#best", "1");
    await shows(page, "#file-levels .stars", "★★★");
  },
  { reducedMotion: "no-preference" },
);

test("two stars take 1.5 times the median at most, and three the median", () => {
  const stars = (median: number) => [7, 8, 10, 11, 12, 13].map((n) => starsOf(n, { median }));
  assert.deepEqual(stars(7), [3, 2, 2, 1, 1, 1]);
  assert.deepEqual(stars(8), [3, 3, 2, 2, 2, 1]);
  assert.equal(starsOf(1, undefined), 1);
});

pageTest("two tabs show one game, one file and the same stars", async (page) => {
  await openFile(page, "first.txt", level("11-22---"));
  await shows(page, "#level-title", /first/);
  const other = await newTab(page, "#play");
  await openFile(other, "second.txt", `${level("33-44---")}\n${PAIR}`);
  await shows(page, "#file-name", "second.txt");
  await page.click("#file-levels button:nth-child(2)");
  await shows(other, "#play-rows", "Row 1: 4 red heart, 5 red heart");
  await press(other, "Space");
  await shows(page, "#file-levels [aria-current] .stars", "★★★");
  await page.click("#play-undo");
  await shows(other, "#shots", "0");
  await shows(other, "#best", "1");
});

pageTest("the level on screen is rated first, and those left behind not at all", async (page) => {
  await visitSeeded(page);
  const goals = await page.evaluate(async () => {
    const goal = () => document.getElementById("goal")?.textContent ?? "";
    const tiles = [...document.querySelectorAll<HTMLElement>("#our-levels button")];
    const choose = (index: number) => {
      tiles[index]?.click();
      return goal();
    };
    const first = [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 1].map(choose).at(-1);
    while (goal() === first) await new Promise((resolve) => setTimeout(resolve, 20));
    return [first, goal(), choose(15)];
  });
  assert.match(goals.join("\n"), /^Working out.*\nClear it in.*\nWorking out/);
});

pageTest(
  "a second finger calls off the shot, and a drag in any direction fires",
  async (page) => {
    await visitSeeded(page);
    const session = await page.context().newCDPSession(page);
    /** Each argument lists the fingers that are down, in shares of the field. */
    async function touch(...frames: [number, number][][]): Promise<void> {
      const box = await page.locator("#arena").boundingBox();
      assert(box);
      let fingers = 0;
      for (const frame of frames) {
        const touchPoints = frame.map(([across, down], id) => {
          return { id, x: box.x + across * box.width, y: box.y + down * box.height };
        });
        const type = frame.length > fingers ? "touchStart" : "touchMove";
        await session.send("Input.dispatchTouchEvent", { type, touchPoints });
        fingers = frame.length;
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    const left: [number, number] = [0.3, 0.5];
    await touch([left], [left, [0.7, 0.5]]);
    await touch([left], [[0.5, 0.5]], [[0.7, 0.4]]);
    await shows(page, "#shots", "1");
    await touch([left], [[0.3, 0.4]], [[0.3, 0.2]]);
    await shows(page, "#shots", "2");
    assert.equal(await page.evaluate(() => scrollY), 0);
  },
  PHONE,
);

pageTest(
  "a tap on the hint's ring plays its bank shot",
  async (page) => {
    // Only a shot off a wall gets past the stones.
    await openPack(page, {
      rules: { stones: "#" },
      board: [
        "12x8 alternating",
        ". . . 0 0 # . .",
        ". . . . # . .",
        ". . # # # . . .",
        ". # . . . . .",
      ],
    });
    await page.tap("#hint");
    await shows(page, "#play-status", /^Hint: [1-8]\d\.\d° (left|right)/);
    const hint = /row (\d), column (\d)/.exec((await page.textContent("#play-status")) ?? "");
    const row = Number(hint?.[1]) - 1;
    const x = Number(hint?.[2]) - (row % 2 ? 0 : 0.5);
    const y = 0.85 + 0.875 * row;
    await page.touchscreen.tap(...(await pointIn(page, "#arena", x / 8, y / 13)));
    await shows(page, "#ending-text", /^In 1 shot/);
  },
  PHONE,
);

pageTest(
  "held sideways, a phone shows the whole field and the buttons",
  async (page) => {
    await visitSeeded(page);
    for (const id of ["#arena", "#restart"]) {
      const [, bottom] = await pointIn(page, id, 1, 1);
      assert(bottom <= 340, `${id} ends at ${bottom}`);
    }
  },
  { ...PHONE, viewport: { width: 844, height: 340 } },
);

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
