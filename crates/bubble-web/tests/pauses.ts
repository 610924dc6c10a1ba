// A benchmark: the longest task of the page's main thread at each action, on a pack of 1,000 levels.
// It is CPU time, from Chromium's trace, so a busy machine changes it little.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { downloadOf, openFile, pageTest, pointIn, press, reload, shows } from "./browser";
import { type Level, packOf, set } from "./workshop";

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** In microseconds. */
  tdur?: number;
  args?: { name?: string };
}

const LEVELS = 1000;

/** Our own levels over and over, with a rule that keeps their ratings apart. */
function largePack(): string {
  const ours: Level[] = JSON.parse(readFileSync("levels.json", "utf8")).levels;
  const rounds = Array.from({ length: Math.ceil(LEVELS / ours.length) }, (_, round) =>
    ours.map(({ name, rules, board }) => {
      return { name: `${name} ${round}`, rules: { ...rules, pressure_every: 9 + round }, board };
    }),
  );
  return packOf(rounds.flat().slice(0, LEVELS));
}

async function measure(page: Page, name: string, act: () => Promise<unknown>): Promise<void> {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ["toplevel"] });
  await act();
  await page.waitForTimeout(500);
  const events: TraceEvent[] = JSON.parse(`${await browser?.stopTracing()}`).traceEvents;
  const threads = events.filter(({ args }) => args?.name === "CrRendererMain");
  const tasks = events.filter((event) =>
    threads.some(({ pid, tid }) => pid === event.pid && tid === event.tid),
  );
  const longest = tasks.reduce((most, { tdur = 0 }) => Math.max(most, tdur), 0);
  console.log(`${name.padEnd(16)} ${(longest / 1000).toFixed(0).padStart(4)} ms`);
}

pageTest("pauses", async (page) => {
  await page.click("#design-tab");
  const actions: Record<string, () => Promise<unknown>> = {
    "reload, 1 level": () => reload(page),
    open: async () => {
      await openFile(page, "large.json", largePack());
      await shows(page, "#pack-count", "1,000 levels");
    },
    reload: () => reload(page),
    "ratings come": () => page.waitForTimeout(3000),
    scroll: async () => {
      await page.hover("#pack-list");
      for (let turn = 0; turn < 5; turn++) await page.mouse.wheel(0, 5000);
    },
    select: () => page.press("#pack-list", "End"),
    stroke: async () => {
      await page.mouse.move(...(await pointIn(page, "#design-pointer", 0.3, 0.5)));
      await page.mouse.down();
      await page.mouse.move(...(await pointIn(page, "#design-pointer", 0.7, 0.5)), { steps: 8 });
      await page.mouse.up();
    },
    rename: () => page.locator("#level-name").pressSequentially("New"),
    move: () => page.press("#pack-list", "Alt+Home"),
    undo: () => press(page, "Control+z"),
    "size for all": async () => {
      await set(page, "rows", "20");
      await page.getByRole("button", { name: "For all levels: Size" }).click();
      await shows(page, "#notice", /All 1,000|cut off/);
    },
    "check to save": async () => {
      await page.click("#pack-save");
      await page.waitForSelector("#save-dialog");
    },
    save: () => downloadOf(page, "#save-pack"),
  };
  for (const [name, act] of Object.entries(actions)) await measure(page, name, act);
});

pageTest("pauses in Play", async (page) => {
  await page.click("#play-tab");
  await shows(page, "#goal", /^Clear it/);
  const listed = () => page.waitForSelector("#file-levels button:nth-child(1000)");
  await measure(page, "open", () => openFile(page, "large.json", largePack()).then(listed));
  await measure(page, "reload", () => reload(page).then(listed));
  await measure(page, "shot", () => press(page, "Space"));
  await measure(page, "undo", () => press(page, "u"));
  await measure(page, "choose", () => page.click("#file-levels button:nth-child(1000)"));
});
