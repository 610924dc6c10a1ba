// Each view's main use in Firefox and WebKit. `check` finds their programs.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DRIVERS, KEYS, type Session, withBrowser } from "./webdriver";

const PAGE = pathToFileURL(resolve("../../target/bubble.html")).href;

/** Loads the page, and from then on collects its errors. */
async function load(browser: Session, command: "url" | "refresh"): Promise<void> {
  await browser.post(command, command === "url" ? { url: PAGE } : {});
  await browser.shows("body[data-ready] #failed[hidden]", /./);
  await browser.run(`
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));`);
}

async function reload(browser: Session): Promise<void> {
  await browser.shows("#unsaved[hidden]", /./);
  assert.deepEqual(await browser.run("return errors"), []);
  await load(browser, "refresh");
}

async function assertPainted(browser: Session, id: string): Promise<void> {
  const colours = await browser.run<number>(`
    return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => {
      const canvas = document.getElementById("${id}");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      done(new Set(new Uint32Array(data.buffer)).size);
    })));`);
  assert(colours > 100, `#${id} has ${colours} colours`);
}

const USES: Record<string, (browser: Session) => Promise<void>> = {
  async explain(browser) {
    await browser.click("#clear");
    await browser.click("#input");
    await browser.press(["3 3 3 3", "aaa", "ba", "bba"].join(KEYS.enter));
    await browser.shows("#caption", /5 popped \+ 3 dropped = 8/);
    await assertPainted(browser, "explain-board");
    await reload(browser);
    await browser.shows("#caption", /5 popped \+ 3 dropped = 8/);
  },

  async play(browser) {
    await browser.click("#our-levels button:nth-child(19)");
    await browser.shows("#goal", /^Clear it in \d+ shots/);
    await assertPainted(browser, "arena");
    await browser.click("#arena");
    await browser.shows("#play-status", /^(No pop|\d+ popped)/);
    await browser.press("h");
    await browser.shows("#play-status", /^Hint/);
    await browser.press(" ");
    await browser.shows("#shots", /^2$/);
    await browser.click("#restart");
    await reload(browser);
    await browser.click("#play-undo");
    await browser.shows("#shots", /^2$/);
  },

  async design(browser) {
    await browser.click("#design-clear");
    await browser.run(`document.getElementById("design-pointer").focus()`);
    await browser.press(`${KEYS.left}1${KEYS.right}1`);
    await browser.shows("#rating-par", /^1$/);
    await assertPainted(browser, "design-board");
    await reload(browser);
    await browser.click("#try-level");
    await browser.shows("#play-rows", /^Row 1: 1 blue ring, 2 blue ring$/);
    await browser.click("#back-to-design");
    await browser.shows("#design-view:not([hidden]) #rating-par", /^1$/);
  },
};

for (const [name, driver] of Object.entries(DRIVERS)) {
  test(name, (context) =>
    withBrowser(driver, async (browser) => {
      await load(browser, "url");
      for (const [view, use] of Object.entries(USES)) {
        await context.test(view, async () => {
          await browser.click(`#${view}-tab`);
          await use(browser);
          assert.deepEqual(await browser.run("return errors"), []);
        });
      }
    }),
  );
}
